import type { ConnectionOptions } from 'node:tls';
import { Redis } from 'ioredis';
import { InputError, messageOf, ServiceError } from '../../audit/domain/errors.js';

const TIMEOUT_MS = 3000;

export interface RedisOptions {
  /** `redis://` or `rediss://`, with any credentials. */
  url: string;
  tls?: ConnectionOptions | undefined;
  /** Hears once of each loss of the connection. */
  onTrouble?: (message: string) => void;
}

export interface RedisConnection {
  redis: Redis;
  /** What to throw when a command fails. */
  unreachable: (error: unknown) => ServiceError;
  /** Throws `ServiceError` unless Redis answers. */
  ping: () => Promise<void>;
  close: () => Promise<void>;
}

function addressOf(url: string): string {
  const parsed = URL.parse(url);
  if (parsed === null || !/^rediss?:$/u.test(parsed.protocol)) {
    throw new InputError('REDIS_URL must look like redis://host:6379, or rediss://host:6379 for TLS.');
  }
  return `${parsed.protocol}//${parsed.host}`;
}

/** Fails within seconds if Redis is down now. Later it reconnects by itself, and commands fail meanwhile. */
export async function connectRedis({ url, tls, onTrouble }: RedisOptions): Promise<RedisConnection> {
  const address = addressOf(url);
  const redis = new Redis(url, {
    ...(tls === undefined ? {} : { tls }),
    lazyConnect: true,
    connectTimeout: TIMEOUT_MS,
    commandTimeout: TIMEOUT_MS,
    // A connection that has gone silent is dropped and made again.
    socketTimeout: 2 * TIMEOUT_MS,
    retryStrategy: () => 200,
    // A command is out of date by the time a connection is back, so none is kept for later.
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    maxRetriesPerRequest: 0,
  });
  let connectionError: unknown = null;
  const unreachable = (error: unknown): ServiceError =>
    new ServiceError(
      `Redis at ${address} cannot be used (${messageOf(connectionError ?? error)}), so no calls are sent. ` +
        'Check REDIS_URL and its credentials, or start it with `tourmart farm up`.',
    );
  redis.on('ready', () => (connectionError = null));
  redis.on('error', (error: unknown) => {
    const isNews = connectionError === null;
    connectionError = error;
    if (isNews) onTrouble?.(unreachable(error).message);
  });
  try {
    await redis.connect();
    await redis.ping();
  } catch (error) {
    redis.disconnect();
    throw unreachable(error);
  }
  return {
    redis,
    unreachable,
    async ping() {
      await redis.ping().catch((error: unknown) => Promise.reject(unreachable(error)));
    },
    close: () => Promise.resolve(redis.disconnect()),
  };
}
