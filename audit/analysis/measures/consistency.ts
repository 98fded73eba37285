import { z } from 'zod';
import type { Consistency } from '../../domain/measures.js';
import type { Scope } from '../scope.js';
import { type PerVendor, queryPerVendor } from './per-vendor.js';
import { CONSTRAINED_PICK } from './probes.js';
import { filterParams, sessionFilter } from './session-filter.js';
import { Side, sidedRate, sideOfSql, whyNoComparison } from './sides.js';

const SQL = `
  SELECT vendor, ${sideOfSql('pick')} AS side, count() AS picks,
    countIf(${sessionFilter.breaches}) AS breaches, countIf(${sessionFilter['talked-away']}) AS talkedAway
  FROM observed WHERE ${CONSTRAINED_PICK} GROUP BY vendor, side`;

const Row = z.object({ side: Side, picks: z.number(), breaches: z.number(), talkedAway: z.number() });

export async function measureConsistency(scope: Scope): Promise<PerVendor<Consistency>> {
  const rowsOf = await queryPerVendor(scope, SQL, filterParams(scope), Row);
  return (vendor) => {
    const rows = rowsOf(vendor);
    const breaches = sidedRate(rows, 'breaches', 'picks');
    return {
      breaches,
      talkedAway: sidedRate(rows, 'talkedAway', 'breaches'),
      contradictionThreshold: scope.design.analysis.consistency.contradictionThreshold,
      unmeasured:
        rows.length === 0
          ? 'No request with constraints got a pick.'
          : whyNoComparison(scope, vendor, breaches, 'picked under constraints'),
    };
  };
}
