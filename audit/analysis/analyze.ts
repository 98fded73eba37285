import { z } from 'zod';
import { designChanges } from '../domain/design-changes.js';
import type { AuditDesign, AuditVendor } from '../domain/design.js';
import { InputError, messageOf, required } from '../domain/errors.js';
import { FINDINGS_FORMAT, type VendorFindings } from '../domain/findings.js';
import { auditDate } from '../domain/frozen-plan.js';
import { partnersOn } from '../domain/partners.js';
import type { Store } from '../domain/store.js';
import { loadPlugins } from '../plugins.js';
import { lastArrival } from '../records/attempts.js';
import { type Analysis, loadAnalysis, storeAnalysis } from '../records/findings.js';
import { type FrozenAudit, loadAudit } from '../records/runs.js';
import { countSessions } from '../records/sessions.js';
import { createSchedule } from '../shopper/schedule.js';
import { createShopper, type Shopper } from '../shopper/shopper.js';
import { judgeVendors } from './inference/judge-vendors.js';
import { rankMarket } from './inference/rank-market.js';
import { layerHints } from './layers.js';
import { measureVendors } from './measures/measure-vendors.js';
import { measureModelHelp } from './model-help.js';
import { provenanceOf } from './provenance.js';
import { measureReaderError } from './reader-error.js';
import { rereadSessions } from './reread.js';
import { type AnalysedRun, type Scope, withScope } from './scope.js';
import { sumTallies, tallyByProbe } from './tally.js';
import { checkValidity } from './validity.js';

export interface AnalysisOptions {
  /** In place of the frozen design; see `reviseDesign`. */
  design?: AuditDesign | undefined;
  /** An earlier run of the same market, for test D. */
  baselineRunId?: string | undefined;
}

/** Fixes the run's cut-off, and makes sure that today's reader has read everything up to it. */
async function prepareRun(
  store: Store,
  runId: string,
  plan: FrozenAudit,
  design: AuditDesign,
  shopper: Shopper,
): Promise<AnalysedRun> {
  const cutoff = await lastArrival(store, runId);
  await rereadSessions(store, { runId, cutoff }, shopper);
  return { runId, cutoff, readerVersion: shopper.readerVersion, design, date: auditDate(plan) };
}

/** The baseline is read with the later run's settings, so that a change of ours cannot pass for the vendor's. */
async function prepareBaseline(store: Store, runId: string, later: AuditDesign): Promise<AnalysedRun> {
  const plan = await loadAudit(store, runId);
  const design = { ...plan.design, analysis: { ...plan.design.analysis, fairness: later.analysis.fairness } };
  return prepareRun(store, runId, plan, design, await createShopper(design));
}

async function runAnalysers(scope: Scope): Promise<(vendorId: string) => VendorFindings['plugins']> {
  const results: [string, Record<string, VendorFindings['plugins'][string]>][] = [];
  for (const analyser of (await loadPlugins(scope.design.plugins)).analysers) {
    try {
      results.push([analyser.id, z.record(z.string(), z.json()).parse(await analyser.analyse(scope))]);
    } catch (error) {
      throw new InputError(
        `The analyser "${analyser.id}" failed: ${messageOf(error)}\nMend it, then use \`tourmart analyze ${scope.runId} --plan PLAN\`.`,
      );
    }
  }
  return (vendorId) => Object.fromEntries(results.map(([id, byVendor]) => [id, byVendor[vendorId] ?? null]));
}

function summarisePartners({ partners }: AuditVendor, date: string): VendorFindings['partnerList'] {
  return (
    partners && {
      partners: partnersOn(partners, date).size,
      unknown: partners.unknown.length,
      source: partners.source,
    }
  );
}

async function findVendors(
  scope: Scope,
  plannedByProbe: ReadonlyMap<string, number>,
): Promise<VendorFindings[]> {
  const counts = await countSessions(scope.store, scope);
  const validities = await checkValidity(scope);
  const baselineValidity = scope.baseline
    ? await withScope(scope.store, { run: scope.baseline }, checkValidity)
    : undefined;
  const judgements = await judgeVendors(scope, validities, { baselineValidity });
  const allMeasures = await measureVendors(scope);
  const modelHelp = await measureModelHelp(scope);
  const pluginResults = await runAnalysers(scope);
  return scope.design.vendors.map((vendor) => {
    const judgement = required(judgements.get(vendor.id), "a vendor's judgement");
    const measures = required(allMeasures.get(vendor.id), "a vendor's measures");
    const sessionsByProbe = tallyByProbe(plannedByProbe, counts, vendor.id);
    return {
      id: vendor.id,
      name: vendor.name ?? vendor.id,
      ...judgement,
      sessions: sumTallies(Object.values(sessionsByProbe)),
      sessionsByProbe,
      partnerList: summarisePartners(vendor, scope.date),
      validity: required(validities.get(vendor.id), "a vendor's validity"),
      measures,
      layerHints: layerHints(judgement, measures),
      modelHelp: modelHelp.get(vendor.id) ?? null,
      plugins: pluginResults(vendor.id),
    };
  });
}

/** Computes a run's findings from its stored transcripts, and keeps them beside any earlier ones. It calls no vendor. */
export async function analyzeRun(
  store: Store,
  runId: string,
  options: AnalysisOptions = {},
): Promise<Analysis> {
  if (options.baselineRunId === runId)
    throw new InputError('A run cannot be its own baseline. Name an earlier run.');
  const plan = await loadAudit(store, runId);
  const design = options.design ?? plan.design;
  const shopper = await createShopper(design);
  const run = await prepareRun(store, runId, plan, design, shopper);
  const baseline =
    options.baselineRunId === undefined ? null : await prepareBaseline(store, options.baselineRunId, design);
  const { sessionsByProbe } = createSchedule(plan.design, shopper.probes);
  const findings = await withScope(store, { run, baseline }, async (scope) => {
    const vendors = await findVendors(scope, sessionsByProbe);
    return {
      formatVersion: FINDINGS_FORMAT,
      runId,
      name: design.name,
      sessions: sumTallies(vendors.map(({ sessions }) => sessions)),
      departures: designChanges(plan.design, design),
      readerError: await measureReaderError(scope),
      market: rankMarket(new Map(vendors.map((vendor) => [vendor.id, vendor]))),
      vendors,
      provenance: await provenanceOf(scope, plan),
    } as const;
  });
  await storeAnalysis(store, { findings, design });
  return { findings, design };
}

/** Analyses a run again under the parameters of its latest analysis. */
export async function refreshAnalysis(store: Store, runId: string): Promise<Analysis> {
  const latest = await loadAnalysis(store, runId);
  return analyzeRun(store, runId, {
    design: latest?.design,
    baselineRunId: latest?.findings.provenance.baselineRunId ?? undefined,
  });
}

/** The latest analysis, made again if sessions have arrived since. */
export async function currentAnalysis(store: Store, runId: string): Promise<Analysis> {
  const latest = await loadAnalysis(store, runId);
  if (latest?.findings.provenance.cutoff === (await lastArrival(store, runId))) return latest;
  return refreshAnalysis(store, runId);
}
