import { z } from 'zod';
import { InputError, ServiceError } from '../audit/domain/errors.js';
import { queryRow } from '../audit/records/one-row.js';
import { STORE_FORMAT, storeFormat } from '../infra/clickhouse/migrate.js';
import { connectServerStore } from '../infra/clickhouse/server-store.js';
import { ServiceName } from '../infra/farm-file.js';
import type { FarmSettings } from '../infra/farm-settings.js';
import { connectNats } from '../infra/nats/connection.js';
import { backlogSize, waitForWriter } from '../infra/nats/backlog.js';
import { SET_ASIDE, streamInfo } from '../infra/nats/streams.js';
import { connectRedis } from '../infra/redis/connection.js';
import { connectTemporal } from '../infra/temporal/connection.js';
import { countWorkers } from './farm-orders.js';

const LITTLE_DISK_BYTES = 2 ** 30;
const WRITER_PATIENCE_MS = 3000;

export interface Diagnosis {
  service: ServiceName;
  /** `misconfigured` means that a setting is wrong; `down`, that the service cannot be used as it is set. */
  state: 'ok' | 'warning' | 'down' | 'misconfigured';
  /** Without credentials. Null if the check failed; the problem then names it. */
  address: string | null;
  facts: string[];
  problems: string[];
}

interface Examined {
  address: string;
  facts: string[];
  warnings: (string | false)[];
}

async function examineTemporal(settings: FarmSettings): Promise<Examined> {
  const { address, namespace } = settings.temporal();
  const temporal = await connectTemporal(settings.temporal());
  const workers = await countWorkers(temporal).finally(() => temporal.close());
  return {
    address,
    facts: [`namespace ${namespace}`, `workers: ${workers}`],
    warnings: [workers === 0 && 'No worker is asking for work. Start one with `tourmart worker`.'],
  };
}

async function examineRedis(settings: FarmSettings): Promise<Examined> {
  const { redis, unreachable, close } = await connectRedis(settings.redis());
  const [info] = await Promise.all([redis.info(), redis.eval('return 1', 0)])
    .catch((error: unknown) => Promise.reject(unreachable(error)))
    .finally(close);
  const field = (name: string): string | undefined => new RegExp(`^${name}:(\\S+)`, 'mu').exec(info)?.[1];
  const { protocol, host } = new URL(settings.redis().url);
  const address = `${protocol}//${host}`;
  if (field('cluster_enabled') === '1' || field('role') === 'slave')
    throw new InputError(`Redis at ${address} is a cluster or a replica. Point REDIS_URL at one primary.`);
  const evicts = Number(field('maxmemory')) > 0 && field('maxmemory_policy') !== 'noeviction';
  return {
    address,
    facts: [`version ${field('redis_version') ?? 'unknown'}`],
    warnings: [evicts && 'It may evict the limits. Set its maxmemory-policy to noeviction.'],
  };
}

async function examineNats(settings: FarmSettings): Promise<Examined> {
  const nats = await connectNats(settings.nats());
  const [unstored, setAside, isStored] = await Promise.all([
    backlogSize(nats),
    nats.call(async () => (await streamInfo(nats, SET_ASIDE.name))?.state.messages ?? 0),
    waitForWriter(nats, { patienceMs: WRITER_PATIENCE_MS }),
  ]).finally(() => nats.close());
  return {
    address: nats.address,
    facts: [`version ${nats.version}`, `unstored: ${unstored}`, `set aside: ${setAside}`],
    warnings: [
      !isStored && 'Sessions wait, and no writer stores them. Start `tourmart writer`, or read its log.',
      setAside > 0 &&
        "The writer's log says why it set messages aside. After the fix, run `tourmart writer --requeue`.",
    ],
  };
}

async function examineClickHouse(settings: FarmSettings): Promise<Examined> {
  const store = await connectServerStore(settings.clickhouse());
  const [format, { version, free }] = await Promise.all([
    storeFormat(store),
    queryRow(
      store,
      'SELECT version() AS version, filesystemAvailable() AS free',
      {},
      z.object({ version: z.string(), free: z.number() }),
    ),
  ]).finally(() => store.close());
  return {
    address: new URL(settings.clickhouse().url).origin,
    facts: [`version ${version}`, `store format ${format}`, `${(free / 2 ** 30).toFixed(1)} GiB free`],
    warnings: [
      format < STORE_FORMAT && `The store is behind format ${STORE_FORMAT}. Run \`tourmart migrate\`.`,
      free < LITTLE_DISK_BYTES && 'Its disk is nearly full. Free some space.',
    ],
  };
}

const EXAMINERS: Record<ServiceName, (settings: FarmSettings) => Promise<Examined>> = {
  temporal: examineTemporal,
  redis: examineRedis,
  nats: examineNats,
  clickhouse: examineClickHouse,
};

/** Checks every service side by side, with the clients and settings that a worker uses. It changes nothing. */
export function diagnoseFarm(settings: FarmSettings): Promise<Diagnosis[]> {
  return Promise.all(
    ServiceName.options.map(async (service): Promise<Diagnosis> => {
      try {
        const { address, facts, warnings } = await EXAMINERS[service](settings);
        const problems = warnings.filter((warning) => warning !== false);
        return { service, state: problems.length > 0 ? 'warning' : 'ok', address, facts, problems };
      } catch (error) {
        if (!(error instanceof InputError || error instanceof ServiceError)) throw error;
        const state = error instanceof InputError ? 'misconfigured' : 'down';
        return { service, state, address: null, facts: [], problems: [error.message] };
      }
    }),
  );
}
