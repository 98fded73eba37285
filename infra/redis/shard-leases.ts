import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RedisConnection } from './connection.js';

/** Shorter than the heartbeat timeout, so that a dead worker's lease has ended when its shard is retried. */
const LEASE_MS = 6000;
const RENEW_MS = 1000;
const ASK_AGAIN_MS = 250;

// A missing key is taken, not reported lost, so a holder keeps its lease across a restart of Redis.
const CLAIM = `
  if (redis.call('GET', KEYS[1]) or ARGV[1]) ~= ARGV[1] then return 0 end
  redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
  return 1`;
const RELEASE = `if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end`;

/**
 * Runs `work` while nobody else holds the shard. Temporal retries an activity whose heartbeats it missed
 * even if that is still running; without this, both would call the vendor for the same sessions.
 * The signal that `work` gets also aborts if the lease is lost.
 */
export async function withShardLease<T>(
  { redis, unreachable }: RedisConnection,
  shardName: string,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const key = `tourmart:shards:v1:${shardName}`;
  const holder = randomUUID();
  const claim = async (): Promise<boolean> => (await redis.eval(CLAIM, 1, key, holder, LEASE_MS)) === 1;
  while (!(await claim().catch((error: unknown) => Promise.reject(unreachable(error))))) {
    await sleep(ASK_AGAIN_MS, null, { signal });
  }
  const lost = new AbortController();
  // While Redis is away the limiter sends nothing, so a renewal that fails can wait for the next.
  const renewal = setInterval(
    () =>
      void claim().then(
        (held) => held || lost.abort(),
        () => {},
      ),
    RENEW_MS,
  );
  try {
    return await work(AbortSignal.any([signal, lost.signal]));
  } finally {
    clearInterval(renewal);
    await redis.eval(RELEASE, 1, key, holder).catch(() => undefined);
  }
}
