import { z } from 'zod';
import type { AnalysedRun } from '../../audit/analysis/scope.js';
import { AuditDesign } from '../../audit/domain/design.js';
import { auditDate, FrozenPlan } from '../../audit/domain/frozen-plan.js';
import { sha256 } from '../../audit/domain/hash.js';
import { parseJson } from '../../audit/domain/json.js';
import type { Store } from '../../audit/domain/store.js';
import { ATTEMPT_FORMAT, sessionId } from '../../audit/domain/transcript.js';
import { checkPlanHashes } from '../../audit/pack/check-plan.js';
import { createSessionCheck } from '../../audit/pack/check-sessions.js';
import {
  PACK_FILES,
  PackedAnalysis,
  PackedSession,
  type RunFolder,
  type Verification,
} from '../../audit/pack/format.js';
import { type ArrivedAttempt, storeAttempts } from '../../audit/records/attempts.js';
import type { FrozenAudit } from '../../audit/records/runs.js';
import type { PackFolder } from './pack-folder.js';

const BATCH_SESSIONS = 2000;

function asAttempt({ runId, readerVersion }: AnalysedRun, session: PackedSession): ArrivedAttempt {
  const { arrival, observation, script } = session;
  return {
    arrival,
    attempt: {
      ...session,
      formatVersion: ATTEMPT_FORMAT,
      runId,
      spend: { calls: 0, tokens: 0, cost: 0 },
      observation: observation && { ...observation, script, readerVersion },
    },
  };
}

/** A vendor's sessions, each held against the index. It reports those that are changed, added or missing. */
async function* indexedSessions(
  pack: PackFolder,
  folder: RunFolder,
  vendor: string,
  problems: string[],
): AsyncIterable<PackedSession> {
  const file = PACK_FILES.transcripts(folder, vendor);
  const expected = new Map<string, string>();
  for await (const line of pack.lines(PACK_FILES.index(folder, vendor)))
    expected.set(line.slice(66), line.slice(0, 64));
  let number = 0;
  for await (const line of pack.lines(file)) {
    const place = `${file}, line ${++number}`;
    const session = PackedSession.safeParse(parseJson(line)).data;
    if (
      session === undefined ||
      session.sessionId !== sessionId(vendor, session.sessionIndex) ||
      session.vendor !== vendor
    ) {
      problems.push(`${place}: this is not a transcript of ${vendor}.`);
    } else if (!expected.has(session.sessionId)) {
      problems.push(`Transcript ${session.sessionId} was added (${place}).`);
    } else {
      if (expected.get(session.sessionId) !== sha256(line))
        problems.push(`Transcript ${session.sessionId} was changed (${place}).`);
      expected.delete(session.sessionId);
      yield session;
    }
  }
  for (const id of expected.keys()) problems.push(`Transcript ${id} is missing from ${file}.`);
}

/** Checks one run of a pack, and loads it into the store. */
export async function restoreRun(
  store: Store,
  pack: PackFolder,
  folder: RunFolder,
  result: Verification,
): Promise<{ plan: FrozenAudit; run: AnalysedRun }> {
  const planFile = PACK_FILES.plan(folder);
  const plan = await pack.json(planFile, FrozenPlan.extend({ design: AuditDesign }));
  result.problems.push(...checkPlanHashes(await pack.json(planFile, z.custom<FrozenPlan>()), planFile));
  const run = { ...(await pack.json(PACK_FILES.analysis(folder), PackedAnalysis)), date: auditDate(plan) };
  const check = await createSessionCheck(plan, run);
  const batch: ArrivedAttempt[] = [];
  for (const { id } of run.design.vendors) {
    for await (const session of indexedSessions(pack, folder, id, result.problems)) {
      result.transcripts++;
      result.problems.push(...check.problemsIn(session));
      if (batch.push(asAttempt(run, session)) === BATCH_SESSIONS) await storeAttempts(store, batch.splice(0));
    }
  }
  await storeAttempts(store, batch);
  const { recomputed, attested } = check.summary();
  result.recomputed.push(...recomputed);
  result.attested.push(...attested);
  return { plan, run };
}
