import type { Command } from 'commander';
import type { Location } from '../../runtime/runtime.js';
import { readPlan, withRegisteredRun } from '../audit-plan.js';
import { finishAudit } from '../findings-output.js';
import { followRun } from '../follow-run.js';
import { withExample, withLocation } from '../options.js';

interface RunOptions extends Location {
  runId?: string;
  json?: boolean;
}

async function run(planPath: string, options: RunOptions): Promise<void> {
  await withRegisteredRun(await readPlan(planPath), options, async (runtime, runId) => {
    await followRun(runtime, runId);
    await finishAudit(runtime.store, runId, options);
  });
}

export function define(command: Command): void {
  withLocation(command)
    .argument('<plan>', 'a YAML or JSON plan')
    .option('--run-id <id>', 'name the run; the same id again resumes it')
    .option('--json', 'print the findings as JSON')
    .action(run);
  withExample(command, 'tourmart run plan.yaml --run-id spring');
}
