import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { allChanges, designChanges } from '../domain/design-changes.js';
import { type AuditDesign, type Design, plannedSessions } from '../domain/design.js';
import { InputError } from '../domain/errors.js';
import { refuseNewerFormat } from '../domain/format-version.js';
import { freezePlan, FROZEN_PLAN_FORMAT, FrozenPlan, refuseChangedPrompts } from '../domain/frozen-plan.js';
import type { Store } from '../domain/store.js';
import { pairedHint } from '../paired/run-ids.js';
import { recordEvent } from './events.js';
import { queryRow } from './one-row.js';

const RUN_ID = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,127}$/u;

export const RunSummary = z.object({
  runId: z.string(),
  name: z.string(),
  /** `audit`, or what planned a run of fixed conversations. */
  purpose: z.string(),
  frozenAt: z.string(),
  designHash: z.string(),
  planned: z.number(),
});
export type RunSummary = z.infer<typeof RunSummary>;

export type FrozenAudit = FrozenPlan & { design: AuditDesign };

export function newRunId(name: string, now: Date = new Date()): string {
  const slug = name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 40)
    .replace(/^-|-$/gu, '');
  return `${slug || 'run'}-${now.toISOString().slice(0, 10).replaceAll('-', '')}-${randomBytes(3).toString('hex')}`;
}

/** Newest first. */
export function listRuns(store: Store): Promise<RunSummary[]> {
  return store.query(
    `SELECT run_id AS runId, name, purpose, frozen_at AS frozenAt, design_hash AS designHash, planned
    FROM runs ORDER BY frozen_at DESC, run_id LIMIT 1 BY run_id`,
    {},
    RunSummary,
  );
}

/** The latest revision's number: a cheap way to learn that a cached plan is stale. Null for an unknown run. */
export async function runRevision(store: Store, runId: string): Promise<number | null> {
  const { revision } = await queryRow(
    store,
    'SELECT maxOrNull(revision) AS revision FROM runs WHERE run_id = {runId:String}',
    { runId },
    z.object({ revision: z.number().nullable() }),
  );
  return revision;
}

/** The frozen plan exactly as it was stored, which is what its hashes cover. */
export async function storedPlanText(store: Store, runId: string): Promise<string> {
  const [row] = await store.query(
    'SELECT frozen_plan FROM runs WHERE run_id = {runId:String} ORDER BY revision DESC, stored_at LIMIT 1',
    { runId },
    z.object({ frozen_plan: z.string() }),
  );
  if (row) return row.frozen_plan;
  const known = (await listRuns(store)).slice(0, 5).map((run) => run.runId);
  const hint = known.length > 0 ? `The latest are: ${known.join(', ')}.` : 'It holds no runs.';
  throw new InputError(`There is no run "${runId}" in this store. ${hint} Check the id, --data and --farm.`);
}

export async function loadRun(store: Store, runId: string): Promise<FrozenPlan> {
  const stored: unknown = JSON.parse(await storedPlanText(store, runId));
  refuseNewerFormat(stored, FROZEN_PLAN_FORMAT, `Run ${runId}`);
  return FrozenPlan.parse(stored);
}

export async function loadAudit(store: Store, runId: string): Promise<FrozenAudit> {
  const plan = await loadRun(store, runId);
  if (plan.design.kind === 'audit') return { ...plan, design: plan.design };
  const hint = pairedHint(runId, plan.design) ?? '`tourmart runs` lists the audits.';
  throw new InputError(`Run ${runId} holds ${plan.design.purpose} conversations, not an audit. ${hint}`);
}

async function storeRun(store: Store, runId: string, plan: FrozenPlan, revision = 0): Promise<void> {
  const { design } = plan;
  await store.insert('runs', [
    {
      run_id: runId,
      revision,
      name: design.name,
      purpose: design.kind === 'audit' ? 'audit' : design.purpose,
      frozen_at: plan.frozenAt,
      design_hash: plan.designHash,
      planned: design.vendors.reduce((sum, { id }) => sum + plannedSessions(design, id), 0),
      frozen_plan: JSON.stringify(plan),
    },
  ]);
}

/** Freezes a design under a new id. Under a known id, it accepts only changes to how the run is carried out. */
export async function registerRun(
  store: Store,
  runId: string,
  design: Design,
  now?: Date,
): Promise<FrozenPlan> {
  if (!RUN_ID.test(runId)) {
    throw new InputError(
      `"${runId}" cannot be a run id. Use up to 128 letters, digits, dots, dashes or underscores.`,
    );
  }
  if ((await runRevision(store, runId)) === null) await storeRun(store, runId, freezePlan(design, now));
  // Read back even what was just written: another process may have frozen this id first.
  const frozen = await loadRun(store, runId);
  refuseChangedPrompts(runId, frozen);
  const refused = designChanges(frozen.design, design);
  if (refused.length > 0) {
    const reread = ` To read the stored transcripts under new parameters or partner lists, use \`tourmart analyze ${runId} --plan PLAN\`.`;
    throw new InputError(
      `Run ${runId} was frozen with another design; this one changes ${refused.slice(0, 8).join(', ')}. ` +
        `Restore the plan, or start a new run under another --run-id.${frozen.design.kind === 'audit' ? reread : ''}`,
    );
  }
  const fields = allChanges(frozen.design, design);
  if (fields.length === 0) return frozen;
  // The hashes cover the vendors in their frozen order.
  const place = (id: string): number => frozen.seals.findIndex((seal) => seal.id === id);
  const vendors = design.vendors.toSorted((a, b) => place(a.id) - place(b.id));
  const revised = FrozenPlan.parse({ ...frozen, design: { ...design, vendors } });
  await storeRun(store, runId, revised, ((await runRevision(store, runId)) ?? 0) + 1);
  await recordEvent(store, runId, { kind: 'changed', vendor: null, detail: { fields } });
  return revised;
}
