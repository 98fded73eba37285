import type { Command } from 'commander';
import { FarmSettings } from '../../infra/farm-settings.js';
import { withExample } from '../options.js';
import { withFarmLocation } from '../farm-options.js';
import { type ServeOptions, serveUntilStopped, withMonitor } from '../serve-until-stopped.js';

export function define(command: Command): void {
  withMonitor(withFarmLocation(command)).action((options: ServeOptions) =>
    serveUntilStopped('worker', options, async (duty) => {
      const { runShopper } = await import('../../workers/shopper.js');
      await runShopper(new FarmSettings(options.data), duty);
    }),
  );
  withExample(
    command,
    "ALPHA_KEY=... tourmart worker    # it needs the vendors' secrets in its environment",
    'tourmart worker --monitor 9464',
  );
}
