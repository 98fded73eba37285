import { mkdirSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { gzipSync } from 'node:zlib';
import { Context } from '@temporalio/activity';
import { historyToJSON } from '@temporalio/common/proto-utils';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, it } from 'vitest';
import type { FarmActivities } from '../../activities/farm-activities.js';
import { sizeShards } from '../../activities/shard-sizing.js';
import type { Shard, ShardOutcome } from '../../activities/shard.js';
import { Limits } from '../../audit/domain/limits.js';
import { packagePath } from '../../audit/domain/package.js';
import { FarmSettings } from '../../infra/farm-settings.js';
import { connectTemporal, TASK_QUEUE, type Temporal } from '../../infra/temporal/connection.js';
import { connectWorker, createWorker } from '../../infra/temporal/worker.js';
import { describeVendor, sendOrder } from '../../runtime/farm-orders.js';
import { runWorkflowId, vendorWorkflowId } from '../../workflows/contract.js';
import { startService } from '../support/services.js';

const PATIENT = { timeout: 60_000 };
const RUN = { kind: 'run', revision: 0, retryFailedUpTo: null, spreadOverMs: null } as const;
const LIMITS = Limits.parse({ requestsPerSecond: 4000, concurrency: 128 });

/** The real workflows on a real Temporal, over shards that each test scripts, so that a million sessions are cheap. */
interface Scripted {
  planned: number;
  shard?: (shard: Shard) => Promise<ShardOutcome>;
  /** Sessions that never reach the store. */
  lost?: number;
  done: Shard[];
}
const runs = new Map<string, Scripted>();
const scripted = (runId: string) => runs.get(runId) as Scripted;

const activities: FarmActivities = {
  async surveyVendor({ runId, spreadOverMs }) {
    const { planned, done, lost = 0 } = scripted(runId);
    const stored = new Uint8Array(planned);
    for (const { from, to } of done) stored.fill(1, from, to);
    const pending = Math.max(lost, planned - stored.reduce((sum, one) => sum + one, 0));
    return { state: 'surveyed', planned, pending, sizing: sizeShards(LIMITS, planned, spreadOverMs) };
  },
  async runShard(shard) {
    const run = scripted(shard.runId);
    const outcome = (await run.shard?.(shard)) ?? { state: 'done' };
    if (outcome.state === 'done') run.done.push(shard);
    return outcome;
  },
};

let temporal: Temporal;
let close: () => Promise<void>;

beforeAll(async () => {
  const server = await startService('temporal');
  const settings = new FarmSettings('.', { TEMPORAL_ADDRESS: server.address }).temporal();
  temporal = await connectTemporal(settings);
  const connection = await connectWorker(settings, pino({ level: 'silent' }));
  const worker = await createWorker(connection, settings.namespace, {
    ...activities,
    nextWave: async () => 2,
    registerWave: async () => ({ runId: 'wave', vendorIds: ['alpha'] }),
  });
  const running = worker.run();
  close = async () => {
    worker.shutdown();
    await running;
    await Promise.all([connection.close(), temporal.close()]);
    await server.remove();
  };
});

afterAll(() => close());

function start(runId: string, script: Omit<Scripted, 'done'>, order = {}) {
  runs.set(runId, { ...script, done: [] });
  return sendOrder(temporal, runId, ['alpha'], { ...RUN, ...order });
}

const finished = (runId: string) => temporal.client.workflow.getHandle(runWorkflowId(runId)).result();
const alphaOf = (runId: string) => describeVendor(temporal, runId, 'alpha');

/** Oldest first, one for each continue-as-new. */
async function historiesOf(workflowId: string, execution?: string) {
  const histories = [];
  do {
    const history = await temporal.client.workflow.getHandle(workflowId, execution).fetchHistory();
    histories.unshift(history);
    execution = history.events?.[0]?.workflowExecutionStartedEventAttributes?.continuedExecutionRunId ?? '';
  } while (execution !== '');
  return histories;
}

/** With RECORD_HISTORIES=<release>, adds to the histories that replay.test.ts holds every later release to. */
async function record(name: string, workflowId: string) {
  if (!process.env.RECORD_HISTORIES) return;
  const folder = packagePath('test/farm/fixtures');
  mkdirSync(folder, { recursive: true });
  const [history = {}] = await historiesOf(workflowId);
  const anonymous = JSON.stringify(
    { workflowId, history: JSON.parse(historyToJSON(history)) },
    (key, value) => (key === 'identity' || key === 'stackTrace' ? undefined : value),
  );
  writeFileSync(
    `${folder}/${process.env.RECORD_HISTORIES}-${name}.json.gz`,
    gzipSync(anonymous.replaceAll(`@${hostname()}`, '@worker')),
  );
}

it('covers a million sessions exactly once, with a bounded history', async () => {
  await start('million', { planned: 1_000_000 });
  await finished('million');
  const shards = scripted('million').done.toSorted((a, b) => a.from - b.from);
  expect(shards.map(({ from }) => from)).toEqual([0, ...shards.slice(0, -1).map(({ to }) => to)]);
  expect(shards.at(-1)?.to).toBe(1_000_000);

  const lengths = async (id: string) => (await historiesOf(id)).map(({ events }) => events?.length ?? NaN);
  const ofVendor = await lengths(vendorWorkflowId('million', 'alpha'));
  expect(ofVendor.length).toBeGreaterThan(1);
  expect(Math.max(...ofVendor)).toBeLessThan(2500);
  expect(await lengths(runWorkflowId('million'))).toEqual([expect.toSatisfy((length) => length < 20)]);
  await record('continued', vendorWorkflowId('million', 'alpha'));
}, 240_000);

it('sleeps through a cooldown, waits for a person when blocked, and obeys orders', async () => {
  let vendorIs: 'cooling' | 'blocked' | 'slow' | 'well' = 'cooling';
  const resumeAt = Date.now() + 2000;
  await start('steered', {
    planned: 40,
    async shard({ from }) {
      if (vendorIs === 'cooling' && Date.now() >= resumeAt) vendorIs = 'blocked';
      if (from === 0 || vendorIs === 'well') return { state: 'done' };
      if (vendorIs === 'cooling')
        return { state: 'halted', halt: { reason: 'cooldown', detail: '', resumeAt } };
      if (vendorIs === 'blocked')
        return { state: 'halted', halt: { reason: 'blocked', detail: '', resumeAt: null } };
      const context = Context.current();
      while (!context.cancellationSignal.aborted)
        await context.sleep(100).then(
          () => context.heartbeat(),
          () => {},
        );
      return { state: 'interrupted' };
    },
  });
  await expect
    .poll(() => alphaOf('steered'), PATIENT)
    .toMatchObject({ halt: { reason: 'blocked' }, working: false });

  vendorIs = 'slow';
  await sendOrder(temporal, 'steered', ['alpha'], RUN);
  await expect.poll(() => alphaOf('steered'), PATIENT).toMatchObject({ halt: null, working: true });
  await sendOrder(temporal, 'steered', ['alpha'], { kind: 'pause' });
  await expect
    .poll(() => alphaOf('steered'), PATIENT)
    .toMatchObject({ halt: { reason: 'paused' }, working: false, open: true });

  vendorIs = 'well';
  await sendOrder(temporal, 'steered', ['alpha'], { ...RUN, retryFailedUpTo: 5, spreadOverMs: 1000 });
  await finished('steered');
  const retried = scripted('steered').done.filter(({ retryFailedUpTo }) => retryFailedUpTo === 5);
  expect(retried.reduce((sum, { from, to }) => sum + to - from, 0)).toBe(40);
  await record('steered-vendor', vendorWorkflowId('steered', 'alpha'));
  await record('steered-run', runWorkflowId('steered'));
});

it('makes a second pass for sessions that never reached the store, then halts instead of paying again', async () => {
  await start('lost', { planned: 10, lost: 2 });
  await expect.poll(async () => (await alphaOf('lost')).halt?.detail, PATIENT).toMatch(/^2 sessions/u);
  expect(scripted('lost').done.filter(({ from }) => from === 0)).toHaveLength(2);
  await sendOrder(temporal, 'lost', ['alpha'], { kind: 'cancel' });
  await finished('lost');
  expect(await alphaOf('lost')).toMatchObject({ open: false, halt: { reason: 'cancelled' } });
  await record('cancelled', vendorWorkflowId('lost', 'alpha'));
});

it("starts a wave's run, which outlives it", async () => {
  runs.set('wave', { planned: 3, done: [] });
  const args = [{ formatVersion: 1, name: 'weekly', spreadOverMs: null }];
  await temporal.client.workflow.execute('auditWave', { workflowId: 'wave', taskQueue: TASK_QUEUE, args });
  await finished('wave');
  expect(scripted('wave').done).toHaveLength(3);
  await record('wave', 'wave');
});
