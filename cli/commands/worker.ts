import type { Command } from 'commander';
import { FarmSettings } from '../../infra/farm-settings.js';
import type { Location } from '../../runtime/runtime.js';
import { withExample } from '../options.js';
import { withFarmLocation } from '../farm-options.js';
import { serveUntilStopped } from '../serve-until-stopped.js';

export function define(command: Command): void {
  withFarmLocation(command).action(({ data }: Location) =>
    serveUntilStopped('worker', async (log, signal) => {
      const { runShopper } = await import('../../workers/shopper.js');
      await runShopper(new FarmSettings(data), log, signal);
    }),
  );
  withExample(command, "ALPHA_KEY=... tourmart worker    # it needs the vendors' secrets in its environment");
}
