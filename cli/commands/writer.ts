import type { Command } from 'commander';
import { FarmSettings } from '../../infra/farm-settings.js';
import type { Location } from '../../runtime/runtime.js';
import { withExample } from '../options.js';
import { withFarmLocation } from '../farm-options.js';
import { print } from '../output.js';
import { serveUntilStopped } from '../serve-until-stopped.js';

export function define(command: Command): void {
  withFarmLocation(command)
    .option('--requeue', 'offer the running writer the messages that were set aside, and exit', false)
    .action(async ({ data, requeue }: Location & { requeue: boolean }) => {
      const settings = new FarmSettings(data);
      if (requeue) return requeueAndReport(settings);
      await serveUntilStopped('writer', async (log, signal) => {
        const { runWriter } = await import('../../workers/writer.js');
        await runWriter(settings, log, signal);
      });
    });
  withExample(command, 'tourmart writer', 'tourmart writer --requeue');
}

async function requeueAndReport(settings: FarmSettings): Promise<void> {
  const { connectNats } = await import('../../infra/nats/connection.js');
  const { requeueSetAside } = await import('../../infra/nats/set-aside.js');
  const nats = await connectNats(settings.nats());
  print(`Messages requeued: ${await requeueSetAside(nats).finally(() => nats.close())}`);
}
