import { DURABLE } from './table-settings.js';

export const tracesAndReleases = [
  // One imported request or span, already scrubbed. Importing it again replaces it.
  `CREATE TABLE IF NOT EXISTS trace_parts (
    trace_id String,
    part_id String,
    parent_id String,
    session_id String,
    started_at Float64,
    ended_at Float64,
    position UInt64,
    request String CODEC(ZSTD),
    intent String,
    reply String CODEC(ZSTD),
    steps String CODEC(ZSTD),
    INDEX by_session session_id TYPE bloom_filter GRANULARITY 1
  ) ENGINE = ReplacingMergeTree ORDER BY (trace_id, part_id) SETTINGS ${DURABLE}, index_granularity = 1024`,

  `CREATE TABLE IF NOT EXISTS release_records (
    gate_id String,
    stored_at DateTime64(6, 'UTC') DEFAULT now64(6),
    record String CODEC(ZSTD)
  ) ENGINE = MergeTree ORDER BY (gate_id, stored_at) SETTINGS ${DURABLE}`,
];
