import type { Command } from 'commander';
import { loadRun } from '../../audit/records/runs.js';
import { streamSessions } from '../../audit/records/sessions.js';
import { withStore } from '../../runtime/open.js';
import type { Location } from '../../runtime/runtime.js';
import { withExample, withLocation } from '../options.js';
import { printJsonLine } from '../output.js';

export function define(command: Command): void {
  withLocation(command)
    .argument('<run>', 'the id of a stored run')
    .action((runId: string, options: Location) =>
      withStore(options, async (store) => {
        await loadRun(store, runId);
        for await (const session of streamSessions(store, { runId })) await printJsonLine(session);
      }),
    );
  withExample(command, 'tourmart export spring > transcripts.jsonl');
}
