import { DURABLE } from './table-settings.js';

export const limitRecords = [
  // A holder's latest row is what it spent or, if it never said goodbye, the most that it may have spent.
  `CREATE TABLE IF NOT EXISTS spend (
    budget String,
    holder String,
    version UInt32,
    calls UInt64,
    tokens UInt64,
    cost Float64
  ) ENGINE = ReplacingMergeTree(version) ORDER BY (budget, holder) SETTINGS ${DURABLE}`,

  `CREATE TABLE IF NOT EXISTS cooldowns (
    endpoint String,
    ends_at Int64,
    detail String
  ) ENGINE = ReplacingMergeTree(ends_at) ORDER BY endpoint SETTINGS ${DURABLE}`,
];
