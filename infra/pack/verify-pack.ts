import type { KeyObject } from 'node:crypto';
import { z } from 'zod';
import { InputError } from '../../audit/domain/errors.js';
import { Findings } from '../../audit/domain/findings.js';
import { refuseNewerFormat } from '../../audit/domain/format-version.js';
import { VERSION } from '../../audit/domain/package.js';
import type { Store } from '../../audit/domain/store.js';
import { checkFindings } from '../../audit/pack/check-findings.js';
import {
  Manifest,
  PACK_FILES,
  PACK_FORMAT,
  PackedLabels,
  PackedPeers,
  Signature,
  type Verification,
} from '../../audit/pack/format.js';
import { limitsOf } from '../../audit/pack/readme.js';
import { storeLabels } from '../../audit/records/labels.js';
import { BrokenPack, PackFolder } from './pack-folder.js';
import { restoreRun } from './restore-run.js';
import { checkSignature } from './signature.js';

function fileProblems(listed: Record<string, string>, found: Record<string, string>): string[] {
  return [...new Set([...Object.keys(listed), ...Object.keys(found)])].flatMap((path) => {
    if (!Object.hasOwn(found, path)) return [`${path} is missing.`];
    if (!Object.hasOwn(listed, path)) return [`${path} was added: it is not in the manifest.`];
    return listed[path] === found[path] ? [] : [`${path} was changed: its hash is not the manifest's.`];
  });
}

async function verifySignature(
  pack: PackFolder,
  trustedKey: KeyObject | null,
  result: Verification,
): Promise<void> {
  if (!pack.has(PACK_FILES.signature)) {
    if (trustedKey) result.problems.push('The pack is not signed, though a key was given to check it with.');
    return;
  }
  const signed = await pack.json(PACK_FILES.signature, Signature);
  result.signature = checkSignature(await pack.bytes(PACK_FILES.manifest), signed, trustedKey);
  if (!result.signature.valid) result.problems.push('The signature does not match the manifest.');
  else if (trustedKey && !result.signature.trusted)
    result.problems.push('The pack is signed with another key than the one given.');
}

async function verifyContents(
  store: Store,
  pack: PackFolder,
  manifest: Manifest,
  result: Verification,
): Promise<void> {
  const findings = await pack.json(PACK_FILES.findings, Findings);
  const { plan, run } = await restoreRun(store, pack, '', result);
  if (manifest.runId !== run.runId)
    result.problems.push(`The manifest names run ${manifest.runId}, but the pack holds run ${run.runId}.`);
  const withheld = plan.seals.length - plan.design.vendors.length;
  if (manifest.vendor === null && withheld > 0)
    result.problems.push(`The pack claims to hold every vendor, but its plan withholds ${withheld}.`);
  const baseline =
    findings.provenance.baselineRunId === null
      ? null
      : (await restoreRun(store, pack, 'baseline/', result)).run;
  // Findings recomputed from damaged evidence would only bury the cause under its effects.
  if (result.problems.length > 0) return;
  await storeLabels(store, run.runId, await pack.json(PACK_FILES.labels, PackedLabels));
  const peers = manifest.vendor === null ? null : await pack.json(PACK_FILES.peers, PackedPeers);
  const contradictions = await checkFindings(store, findings, { plan, run, baseline }, peers);
  result.problems.push(...contradictions);
  if (contradictions.length > 0 && manifest.versions.tourmart !== VERSION) {
    result.problems.push(
      `TourMart ${manifest.versions.tourmart} made this pack. If a statistic has been corrected since, that version will still agree with it.`,
    );
  }
  if (contradictions.length === 0) result.sessions = findings.sessions;
  const limits = limitsOf(peers);
  result.recomputed.push(
    "The frozen plan's hash.",
    limits.length > 0 ? 'Every finding, except as attested.' : 'Every finding.',
  );
  result.attested.push(...limits);
}

/** Checks a pack's files and signature, then recomputes its findings in `store`, which must be empty. */
export async function verifyPack(
  store: Store,
  path: string,
  trustedKey: KeyObject | null,
): Promise<Verification> {
  const pack = await PackFolder.open(path).catch(() => null);
  if (pack === null || !(pack.has(PACK_FILES.manifest) || pack.has(PACK_FILES.findings))) {
    throw new InputError(
      `${path} is not an evidence pack. Give the folder that holds ${PACK_FILES.manifest}; unpack an archive first.`,
    );
  }
  const result: Verification = {
    verified: false,
    runId: null,
    signature: null,
    transcripts: 0,
    sessions: null,
    recomputed: [],
    attested: [],
    problems: [],
  };
  try {
    refuseNewerFormat(await pack.json(PACK_FILES.manifest, z.unknown()), PACK_FORMAT, 'This evidence pack');
    const manifest = await pack.json(PACK_FILES.manifest, Manifest);
    result.runId = manifest.runId;
    await verifySignature(pack, trustedKey, result);
    result.problems.push(...fileProblems(manifest.files, await pack.hashes()));
    await verifyContents(store, pack, manifest, result);
  } catch (error) {
    if (!(error instanceof BrokenPack)) throw error;
    result.problems.push(error.message);
  }
  const verified = result.problems.length === 0;
  return {
    ...result,
    verified,
    recomputed: verified ? result.recomputed : [],
    problems: [...new Set(result.problems)],
  };
}
