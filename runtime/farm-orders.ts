import { randomUUID } from 'node:crypto';
import { WorkflowNotFoundError } from '@temporalio/client';
import { z } from 'zod';
import { vendorOf } from '../audit/domain/design.js';
import { Halt } from '../audit/domain/progress.js';
import type { Store } from '../audit/domain/store.js';
import { loadRun } from '../audit/records/runs.js';
import { TASK_QUEUE, type Temporal } from '../infra/temporal/connection.js';
import type { auditRun } from '../workflows/audit-run.js';
import {
  type Instruction,
  type Order,
  ORDER_SIGNAL,
  runWorkflowId,
  type VendorReport,
  vendorWorkflowId,
  WORKFLOW_FORMAT,
} from '../workflows/contract.js';

const Memo = z.object({
  report: z.object({
    halt: Halt.nullable(),
    working: z.boolean(),
    heard: z.array(z.string()),
    spreadUntil: z.number().nullable(),
  }) satisfies z.ZodType<VendorReport>,
});

export interface VendorWorkflow extends VendorReport {
  open: boolean;
}

const NOT_STARTED: VendorReport = { halt: null, working: false, heard: [], spreadUntil: null };

function unlessMissing<T>(temporal: Temporal, work: () => Promise<T>): Promise<T | null> {
  return temporal.call(work).catch((error: unknown) => {
    if (error instanceof WorkflowNotFoundError) return null;
    throw error;
  });
}

/** One vendor of the run, or all of them. An unknown run or vendor is refused. */
export async function vendorsMeant(
  store: Store,
  runId: string,
  vendorId: string | undefined,
): Promise<string[]> {
  const { design } = await loadRun(store, runId);
  return vendorId === undefined ? design.vendors.map(({ id }) => id) : [vendorOf(design, vendorId).id];
}

/** Temporal keeps the order until a worker acts on it. Null if the run had nothing going on to pause or cancel. */
export async function sendOrder(
  temporal: Temporal,
  runId: string,
  vendorIds: string[],
  instruction: Instruction,
): Promise<Order | null> {
  const order: Order = { ...instruction, id: randomUUID(), vendorIds };
  const { workflow } = temporal.client;
  const workflowId = runWorkflowId(runId);
  return unlessMissing(temporal, async () => {
    if (order.kind === 'run') {
      await workflow.signalWithStart<typeof auditRun, [Order]>('auditRun', {
        workflowId,
        taskQueue: TASK_QUEUE,
        args: [{ formatVersion: WORKFLOW_FORMAT, runId, orders: [] }],
        signal: ORDER_SIGNAL,
        signalArgs: [order],
      });
    } else await workflow.getHandle(workflowId).signal(ORDER_SIGNAL, order);
    return order;
  });
}

export async function isRunOpen(temporal: Temporal, runId: string): Promise<boolean> {
  const found = await unlessMissing(temporal, () =>
    temporal.client.workflow.getHandle(runWorkflowId(runId)).describe(),
  );
  return found?.status.name === 'RUNNING';
}

export async function describeVendor(
  temporal: Temporal,
  runId: string,
  vendorId: string,
): Promise<VendorWorkflow> {
  const handle = temporal.client.workflow.getHandle(vendorWorkflowId(runId, vendorId));
  const found = await unlessMissing(temporal, () => handle.describe());
  const report = Memo.safeParse(found?.memo).data?.report ?? NOT_STARTED;
  const open = found?.status.name === 'RUNNING' || found?.status.name === 'CONTINUED_AS_NEW';
  return { ...report, open, working: open && report.working };
}

export function hasHeard(vendor: VendorWorkflow, order: Order): boolean {
  return vendor.heard.includes(order.id);
}

/** A worker's poll lasts up to a minute, so one that has not polled for longer is gone. */
const POLLER_SILENCE_MS = 75_000;
const ACTIVITY_QUEUE = 2;

/** Workers that have asked for work lately. One that has just died is still counted for a minute. */
export async function countWorkers(temporal: Temporal): Promise<number> {
  const { workflowService, options } = temporal.client;
  const { pollers } = await temporal.call(() =>
    workflowService.describeTaskQueue({
      namespace: options.namespace,
      taskQueue: { name: TASK_QUEUE },
      taskQueueType: ACTIVITY_QUEUE,
    }),
  );
  const since = (Date.now() - POLLER_SILENCE_MS) / 1000;
  return pollers.filter(({ lastAccessTime }) => Number(lastAccessTime?.seconds ?? 0) > since).length;
}
