import type { Command } from 'commander';
import pMap from 'p-map';
import type { Store } from '../../audit/domain/store.js';
import { listRuns, type RunSummary } from '../../audit/records/runs.js';
import { countSessions } from '../../audit/records/sessions.js';
import { withStore } from '../../runtime/open.js';
import type { Location } from '../../runtime/runtime.js';
import { wholeNumber, withExample, withLocation } from '../options.js';
import { formatTable, print, printJson, tell } from '../output.js';

interface Options extends Location {
  limit: number;
  json: boolean;
}

type CountedRun = RunSummary & { completed: number; failed: number; pending: number };

export function define(command: Command): void {
  withLocation(command)
    .option('--limit <n>', 'how many, newest first', wholeNumber, 50)
    .option('--json', 'print them as JSON', false)
    .action(listAndReport);
  withExample(command, 'tourmart runs', 'tourmart runs --farm --json');
}

async function counted(store: Store, run: RunSummary): Promise<CountedRun> {
  const counts = await countSessions(store, { runId: run.runId });
  const completed = counts.reduce((sum, count) => sum + count.completed, 0);
  const failed = counts.reduce((sum, count) => sum + count.failed, 0);
  return { ...run, completed, failed, pending: run.planned - completed - failed };
}

async function listAndReport(options: Options): Promise<void> {
  const { runs, total } = await withStore(options, async (store) => {
    const all = await listRuns(store);
    return {
      runs: await pMap(all.slice(0, options.limit), (run) => counted(store, run), { concurrency: 2 }),
      total: all.length,
    };
  });
  if (options.json) return printJson({ runs, total });
  if (total === 0)
    return tell(
      'There are no runs in this store. Check --data and --farm, or start one with `tourmart run`.',
    );
  const rows = runs.map((run) => [
    run.runId,
    run.name,
    run.purpose,
    run.frozenAt.slice(0, 16).replace('T', ' '),
    run.planned,
    run.completed,
    run.failed,
    run.pending,
  ]);
  print(
    formatTable(['Run', 'Plan', 'Kind', 'Frozen (UTC)', 'Planned', 'Completed', 'Failed', 'Pending'], rows),
  );
  if (total > runs.length) tell(`${total - runs.length} older runs are left out; raise --limit to see them.`);
}
