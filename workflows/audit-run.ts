import {
  type ChildWorkflowHandle,
  condition,
  isCancellation,
  log,
  setHandler,
  startChild,
} from '@temporalio/workflow';
import { orderSignal } from './activities.js';
import { type Order, refuseNewerInput, vendorWorkflowId, WORKFLOW_FORMAT } from './contract.js';
import { shopVendor } from './shop-vendor.js';

export interface AuditRunInput {
  formatVersion: number;
  runId: string;
  orders: Order[];
}

interface Child {
  handle: ChildWorkflowHandle<typeof shopVendor>;
  ended: Promise<void>;
}

/**
 * Keeps a child workflow for each vendor that has work, and passes orders on in the order given.
 * Its history grows with vendors and orders, never with sessions.
 */
export async function auditRun(input: AuditRunInput): Promise<void> {
  refuseNewerInput(input);
  const { runId, orders } = input;
  const children = new Map<string, Child>();
  setHandler(orderSignal, (order) => void orders.push(order));

  async function deliver(order: Order, vendorId: string): Promise<void> {
    const child = children.get(vendorId);
    if (child !== undefined) {
      try {
        return await child.handle.signal(orderSignal, order);
      } catch (error) {
        if (isCancellation(error)) throw error;
        // It ended just as the order came.
        await child.ended;
      }
    }
    if (order.kind !== 'run') return;
    const handle = await startChild(shopVendor, {
      workflowId: vendorWorkflowId(runId, vendorId),
      args: [{ formatVersion: WORKFLOW_FORMAT, runId, vendorId, order, state: null }],
    });
    const ended = handle
      .result()
      .catch((error: unknown) => log.warn('A vendor was stopped from outside', { vendorId, error }))
      .finally(() => children.delete(vendorId));
    children.set(vendorId, { handle, ended });
  }

  do {
    await condition(() => orders.length > 0 || children.size === 0);
    const order = orders.shift();
    await Promise.all(order?.vendorIds.map((id) => deliver({ ...order, vendorIds: [id] }, id)) ?? []);
  } while (orders.length > 0 || children.size > 0);
}
