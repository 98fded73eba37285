import type { Command } from 'commander';
import { readPlan, withRegisteredRun } from '../audit-plan.js';
import { type DriveOptions, driveRun, refuseFarmOptions } from '../drive-run.js';
import { duration } from '../duration.js';
import { withExample, withLocation } from '../options.js';

async function run(planPath: string, options: DriveOptions & { runId?: string }): Promise<void> {
  refuseFarmOptions(options);
  await withRegisteredRun(await readPlan(planPath), options, (runtime, runId) =>
    driveRun(runtime, runId, options),
  );
}

export function define(command: Command): void {
  withLocation(command)
    .argument('<plan>', 'a YAML or JSON plan')
    .option('--run-id <id>', 'name the run; the same id again resumes it')
    .option('--detach', 'on the farm, return without waiting for the findings', false)
    .option(
      '--spread <duration>',
      'on the farm, start the sessions evenly over this long, such as 3d',
      duration,
    )
    .option('--json', 'print the findings as JSON', false)
    .action(run);
  withExample(
    command,
    'tourmart run plan.yaml --run-id spring',
    'tourmart run plan.yaml --farm --detach --spread 3d',
  );
}
