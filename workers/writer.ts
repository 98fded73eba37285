import { lastArrival } from '../audit/records/attempts.js';
import { openServerStore } from '../infra/clickhouse/server-store.js';
import type { FarmSettings } from '../infra/farm-settings.js';
import type { Logger } from '../infra/logger.js';
import { connectNats } from '../infra/nats/connection.js';
import { ensureStreams } from '../infra/nats/streams.js';
import { openAll } from '../infra/open-all.js';
import { storeFromJetStream } from './store-attempts.js';

/** Stores finished sessions until `signal` aborts; then it finishes the batch in hand and returns. */
export async function runWriter(settings: FarmSettings, log: Logger, signal: AbortSignal): Promise<void> {
  const services = await openAll({
    store: () => openServerStore(settings.clickhouse()),
    nats: () => connectNats(settings.nats()),
  });
  const { store, nats } = services;
  try {
    await ensureStreams(nats, () => lastArrival(store));
    log.info('writer ready');
    await storeFromJetStream({ store, nats, log }, signal);
  } finally {
    await services.close();
  }
}
