import { headers, type MsgHdrs } from '@nats-io/transport-node';
import type { Nats } from './connection.js';
import { PARTS } from './streams.js';

/** Small enough that a full batch of them fits in what a server will buffer for one reader. */
const LARGEST_INLINE_BYTES = 60_000;
const LARGEST_PART_BYTES = 512_000;
const ROOM_FOR_HEADERS = 1000;
const PARTS_HEADER = 'Tourmart-Parts';

/** A message of the attempts stream: an attempt's bytes, or a header that says where its parts are. */
export interface Envelope {
  data: Uint8Array;
  headers?: MsgHdrs | undefined;
}

/** Stores the parts of a body that needs them. `key` is a subject token that no other body has. */
export async function pack(nats: Nats, key: string, body: Uint8Array): Promise<Envelope> {
  const room = (nats.core.info?.max_payload ?? LARGEST_PART_BYTES) - ROOM_FOR_HEADERS;
  if (body.length <= Math.min(LARGEST_INLINE_BYTES, room)) return { data: body };
  const size = Math.min(LARGEST_PART_BYTES, room);
  const count = Math.ceil(body.length / size);
  for (let part = 0; part < count; part++) {
    await nats.client.publish(
      `${PARTS.prefix}.${key}.${part}`,
      body.subarray(part * size, (part + 1) * size),
    );
  }
  const pointer = headers();
  pointer.set(PARTS_HEADER, `${key}/${count}`);
  return { data: new Uint8Array(), headers: pointer };
}

function partsOf(envelope: Envelope): { key: string; count: number } | null {
  const [, key, count] = /^([\w-]+)\/(\d+)$/u.exec(envelope.headers?.get(PARTS_HEADER) ?? '') ?? [];
  return key === undefined ? null : { key, count: Number(count) };
}

/** The whole body, or null if a part is gone. */
export async function unpack(nats: Nats, envelope: Envelope): Promise<Uint8Array | null> {
  const parts = partsOf(envelope);
  if (parts === null) return envelope.data;
  const pieces: Uint8Array[] = [];
  for (let part = 0; part < parts.count; part++) {
    const subject = `${PARTS.prefix}.${parts.key}.${part}`;
    const stored = await nats.call(() =>
      nats.manager.streams.getMessage(PARTS.name, { last_by_subj: subject }),
    );
    if (stored === null) return null;
    pieces.push(stored.data);
  }
  return Buffer.concat(pieces);
}

export function hasParts(envelope: Envelope): boolean {
  return partsOf(envelope) !== null;
}

export async function dropParts(nats: Nats, envelope: Envelope): Promise<void> {
  const key = partsOf(envelope)?.key;
  if (key !== undefined) await nats.manager.streams.purge(PARTS.name, { filter: `${PARTS.prefix}.${key}.>` });
}

/** The same body for another stream, without the id by which a server drops duplicates. */
export function forwarded(envelope: Envelope): { data: Uint8Array; headers: MsgHdrs } {
  const kept = headers();
  if (envelope.headers?.has(PARTS_HEADER)) kept.set(PARTS_HEADER, envelope.headers.get(PARTS_HEADER));
  return { data: envelope.data, headers: kept };
}
