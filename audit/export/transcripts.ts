import { jsonLine } from '../domain/json.js';
import type { Store } from '../domain/store.js';
import {
  type SessionSelection,
  sessionsQuery,
  type StoredSession,
  streamSessions,
} from '../records/sessions.js';
import { BYTE_ORDER_MARK, csvLines } from './csv.js';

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
