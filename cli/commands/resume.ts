import type { Command } from 'commander';
import { continueRun, type DriveOptions } from '../drive-run.js';
import { duration } from '../duration.js';
import { withExample, withLocation } from '../options.js';

export function define(command: Command): void {
  withLocation(command)
    .argument('<run>', "the run's id")
    .option('--vendor <id>', 'on the farm, only this vendor')
    .option(
      '--spread <duration>',
      'on the farm, start the remaining sessions evenly over this long; 0s ends a spread',
      duration,
    )
    .option(
      '--wait',
      'on the farm, follow the run and print its findings, as an embedded run always does',
      false,
    )
    .option('--json', 'print the result as JSON', false)
    .action((runId: string, options: Omit<DriveOptions, 'detach'> & { wait: boolean }) =>
      continueRun(runId, { ...options, detach: options.farm && !options.wait }),
    );
  withExample(command, 'tourmart resume paris-1', 'tourmart resume paris-1 --farm --vendor alpha');
}
