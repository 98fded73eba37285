import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { packagePath } from '../../audit/domain/package.js';
import { refuseFileSizeLimit } from '../clickhouse/file-size-limit.js';
import type { ServiceName } from '../farm-file.js';
import { ManagedProcess, type ProcessSpec } from './managed-process.js';
import { freePort, isListening, LOOPBACK } from './ports.js';
import { findProgram } from './programs.js';

export interface ServiceOptions {
  /** Used if it is free. */
  port?: number | undefined;
  /** More arguments for the server, such as a password. */
  args?: string[];
  onInstall?: (how: string) => void;
}

/** A server on a loopback port. It keeps its port and its data across `stop`, `kill` and `start`. */
export class LocalService extends ManagedProcess {
  constructor(
    spec: ProcessSpec,
    readonly port: number,
    /** In the form that the service's environment variable takes. */
    readonly address: string,
  ) {
    super(spec);
  }
}

interface Placement extends Pick<ServiceOptions, 'onInstall'> {
  data: string;
  port: number;
}
type Launch = Omit<ProcessSpec, 'name' | 'logFile'>;

const SERVICES: Record<ServiceName, { scheme: string; launch(placement: Placement): Promise<Launch> }> = {
  temporal: { scheme: '', launch: launchTemporal },
  redis: { scheme: 'redis://', launch: launchRedis },
  nats: { scheme: 'nats://', launch: launchNats },
  clickhouse: { scheme: 'http://', launch: launchClickHouse },
};

/** Prepares a server whose data is in `folder/name` and whose log is in `folder/logs`; it is not started. */
export async function prepareService(
  name: ServiceName,
  folder: string,
  options: ServiceOptions = {},
): Promise<LocalService> {
  const data = resolve(folder, name);
  await mkdir(data, { recursive: true });
  const port = await freePort(options.port);
  const launch = await SERVICES[name].launch({ ...options, data, port });
  const args = [...launch.args, ...(options.args ?? [])];
  const spec = { ...launch, name, args, logFile: resolve(folder, 'logs', `${name}.log`) };
  return new LocalService(spec, port, `${SERVICES[name].scheme}${LOOPBACK}:${port}`);
}

function flags(values: Record<string, string | number>): string[] {
  return Object.entries(values).flatMap(([flag, value]) => [`--${flag}`, String(value)]);
}

async function launchTemporal({ data, port, onInstall }: Placement): Promise<Launch> {
  const { path, env } = await findProgram('temporal', onInstall);
  const settings = flags({
    ip: LOOPBACK,
    port,
    'db-filename': join(data, 'temporal.db'),
    'sqlite-pragma': 'journal_mode=WAL',
    'log-level': 'error',
  });
  return {
    command: path,
    args: ['server', 'start-dev', '--headless', ...settings],
    env: { ...env, TEMPORAL_VERSION_CHECK_DISABLED: '1' },
    isReady: (output) => output().includes(`:${port}\n`) && isListening(port),
  };
}

async function launchRedis({ data, port, onInstall }: Placement): Promise<Launch> {
  const { path, env } = await findProgram('redis-server', onInstall);
  return {
    command: path,
    args: flags({ bind: LOOPBACK, port, dir: data, appendonly: 'yes', save: '' }),
    env: { ...env, LC_ALL: 'C' },
    isReady: (output) => /ready to accept connections/iu.test(output()),
  };
}

async function launchNats({ data, port, onInstall }: Placement): Promise<Launch> {
  const { path, env } = await findProgram('nats-server', onInstall);
  return {
    command: path,
    args: ['--jetstream', ...flags({ addr: LOOPBACK, port, store_dir: data })],
    env,
    isReady: (output) => output().includes('Server is ready'),
  };
}

const SERVE_FOR_EVER = `SYSTEM START LISTEN HTTP;
  SELECT sleepEachRow(1) FROM system.numbers SETTINGS max_block_size = 1 FORMAT Null`;

const CLICKHOUSE_CONFIG = `<clickhouse>
  <keep_alive_timeout>30</keep_alive_timeout>
  <max_session_timeout>86400</max_session_timeout>
</clickhouse>
`;

async function launchClickHouse({ data, port }: Placement): Promise<Launch> {
  refuseFileSizeLimit();
  const config = join(data, 'server.xml');
  await writeFile(config, CLICKHOUSE_CONFIG);
  const settings = {
    'config-file': config,
    path: data,
    listen_host: LOOPBACK,
    http_port: port,
    http_max_field_value_size: 2 ** 30,
  };
  return {
    command: process.execPath,
    args: [
      packagePath('dist', 'infra', 'services', 'clickhouse-main.js'),
      ...Object.entries({ ...settings, query: SERVE_FOR_EVER }).map(([flag, value]) => `--${flag}=${value}`),
    ],
    env: {},
    isReady: () => isListening(port),
  };
}
