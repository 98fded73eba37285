import {
  AckPolicy,
  JetStreamApiCodes,
  JetStreamApiError,
  RetentionPolicy,
  type StreamConfig,
  type StreamInfo,
} from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { z } from 'zod';
import { refuseNewerFormat } from '../../audit/domain/format-version.js';
import { sha256 } from '../../audit/domain/hash.js';
import type { Nats } from './connection.js';

/** Attempts on their way to the store. A message leaves when the writer acknowledges it. */
export const ATTEMPTS = { name: 'TOURMART_ATTEMPTS', prefix: 'tourmart.attempts' };
/** The bodies of attempts that are too large for one message. */
export const PARTS = { name: 'TOURMART_PARTS', prefix: 'tourmart.parts' };
/** Messages that could not be stored, kept until somebody requeues them. */
export const SET_ASIDE = { name: 'TOURMART_SET_ASIDE', prefix: 'tourmart.set-aside' };

/** How long a dead writer keeps its messages from the next one. */
export const ACK_WAIT_MS = 5000;

/** A run id as one token of a subject, which may hold no dots. */
export function runToken(runId: string): string {
  return sha256(runId).slice(0, 20);
}

/** One life of the attempts stream. Its sequence starts again if it is ever recreated. */
export interface StreamLife {
  /** An attempt's arrival is this plus its sequence. */
  arrivalBase: number;
  /** Named after this life, so that a late acknowledgement can never remove a message of the next. */
  consumer: string;
}

const STREAM_FORMAT = 1;
const Description = z.object({ formatVersion: z.literal(STREAM_FORMAT), arrivalBase: z.number() });

export function lifeOf({ config }: StreamInfo): StreamLife {
  const description: unknown = JSON.parse(config.description ?? 'null');
  refuseNewerFormat(description, STREAM_FORMAT, `The stream ${config.name}`);
  const { arrivalBase } = Description.parse(description);
  return { arrivalBase, consumer: `writer-${arrivalBase}` };
}

export async function streamInfo(nats: Nats, name: string, subjects?: string): Promise<StreamInfo | null> {
  try {
    return await nats.manager.streams.info(name, subjects === undefined ? {} : { subjects_filter: subjects });
  } catch (error) {
    if (error instanceof JetStreamApiError && error.code === JetStreamApiCodes.StreamNotFound) return null;
    throw error;
  }
}

/** A stream that exists is left as it is, so that an operator can give it replicas or limits. */
async function ensureStream(
  nats: Nats,
  { name, prefix }: typeof ATTEMPTS,
  configure: () => Promise<Partial<StreamConfig>> = () => Promise.resolve({}),
): Promise<StreamInfo> {
  const existing = await streamInfo(nats, name);
  if (existing !== null) return existing;
  try {
    return await nats.manager.streams.add({
      name,
      subjects: [`${prefix}.>`],
      num_replicas: nats.replicas,
      ...(await configure()),
    });
  } catch (error) {
    const createdMeanwhile = await streamInfo(nats, name);
    if (createdMeanwhile === null) throw error;
    return createdMeanwhile;
  }
}

/** Creates whatever is missing. Safe in several processes at once. */
export function ensureStreams(nats: Nats, lastStoredArrival: () => Promise<number>): Promise<StreamLife> {
  return nats.call(async () => {
    await ensureStream(nats, PARTS);
    await ensureStream(nats, SET_ASIDE);
    const attempts = await ensureStream(nats, ATTEMPTS, async () => {
      // No stream takes a message every microsecond, so the clock is past every arrival still unstored.
      const arrivalBase = Math.max(Date.now() * 1000, await lastStoredArrival());
      return {
        description: JSON.stringify({ formatVersion: STREAM_FORMAT, arrivalBase }),
        retention: RetentionPolicy.Workqueue,
        duplicate_window: nanos(30_000),
      };
    });
    const life = lifeOf(attempts);
    if (attempts.state.consumer_count === 0) await addConsumer(nats, life.consumer);
    return life;
  });
}

async function addConsumer(nats: Nats, name: string): Promise<void> {
  const config = {
    durable_name: name,
    ack_policy: AckPolicy.Explicit,
    ack_wait: nanos(ACK_WAIT_MS),
    max_ack_pending: 20_000,
  };
  await nats.manager.consumers.add(ATTEMPTS.name, config).catch(async (error: unknown) => {
    const addedMeanwhile = await nats.manager.consumers.info(ATTEMPTS.name, name).catch(() => null);
    if (addedMeanwhile === null) throw error;
  });
}
