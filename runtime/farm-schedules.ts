import {
  ScheduleAlreadyRunning,
  ScheduleNotFoundError,
  ScheduleOverlapPolicy,
  type ScheduleSpec,
} from '@temporalio/client';
import { z } from 'zod';
import { latestWave, waveRunId } from '../activities/wave-activities.js';
import type { AuditDesign } from '../audit/domain/design.js';
import { InputError, messageOf } from '../audit/domain/errors.js';
import { registerRun } from '../audit/records/runs.js';
import { TASK_QUEUE } from '../infra/temporal/connection.js';
import type { auditWave } from '../workflows/audit-wave.js';
import { WORKFLOW_FORMAT } from '../workflows/contract.js';
import type { FarmControl } from './farm-control.js';
import { sendOrder } from './farm-orders.js';

const ID_PREFIX = 'tourmart/schedule/';

/** A wave that fell due while the farm was down still runs if the farm is back within this long. */
const CATCH_UP = '7 days';

export const ScheduleSettings = z.object({
  everyMs: z.number().nullable(),
  /** In UTC, unless it starts with `CRON_TZ=`. */
  cron: z.string().nullable(),
  /** How many waves in all; null goes on until it is deleted. */
  waves: z.number().nullable(),
  freshShare: z.number(),
  spreadOverMs: z.number().nullable(),
});
export type ScheduleSettings = z.infer<typeof ScheduleSettings>;

export interface AuditSchedule extends ScheduleSettings {
  name: string;
  paused: boolean;
  latestRunId: string | null;
  nextAt: string | null;
}

function specOf({ everyMs, cron }: ScheduleSettings): ScheduleSpec {
  if (everyMs === null) return { cronExpressions: cron === null ? [] : [cron] };
  // Temporal counts intervals from 1970; the offset counts them from now, when the first wave starts.
  const now = Math.floor(Date.now() / 1000) * 1000;
  return { intervals: [{ every: everyMs, offset: now % everyMs }], startAt: new Date(now + everyMs) };
}

/** Starts the first wave now, and leaves the others to Temporal. Returns the first wave's run id. */
export async function createSchedule(
  { temporal, store }: FarmControl,
  name: string,
  design: AuditDesign,
  settings: ScheduleSettings,
): Promise<string> {
  const { waves, freshShare, spreadOverMs } = settings;
  const schedule = await temporal
    .call(() =>
      temporal.client.schedule.create<typeof auditWave>({
        scheduleId: ID_PREFIX + name,
        spec: specOf(settings),
        action: {
          type: 'startWorkflow',
          workflowType: 'auditWave',
          workflowId: `tourmart/wave/${name}`,
          taskQueue: TASK_QUEUE,
          args: [{ formatVersion: WORKFLOW_FORMAT, name, spreadOverMs }],
        },
        policies: { overlap: ScheduleOverlapPolicy.SKIP, catchupWindow: CATCH_UP },
        // Paused until the first wave is registered, since the later ones are derived from it.
        state: { paused: true, remainingActions: waves === null ? undefined : waves - 1 },
        memo: { settings },
      }),
    )
    .catch((error: unknown) => explainRefusal(name, error));
  try {
    // A series that was deleted and is created again goes on counting.
    const index = (await latestWave(store, name)) + 1;
    const runId = waveRunId(name, index);
    await registerRun(store, runId, { ...design, wave: { index, freshShare } });
    const vendorIds = design.vendors.map(({ id }) => id);
    await sendOrder(temporal, runId, vendorIds, {
      kind: 'run',
      revision: 0,
      retryFailedUpTo: null,
      spreadOverMs,
    });
    await temporal.call(() => schedule.unpause());
    return runId;
  } catch (error) {
    await temporal.call(() => schedule.delete()).catch(() => undefined);
    throw error;
  }
}

function explainRefusal(name: string, error: unknown): never {
  if (error instanceof ScheduleAlreadyRunning) {
    throw new InputError(`There is already a schedule "${name}". Delete it first, or choose another --name.`);
  }
  if (error instanceof TypeError)
    throw new InputError(`Temporal refuses this schedule: ${messageOf(error)}. Check --cron.`);
  throw error;
}

export async function listSchedules({ temporal, store }: FarmControl): Promise<AuditSchedule[]> {
  const schedules: AuditSchedule[] = [];
  await temporal.call(async () => {
    for await (const { scheduleId } of temporal.client.schedule.list()) {
      if (!scheduleId.startsWith(ID_PREFIX)) continue;
      // The listing lags behind, so each is asked for itself; one that was just deleted is left out.
      const found = await temporal.client.schedule.getHandle(scheduleId).describe().catch(nullIfMissing);
      if (found === null) continue;
      const name = scheduleId.slice(ID_PREFIX.length);
      const wave = await latestWave(store, name);
      schedules.push({
        name,
        ...ScheduleSettings.parse(found.memo?.settings),
        paused: found.state.paused,
        latestRunId: wave === 0 ? null : waveRunId(name, wave),
        nextAt: found.state.paused ? null : (found.info.nextActionTimes[0]?.toISOString() ?? null),
      });
    }
  });
  return schedules.toSorted((a, b) => a.name.localeCompare(b.name));
}

function nullIfMissing(error: unknown): null {
  if (error instanceof ScheduleNotFoundError) return null;
  throw error;
}

/** Waves that have started are runs of their own, and go on. */
export async function changeSchedule(
  { temporal }: FarmControl,
  name: string,
  change: 'pause' | 'unpause' | 'delete',
): Promise<void> {
  const handle = temporal.client.schedule.getHandle(ID_PREFIX + name);
  const changed = await temporal
    .call(() => handle.describe().then(() => handle[change]()))
    .catch(nullIfMissing);
  if (changed === null)
    throw new InputError(`There is no schedule "${name}". \`tourmart schedule list\` shows them.`);
}
