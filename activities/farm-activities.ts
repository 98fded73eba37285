import { ApplicationFailure, Context } from '@temporalio/activity';
import { plannedSessions, vendorOf } from '../audit/domain/design.js';
import { InputError, messageOf, ServiceError } from '../audit/domain/errors.js';
import type { Store } from '../audit/domain/store.js';
import { recordEvent } from '../audit/records/events.js';
import { loadRun } from '../audit/records/runs.js';
import { countSessions, totalsOf } from '../audit/records/sessions.js';
import type { Logger } from '../infra/logger.js';
import { waitForWriter } from '../infra/nats/backlog.js';
import type { Nats } from '../infra/nats/connection.js';
import type { RedisConnection } from '../infra/redis/connection.js';
import { withShardLease } from '../infra/redis/shard-leases.js';
import type { ShardRunner } from './run-shard.js';
import { sizeShards, type Sizing } from './shard-sizing.js';
import type { Shard, ShardOutcome } from './shard.js';

const HEARTBEAT_MS = 1000;
/** A real agent takes seconds to answer, and a worker that is leaving can afford to wait for what it has paid for. */
const DRAIN_GRACE_MS = 12_000;
const TRIES_AT_AN_UNKNOWN_ERROR = 5;

type Stopped = Exclude<ShardOutcome, { state: 'done' }>;
type Survey = { state: 'surveyed'; planned: number; pending: number; sizing: Sizing };

export interface FarmActivities {
  /** Counts a vendor's pending sessions, once the store holds all that were sent. */
  surveyVendor: (vendor: {
    runId: string;
    vendorId: string;
    spreadOverMs: number | null;
  }) => Promise<Survey | Stopped>;
  runShard: (shard: Shard) => Promise<ShardOutcome>;
}

interface Dependencies {
  store: Store;
  nats: Nats;
  runner: ShardRunner;
  redis: RedisConnection;
  log: Logger;
}

export function createFarmActivities({ store, nats, runner, redis, log }: Dependencies): FarmActivities {
  return {
    surveyVendor: ({ runId, vendorId, spreadOverMs }) =>
      asActivity<Survey>(async (signal) => {
        const { design } = await loadRun(store, runId);
        if (!(await waitForWriter(nats, { signal }))) return { state: 'interrupted' };
        const planned = plannedSessions(design, vendorId);
        const { completed, failed } = totalsOf(await countSessions(store, { runId }), vendorId);
        const sizing = sizeShards(vendorOf(design, vendorId).limits, planned, spreadOverMs);
        return { state: 'surveyed', planned, pending: planned - completed - failed, sizing };
      }),

    async runShard(shard) {
      const { runId, vendorId, from } = shard;
      const context = Context.current();
      const { attempt } = context.info;
      const graceMs = (): number | undefined =>
        context.cancellationDetails?.workerShutdown ? DRAIN_GRACE_MS : undefined;
      const outcome = await asActivity((cancelled) =>
        withShardLease(
          redis,
          `${runId}/${vendorId}/${from}`,
          cancelled,
          async (signal): Promise<ShardOutcome> => {
            // JetStream's acknowledgement is the checkpoint: once the writer has caught up with it, the
            // store tells exactly which sessions an earlier attempt finished.
            if (attempt > 1 && !(await waitForWriter(nats, { signal }))) return { state: 'interrupted' };
            return runner.run(shard, { signal, graceMs, onSettled: () => {} });
          },
        ),
      );
      log.info({ ...shard, attempt, ...outcome }, 'shard ended');
      if (outcome.state === 'halted') {
        await recordEvent(store, runId, { kind: 'halted', vendor: vendorId, detail: outcome.halt });
      }
      return outcome;
    },
  };
}

/** Heartbeats while `work` runs, and sorts its failures into those to retry and those that need a person. */
async function asActivity<T extends { state: string }>(
  work: (signal: AbortSignal) => Promise<T | Stopped>,
): Promise<T | Stopped> {
  const context = Context.current();
  const heartbeat = setInterval(() => context.heartbeat(), HEARTBEAT_MS);
  const outcome = await work(context.cancellationSignal)
    .catch((error: unknown) => haltOrRetry(error, context))
    .finally(() => clearInterval(heartbeat));
  if (outcome.state !== 'interrupted' || context.cancellationDetails?.cancelRequested) return outcome;
  throw ApplicationFailure.create({
    type: 'HandedOver',
    message: 'This worker has let the work go, for another to finish.',
    category: 'BENIGN',
    nextRetryDelay: '100ms',
  });
}

function haltOrRetry(error: unknown, { info, cancellationSignal }: Context): Stopped {
  if (cancellationSignal.aborted) return { state: 'interrupted' };
  const hopeless =
    error instanceof InputError ||
    (!(error instanceof ServiceError) && info.attempt >= TRIES_AT_AN_UNKNOWN_ERROR);
  if (!hopeless) throw error;
  const detail = `A worker cannot run this vendor's sessions: ${messageOf(error).slice(0, 1000)}`;
  return { state: 'halted', halt: { reason: 'misconfigured', detail, resumeAt: null } };
}
