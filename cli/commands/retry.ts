import type { Command } from 'commander';
import { continueRun, type DriveOptions } from '../drive-run.js';
import { withExample, withLocation } from '../options.js';

export function define(command: Command): void {
  withLocation(command)
    .argument('<run>', "the run's id; its pending sessions run too")
    .option('--vendor <id>', 'on the farm, only this vendor')
    .option('--detach', 'on the farm, return without waiting for the findings', false)
    .option('--json', 'print the result as JSON', false)
    .action((runId: string, options: DriveOptions) => continueRun(runId, { ...options, retryFailed: true }));
  withExample(command, 'tourmart retry paris-1');
}
