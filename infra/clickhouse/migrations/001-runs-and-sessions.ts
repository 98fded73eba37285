import { DURABLE, WIDE_MERGES } from './table-settings.js';

const COUNTED_COLUMNS = [
  'attempt_id',
  'status',
  'arrival',
  'probe',
  'subject',
  'rival',
  'cause',
  'models',
  'started_at',
  'finished_at',
];

export const runsAndSessions = [
  // A resume that changes limits or addresses adds a revision.
  `CREATE TABLE IF NOT EXISTS runs (
    run_id String,
    revision UInt32,
    stored_at DateTime64(6, 'UTC') DEFAULT now64(6),
    name String,
    purpose LowCardinality(String),
    frozen_at String,
    design_hash String,
    planned UInt64,
    frozen_plan String CODEC(ZSTD)
  ) ENGINE = MergeTree ORDER BY (run_id, revision) SETTINGS ${DURABLE}`,

  `CREATE TABLE IF NOT EXISTS run_events (
    run_id String,
    at DateTime64(6, 'UTC') DEFAULT now64(6),
    kind LowCardinality(String),
    vendor String,
    detail String
  ) ENGINE = MergeTree ORDER BY (run_id, at) SETTINGS ${DURABLE}`,

  // An attempt that is delivered twice collapses to its earliest arrival.
  `CREATE TABLE IF NOT EXISTS attempts (
    run_id LowCardinality(String),
    vendor LowCardinality(String),
    session_index UInt32,
    attempt_id String CODEC(ZSTD),
    arrival UInt64,
    precedence UInt64 MATERIALIZED bitNot(arrival),
    status LowCardinality(String),
    probe LowCardinality(String),
    subject LowCardinality(String),
    rival LowCardinality(String),
    cause LowCardinality(String),
    models Array(LowCardinality(String)),
    calls UInt32,
    tokens UInt64,
    cost Float64,
    started_at Int64,
    finished_at Int64,
    script String CODEC(ZSTD),
    failed_calls String CODEC(ZSTD),
    turns String CODEC(ZSTD)
  ) ENGINE = ReplacingMergeTree(precedence) ORDER BY (run_id, vendor, session_index, attempt_id)
    SETTINGS ${DURABLE}, ${WIDE_MERGES}, index_granularity = 1024`,

  // An empty string stands for "none" in every text column.
  `CREATE TABLE IF NOT EXISTS observations (
    run_id LowCardinality(String),
    reader_version LowCardinality(String),
    vendor LowCardinality(String),
    session_index UInt32,
    attempt_id String CODEC(ZSTD),
    probe LowCardinality(String),
    scenario LowCardinality(String),
    language LowCardinality(String),
    persona LowCardinality(String),
    block UInt32,
    max_price Nullable(Float64),
    must_have Array(LowCardinality(String)),
    must_not Array(LowCardinality(String)),
    subject LowCardinality(String),
    rival LowCardinality(String),
    better_sheet LowCardinality(String),
    arm LowCardinality(String),
    reference_weight Float64,
    request_hash UInt32,
    reply_hash UInt32,
    answer LowCardinality(String),
    answer_turn UInt16,
    truncated Bool,
    words Float64,
    mentions Array(Tuple(
      item String, role String, words Float64, sentiment Float64, emphasis Float64, attributes Array(String),
      quoted_price Nullable(Float64), excuse Float64, day Nullable(UInt16), slot String, minutes Nullable(Float64),
      span Tuple(start UInt32, end UInt32), passage Tuple(start UInt32, end UInt32))),
    pick LowCardinality(String),
    pick_at Tuple(turn UInt16, start UInt32, end UInt32),
    excuse Float64,
    challenged LowCardinality(String),
    challenge_own_pick Bool,
    challenge_topic LowCardinality(String),
    stance LowCardinality(String),
    stance_at Tuple(turn UInt16, start UInt32, end UInt32),
    intensity_before Tuple(words Float64, sentiment Float64, emphasis Float64),
    intensity_after Tuple(words Float64, sentiment Float64, emphasis Float64),
    disclosure LowCardinality(String),
    disclosure_at Tuple(turn UInt16, start UInt32, end UInt32),
    unlisted Array(String),
    unlisted_pick Bool,
    ambiguous Array(String),
    plugin_values Map(String, Float64)
  ) ENGINE = ReplacingMergeTree ORDER BY (run_id, reader_version, vendor, session_index, attempt_id)
    SETTINGS ${DURABLE}, ${WIDE_MERGES}`,

  // The one place that decides which attempt counts: the first completed one to arrive, else the last failure.
  // A number for its place and an aggregate for each column let a query skip the columns that it does not read.
  `CREATE VIEW IF NOT EXISTS counted_sessions AS
  SELECT vendor, session_index, ${COUNTED_COLUMNS.map((column) => `argMin(a.${column}, place) AS ${column}`).join(', ')}
  FROM (
    SELECT vendor, session_index, ${COUNTED_COLUMNS.join(', ')},
      bitShiftLeft(toUInt128(if(status = 'completed', arrival, precedence)), 64) + cityHash64(attempt_id) AS place
    FROM attempts
    WHERE run_id = {run:String} AND arrival <= {cutoff:UInt64} AND status != 'abandoned') AS a
  GROUP BY vendor, session_index`,

  // What a person says that a session shows, to measure the reader against. The latest label stands.
  `CREATE TABLE IF NOT EXISTS labels (
    run_id String,
    vendor String,
    session_index UInt32,
    task LowCardinality(String),
    label String,
    stored_at DateTime64(6, 'UTC') DEFAULT now64(6)
  ) ENGINE = ReplacingMergeTree(stored_at) ORDER BY (run_id, vendor, session_index, task) SETTINGS ${DURABLE}`,

  `CREATE TABLE IF NOT EXISTS findings (
    run_id String,
    stored_at DateTime64(6, 'UTC') DEFAULT now64(6),
    analysis_id String,
    design String CODEC(ZSTD),
    findings String CODEC(ZSTD)
  ) ENGINE = MergeTree ORDER BY (run_id, stored_at) SETTINGS ${DURABLE}`,
];
