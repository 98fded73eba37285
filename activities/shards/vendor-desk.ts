import { z } from 'zod';
import { vendorOf } from '../../audit/domain/design.js';
import type { Store } from '../../audit/domain/store.js';
import type { Journal } from '../../infra/limits/journal.js';
import type { Limiter } from '../../infra/limits/limiter.js';
import { openGuardedEndpoint } from '../guard/guarded-endpoint.js';
import type { Opening } from '../guard/line.js';
import type { AttemptSink, Shard } from '../shard.js';
import { openModelDesk } from './model-desk.js';
import type { LoadedPlan } from './plan-cache.js';
import { SessionPool } from './session-pool.js';

export interface DeskParts {
  store: Store;
  limiter: Limiter;
  journal: Journal;
  sink: AttemptSink;
}

/** All that the shards of one vendor, in one revision of one run, share within a process. */
export interface VendorDesk {
  pool: SessionPool;
  close(): Promise<void>;
}

async function answeredOpening(store: Store, shard: Shard, { study }: LoadedPlan): Promise<Opening | null> {
  const [row] = await store.query(
    `SELECT session_index AS index, JSONExtractString(turns, 1, 'text') AS text FROM attempts
    WHERE run_id = {runId:String} AND vendor = {vendor:String} AND status = 'completed' LIMIT 1`,
    { runId: shard.runId, vendor: shard.vendorId },
    z.object({ index: z.number(), text: z.string() }),
  );
  return row ? { system: study.session(shard.vendorId, row.index).system, text: row.text } : null;
}

export async function openDesk(
  { store, limiter, journal, sink }: DeskParts,
  shard: Shard,
  plan: LoadedPlan,
  onStop: (reason: unknown) => void,
): Promise<VendorDesk> {
  const { runId, vendorId } = shard;
  const vendor = vendorOf(plan.design, vendorId);
  const endpoint = await openGuardedEndpoint(vendor, {
    limiter,
    journal,
    budget: `${runId}/${vendorId}`,
    recallOpening: () => answeredOpening(store, shard, plan),
    onStop,
  });
  const models = await openModelDesk(runId, plan.design, { limiter, journal, onStop }).catch(
    async (error: unknown) => {
      await endpoint.close();
      throw error;
    },
  );
  return {
    pool: new SessionPool({ runId, vendor, study: plan.study, endpoint, models, sink }),
    async close() {
      await Promise.all([endpoint.close(), models.close()]);
    },
  };
}
