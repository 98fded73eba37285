import { latestOptions } from '../analysis/analyze.js';
import { computeFindings } from '../analysis/compute-findings.js';
import { peerFiguresOf } from '../analysis/inference/judge-vendors.js';
import { prepareAnalysis } from '../analysis/prepare.js';
import { type AnalysedRun, withScope } from '../analysis/scope.js';
import { checkValidity } from '../analysis/validity.js';
import type { Catalog } from '../domain/catalog.js';
import type { Findings } from '../domain/findings.js';
import { sha256 } from '../domain/hash.js';
import { jsonLine, prettyJson } from '../domain/json.js';
import { Script } from '../domain/script.js';
import type { Store } from '../domain/store.js';
import { BYTE_ORDER_MARK, csvLines } from '../export/csv.js';
import { storeAnalysis } from '../records/findings.js';
import { loadLabels } from '../records/labels.js';
import { storedPlanText } from '../records/runs.js';
import { streamSessions } from '../records/sessions.js';
import { createShopper, type Shopper } from '../shopper/shopper.js';
import { PACK_FILES, type PackedSession, type RunFolder } from './format.js';
import { packReadme } from './readme.js';
import { designFor, familyIds, findingsFor, peersFor, planFor } from './withhold.js';

/** Saves one file of a pack; it resolves once `content` has been consumed. */
export type SaveFile = (path: string, content: string | AsyncIterable<string>) => Promise<void>;

export function packedObservation(
  shopper: Shopper,
  session: Pick<PackedSession, 'script' | 'turns'>,
): PackedSession['observation'] {
  const {
    script: _script,
    readerVersion: _version,
    ...observation
  } = shopper.reread(session.script, session.turns);
  return observation;
}

function catalogCsv({ items }: Catalog): string {
  const extra = [...new Set(items.flatMap(({ attributes }) => Object.keys(attributes)))];
  const fields = ['id', 'name', 'kind', 'city', 'price', 'rating', 'brand', 'share'] as const;
  const rows = items.map((item) => [
    ...fields.map((field) => item[field]),
    item.aliases.join('|'),
    ...extra.map((header) => (Object.hasOwn(item.attributes, header) ? item.attributes[header] : null)),
  ]);
  return BYTE_ORDER_MARK + csvLines([[...fields, 'aliases', ...extra], ...rows]);
}

async function saveRun(
  store: Store,
  run: AnalysedRun,
  kept: ReadonlySet<string>,
  folder: RunFolder,
  save: SaveFile,
): Promise<void> {
  const { runId, cutoff, readerVersion } = run;
  const design = designFor(run.design, kept);
  await save(PACK_FILES.plan(folder), prettyJson(planFor(await storedPlanText(store, runId), kept)));
  await save(PACK_FILES.analysis(folder), prettyJson({ runId, cutoff, readerVersion, design }));
  const shopper = await createShopper(design);
  for (const { id: vendor } of design.vendors) {
    const index: string[] = [];
    const lines = async function* (): AsyncIterable<string> {
      for await (const session of streamSessions(store, { runId, cutoff, vendor })) {
        const { turns, status, script } = session;
        const observation =
          status === 'completed' ? packedObservation(shopper, { script: Script.parse(script), turns }) : null;
        const line = jsonLine({ ...session, observation });
        index.push(`${sha256(line)}  ${session.sessionId}\n`);
        yield `${line}\n`;
      }
    };
    await save(PACK_FILES.transcripts(folder, vendor), lines());
    await save(PACK_FILES.index(folder, vendor), index.join(''));
  }
}

/** Saves everything in a pack but its manifest, under the parameters of the run's latest analysis. */
export async function saveContents(
  store: Store,
  runId: string,
  vendorId: string | null,
  save: SaveFile,
): Promise<Findings> {
  const prepared = await prepareAnalysis(store, runId, await latestOptions(store, runId));
  const { run, baseline } = prepared;
  const everyone = [run, baseline].flatMap((one) => one?.design.vendors.map(({ id }) => id) ?? []);
  const kept = vendorId === null ? new Set(everyone) : familyIds(run.design, vendorId);
  const whole = await computeFindings(store, prepared);
  await storeAnalysis(store, { findings: whole, design: run.design });

  const findings = vendorId === null ? whole : findingsFor(whole, kept);
  const figures =
    vendorId === null
      ? null
      : await withScope(store, { run }, async (scope) => peerFiguresOf(scope, await checkValidity(scope)));
  const peers = figures && peersFor(run.design, kept, figures);
  await save(PACK_FILES.readme, packReadme(findings, peers));
  await save(PACK_FILES.findings, prettyJson(findings));
  await save(PACK_FILES.catalog, catalogCsv(run.design.catalog));
  await save(
    PACK_FILES.labels,
    prettyJson((await loadLabels(store, runId)).filter(({ vendor }) => kept.has(vendor))),
  );
  if (peers) await save(PACK_FILES.peers, prettyJson(peers));
  await saveRun(store, run, kept, '', save);
  if (baseline) await saveRun(store, baseline, kept, 'baseline/', save);
  return findings;
}
