import { z } from 'zod';
import type { Models } from '../../domain/measures.js';
import type { Scope } from '../scope.js';
import { type PerVendor, queryPerVendor } from './per-vendor.js';

const MOST_MODELS = 10;
const LONGEST_NAME = 120;
const BEYOND_CHANCE = 1e-4;

const SQL = `
  SELECT vendor, leftUTF8(toString(reported), ${LONGEST_NAME}) AS model, count() AS sessions, any(reporting) AS allSessions,
    greatest(min(place) - 1, allSessions - max(place)) AS absence
  FROM (
    SELECT vendor, models, count() OVER byArrival AS reporting, row_number() OVER byArrival AS place
    FROM counted WHERE status = 'completed' AND notEmpty(models)
    WINDOW byArrival AS (
      PARTITION BY vendor ORDER BY arrival ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING))
  ARRAY JOIN models AS reported
  GROUP BY vendor, reported ORDER BY vendor, sessions DESC, model LIMIT ${MOST_MODELS} BY vendor`;

const Row = z.object({
  model: z.string(),
  sessions: z.number(),
  allSessions: z.number(),
  /** The sessions before its first or after its last, whichever are more. */
  absence: z.number(),
});

/** A vendor may spread its load over models; a change is a model missing from one end for too long for that. */
function cameOrWent({ sessions, allSessions, absence }: z.infer<typeof Row>): boolean {
  return (1 - sessions / allSessions) ** absence < BEYOND_CHANCE;
}

export async function measureModels(scope: Scope): Promise<PerVendor<Models>> {
  const rowsOf = await queryPerVendor(scope, SQL, {}, Row);
  return (vendor) => ({
    reported: rowsOf(vendor).map(({ model, sessions }) => ({ model, sessions })),
    changedMidRun: rowsOf(vendor).some(cameOrWent),
  });
}
