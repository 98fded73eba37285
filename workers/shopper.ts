import { createFarmActivities } from '../activities/farm-activities.js';
import { createShardRunner } from '../activities/run-shard.js';
import { createWaveActivities } from '../activities/wave-activities.js';
import { lastArrival } from '../audit/records/attempts.js';
import { openServerStore } from '../infra/clickhouse/server-store.js';
import type { FarmSettings } from '../infra/farm-settings.js';
import type { Logger } from '../infra/logger.js';
import { connectNats } from '../infra/nats/connection.js';
import { AttemptPublisher } from '../infra/nats/publish.js';
import { ensureStreams } from '../infra/nats/streams.js';
import { openAll } from '../infra/open-all.js';
import { connectRedis } from '../infra/redis/connection.js';
import { openRedisLimiter } from '../infra/redis/redis-limiter.js';
import { connectWorker, createWorker } from '../infra/temporal/worker.js';

/** Runs workflows and shards until `signal` aborts; then it hands its shards over and returns. */
export async function runShopper(settings: FarmSettings, log: Logger, signal: AbortSignal): Promise<void> {
  const services = await openAll({
    store: () => openServerStore(settings.clickhouse()),
    nats: () => connectNats(settings.nats()),
    limiter: () => openRedisLimiter({ ...settings.redis(), onTrouble: (trouble) => log.warn(trouble) }),
    redis: () => connectRedis(settings.redis()),
    connection: () => connectWorker(settings.temporal(), log),
  });
  const { store, nats, limiter, redis, connection } = services;
  const prepareStreams = (): Promise<unknown> => ensureStreams(nats, () => lastArrival(store));
  const runner = createShardRunner({ store, limiter, sink: new AttemptPublisher(nats, prepareStreams, log) });
  try {
    await prepareStreams();
    const worker = await createWorker(connection, settings.temporal().namespace, {
      ...createFarmActivities({ store, nats, runner, redis, log }),
      ...createWaveActivities(store),
    });
    const running = worker.run();
    log.info('worker ready');
    if (signal.aborted) worker.shutdown();
    signal.addEventListener('abort', () => worker.getState() === 'RUNNING' && worker.shutdown());
    await running;
  } finally {
    await runner.close();
    await services.close();
  }
}
