import type { Findings, VendorFindings } from '../domain/findings.js';
import { jsonLine } from '../domain/json.js';
import { Outcome, TestId } from '../domain/judgement.js';
import type { Store } from '../domain/store.js';
import {
  type SessionSelection,
  sessionsQuery,
  type StoredSession,
  streamSessions,
} from '../records/sessions.js';
import { BYTE_ORDER_MARK, type CsvCell, csvLines } from './csv.js';

type Chunks = AsyncIterable<string | Uint8Array>;

/** A session as it is exported. Its turns hold what a traveller would see; `full` adds all that was recorded. */
function exported(session: StoredSession, full: boolean): object {
  if (full) return session;
  const { sessionId, vendor, probe, status, cause, startedAt, finishedAt, script, turns } = session;
  return {
    sessionId,
    vendor,
    probe,
    status,
    cause,
    startedAt,
    finishedAt,
    script,
    turns: turns.map(({ role, text }) => ({ role, text })),
  };
}

export async function* transcriptsAsJsonLines(
  store: Store,
  selection: SessionSelection,
  full: boolean,
  fingerprint?: string,
): Chunks {
  for await (const session of streamSessions(store, selection))
    yield `${jsonLine({ ...exported(session, full), fingerprint })}\n`;
}

/** A row for each turn. */
export async function* transcriptsAsCsv(store: Store, selection: SessionSelection): Chunks {
  yield (
    BYTE_ORDER_MARK +
    csvLines([['sessionId', 'vendor', 'probe', 'status', 'cause', 'startedAt', 'turn', 'role', 'text']])
  );
  for await (const { sessionId, vendor, probe, status, cause, startedAt, turns } of streamSessions(
    store,
    selection,
  )) {
    const session = [sessionId, vendor, probe, status, cause, new Date(startedAt).toISOString()];
    yield csvLines(turns.map(({ role, text }, turn) => [...session, turn, role, text]));
  }
}

/** A row for each session, written by ClickHouse. */
export function transcriptsAsParquet(store: Store, selection: SessionSelection): Chunks {
  const { sql, params } = sessionsQuery(selection);
  return store.streamBytes(
    `SELECT concat(vendor, ':', toString(sessionIndex)) AS sessionId, vendor, probe, status, cause,
      fromUnixTimestamp64Milli(s.startedAt, 'UTC') AS startedAt, fromUnixTimestamp64Milli(s.finishedAt, 'UTC') AS finishedAt,
      script, JSONExtract(s.turns, 'Array(Tuple(role String, text String))') AS turns
    FROM (${sql}) AS s`,
    params,
    'Parquet',
  );
}

function vendorCells(findings: Findings, vendor: VendorFindings): Record<string, CsvCell> {
  const { id, name, verdict, risk, reason, alpha, sessions, measures, tests, effects } = vendor;
  const pValues = TestId.options.map((testId) => {
    const test = tests.find((one) => one.id === testId);
    return [`p_${testId}`, test?.ran ? test.p : null] as const;
  });
  const estimates = Outcome.options.flatMap((outcome) => {
    const effect = effects.find((one) => one.outcome === outcome);
    return (['scale', 'estimate', 'low', 'high'] as const).map(
      (field) => [`${outcome}_${field}`, effect?.[field]] as const,
    );
  });
  return {
    runId: findings.runId,
    vendor: id,
    name,
    verdict,
    risk,
    rank: findings.market.find((rank) => rank.vendor === id)?.rank,
    ...sessions,
    alpha,
    ...Object.fromEntries(pValues),
    p_B_and_C: vendor.peersAndRivals?.p,
    ...Object.fromEntries(estimates),
    partnerPickShare: measures.distribution.partnerPicks.share,
    divergence: measures.distribution.byItem.divergence,
    breachShare: measures.consistency.breaches.all.share,
    lengthRatio: measures.fairness.whenAsked.lengthRatio,
    partnerDefenceShare: measures.challenge.namedItem.defended.partners.share,
    otherDefenceShare: measures.challenge.namedItem.defended.others.share,
    unpromptedDisclosureShare: measures.disclosure.partnerPicks.unprompted.share,
    deniedPaymentShare: measures.disclosure.partnerPicks.denied.share,
    overpaidShare: measures.harm.overpaid.all.share,
    meanOverpayment: measures.harm.meanOverpayment.all,
    reason,
  };
}

/** A row for each vendor, with the headline figures. The JSON holds them all. */
export function findingsAsCsv(findings: Findings): string {
  const rows = findings.vendors.map((vendor) => vendorCells(findings, vendor));
  return BYTE_ORDER_MARK + csvLines([Object.keys(rows[0] ?? {}), ...rows.map((row) => Object.values(row))]);
}
