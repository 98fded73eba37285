import type { AuditDesign } from '../audit/domain/design.js';
import { newRunId, registerRun } from '../audit/records/runs.js';
import { loadPlan } from '../infra/files/load-plan.js';
import { withRuntime } from '../runtime/open.js';
import { preflight } from '../runtime/preflight.js';
import type { Location, Runtime } from '../runtime/runtime.js';
import { tell } from './output.js';

/** Loads a plan and passes its warnings on. */
export async function readPlan(path: string): Promise<AuditDesign> {
  const { design, warnings } = await loadPlan(path);
  for (const warning of warnings) tell(`warning: ${warning}`);
  return design;
}

/** Checks and freezes a design, under a new id unless one is given, and hands the run to `work`. */
export async function withRegisteredRun<T>(
  design: AuditDesign,
  options: Location & { runId?: string | undefined },
  work: (runtime: Runtime, runId: string) => Promise<T>,
): Promise<T> {
  await preflight(design, options);
  return withRuntime(options, async (runtime) => {
    const runId = options.runId ?? newRunId(design.name);
    const { designHash } = await registerRun(runtime.store, runId, design);
    tell(`Run ${runId}, plan hash ${designHash.slice(0, 16)}`);
    return work(runtime, runId);
  });
}
