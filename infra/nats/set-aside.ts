import type { Nats } from './connection.js';
import { type Envelope, forwarded } from './parts.js';
import { ATTEMPTS, runToken, SET_ASIDE, streamInfo } from './streams.js';

/** Keeps a message of the attempts stream, whole, where it blocks nothing. */
export async function setAside(
  nats: Nats,
  message: Envelope & { subject: string },
  reason: string,
): Promise<void> {
  const { data, headers } = forwarded(message);
  headers.set('Tourmart-Reason', reason.replace(/[^ -~]+/gu, ' ').slice(0, 300));
  const subject = message.subject.replace(ATTEMPTS.prefix, SET_ASIDE.prefix);
  await nats.call(() => nats.client.publish(subject, data, { headers }));
}

export function countSetAside(nats: Nats, runId: string): Promise<number> {
  const subject = `${SET_ASIDE.prefix}.${runToken(runId)}`;
  return nats.call(
    async () => (await streamInfo(nats, SET_ASIDE.name, subject))?.state.subjects?.[subject] ?? 0,
  );
}

/** Offers the writer every message that was set aside, and says how many there were. */
export function requeueSetAside(nats: Nats): Promise<number> {
  return nats.call(async () => {
    const state = (await streamInfo(nats, SET_ASIDE.name))?.state;
    if (state === undefined || state.messages === 0) return 0;
    for (let seq = state.first_seq; seq <= state.last_seq; seq++) {
      const stored = await nats.manager.streams.getMessage(SET_ASIDE.name, { seq });
      if (stored === null) continue;
      const { data, headers } = forwarded({ data: stored.data, headers: stored.header });
      await nats.client.publish(stored.subject.replace(SET_ASIDE.prefix, ATTEMPTS.prefix), data, { headers });
      await nats.manager.streams.deleteMessage(SET_ASIDE.name, seq, false);
    }
    return state.messages;
  });
}
