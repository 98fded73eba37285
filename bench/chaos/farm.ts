import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { required } from '../../audit/domain/errors.js';
import { ADDRESS_VARIABLES } from '../../infra/farm-settings.js';
import { prepareService } from '../../infra/services/local-service.js';
import { ManagedProcess } from '../../infra/services/managed-process.js';
import { nodeArgsFor } from '../../infra/command.js';
import type { Place } from './commands.js';
import { KEY_VARIABLE } from './study.js';

const SERVICES = ['temporal', 'redis', 'nats', 'clickhouse'] as const;
const WORKERS = ['worker-1', 'worker-2', 'worker-3'];

/** A farm whose every process can be killed and started on its own, and is restarted by nobody else. */
export class KillableFarm {
  readonly place: Place;
  readonly #processes = new Map<string, ManagedProcess>();

  constructor(private readonly folder: string) {
    this.place = { args: ['--farm', '--data', folder], env: {} };
  }

  async start(): Promise<void> {
    for (const name of SERVICES) {
      const service = await prepareService(name, this.folder);
      this.#processes.set(name, service);
      this.place.env[ADDRESS_VARIABLES[name]] = service.address;
      await service.start();
    }
    await this.#startCommand('writer', 'writer');
    await Promise.all(WORKERS.map((name) => this.#startCommand('worker', name)));
  }

  /** A worker's name is also the key that it shows the vendor. */
  process(name: string): ManagedProcess {
    return required(this.#processes.get(name), `the process ${name}`);
  }

  async wipeRedis(): Promise<void> {
    for (const file of ['appendonlydir', 'appendonly.aof', 'dump.rdb']) {
      await rm(join(this.folder, 'redis', file), { recursive: true, force: true });
    }
  }

  async stop(): Promise<void> {
    await Promise.all([...this.#processes.values()].map((child) => child.kill()));
  }

  #startCommand(command: 'worker' | 'writer', name: string): Promise<void> {
    const child = new ManagedProcess({
      name,
      command: process.execPath,
      args: nodeArgsFor(command, '--data', this.folder),
      env: { ...this.place.env, [KEY_VARIABLE]: name },
      logFile: join(this.folder, 'logs', `${name}.log`),
      isReady: (output) => output().includes(`${command} ready`),
    });
    this.#processes.set(name, child);
    return child.start();
  }
}
