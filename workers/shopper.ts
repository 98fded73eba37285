import { createFarmActivities } from '../activities/farm-activities.js';
import { createShardRunner } from '../activities/run-shard.js';
import { createWaveActivities } from '../activities/wave-activities.js';
import { lastArrival } from '../audit/records/attempts.js';
import { openServerStore } from '../infra/clickhouse/server-store.js';
import type { FarmSettings } from '../infra/farm-settings.js';
import { connectNats } from '../infra/nats/connection.js';
import { AttemptPublisher } from '../infra/nats/publish.js';
import { ensureStreams } from '../infra/nats/streams.js';
import { openAll } from '../infra/open-all.js';
import { connectRedis } from '../infra/redis/connection.js';
import { openRedisLimiter } from '../infra/redis/redis-limiter.js';
import { connectWorker, createWorker } from '../infra/temporal/worker.js';
import type { Duty } from './duty.js';
import { meteredRunner, meteredSink } from './metrics.js';

/** Runs workflows and shards until `signal` aborts; then it hands its shards over and returns. */
export async function runShopper(settings: FarmSettings, { log, monitor, signal }: Duty): Promise<void> {
  const services = await openAll({
    store: () => openServerStore(settings.clickhouse()),
    nats: () => connectNats(settings.nats()),
    limiter: () => openRedisLimiter({ ...settings.redis(), onTrouble: (trouble) => log.warn(trouble) }),
    redis: () => connectRedis(settings.redis()),
    connection: () => connectWorker(settings.temporal(), log),
  });
  const { store, nats, limiter, redis, connection } = services;
  const prepareStreams = (): Promise<unknown> => ensureStreams(nats, () => lastArrival(store));
  const sink = meteredSink(new AttemptPublisher(nats, prepareStreams, log), monitor.registry);
  const runner = meteredRunner(createShardRunner({ store, limiter, sink }), monitor.registry);
  const { namespace } = settings.temporal();
  try {
    await prepareStreams();
    const worker = await createWorker(connection, namespace, {
      ...createFarmActivities({ store, nats, runner, redis, log }),
      ...createWaveActivities(store),
    });
    const running = worker.run();
    monitor.started({
      temporal: () => connection.workflowService.describeNamespace({ namespace }),
      redis: () => limiter.ping(),
      nats: () => nats.manager.getAccountInfo(),
      clickhouse: () => store.execute('SELECT 1'),
    });
    log.info('worker ready');
    if (signal.aborted) worker.shutdown();
    signal.addEventListener('abort', () => worker.getState() === 'RUNNING' && worker.shutdown());
    await running;
  } finally {
    await runner.close();
    await services.close();
  }
}
