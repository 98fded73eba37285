import type { Halt } from '../audit/domain/progress.js';

/** Every workflow input carries it, so that a later release can tell what it is reading. */
export const WORKFLOW_FORMAT = 1;

/** A plain error fails only the workflow's task, so the workflow waits for a worker that has been upgraded. */
export function refuseNewerInput({ formatVersion }: { formatVersion: number }): void {
  if (formatVersion <= WORKFLOW_FORMAT) return;
  throw new Error(`This run was started by a later TourMart (format ${formatVersion}). Upgrade the workers.`);
}

export const ORDER_SIGNAL = 'order';

/** Start or resume. A vendor that is running goes on. */
export interface RunOrder {
  kind: 'run';
  /** The plan's revision; shards that began under an earlier one are restarted. */
  revision: number;
  retryFailedUpTo: number | null;
  /** Spreads the remaining sessions evenly over this long; 0 ends a spread, and null keeps things as they are. */
  spreadOverMs: number | null;
}

export type Instruction = RunOrder | { kind: 'pause' | 'cancel' };

/** What a person, or a schedule, tells some of a run's vendors to do. */
export type Order = Instruction & { id: string; vendorIds: string[] };

/** A vendor workflow's memo, which can be read while no worker is running. */
export interface VendorReport {
  halt: Halt | null;
  /** Whether any shard may still be calling the vendor. */
  working: boolean;
  /** Ids of the latest orders that it has acted on. */
  heard: string[];
  spreadUntil: number | null;
}

export function runWorkflowId(runId: string): string {
  return `tourmart/run/${runId}`;
}

export function vendorWorkflowId(runId: string, vendorId: string): string {
  return `${runWorkflowId(runId)}/${vendorId}`;
}
