import pMap from 'p-map';
import type { Store } from '../domain/store.js';
import { listRuns, type RunSummary } from './runs.js';
import { countSessions } from './sessions.js';

export type CountedRun = RunSummary & { completed: number; failed: number; pending: number };

async function counted(store: Store, run: RunSummary): Promise<CountedRun> {
  const counts = await countSessions(store, { runId: run.runId });
  const completed = counts.reduce((sum, count) => sum + count.completed, 0);
  const failed = counts.reduce((sum, count) => sum + count.failed, 0);
  return { ...run, completed, failed, pending: run.planned - completed - failed };
}

/** Newest first, with how many runs there are in all. */
export async function listCountedRuns(
  store: Store,
  limit: number,
  skip = 0,
): Promise<{ runs: CountedRun[]; total: number }> {
  const all = await listRuns(store);
  const runs = await pMap(all.slice(skip, skip + limit), (run) => counted(store, run), { concurrency: 2 });
  return { runs, total: all.length };
}
