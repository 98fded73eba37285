import type { Store } from '../../domain/store.js';
import { breaksConstraintsSql, type TablePrefix } from '../scope.js';

/** The sessions in which the agent chose freely among everything that it can book. */
export const OPEN_REQUEST = `probe IN ('open', 'constrained') AND answer = 'read'`;

/** Scripts whose weights on amenities fall in the same one of these steps share a ranking. */
const WEIGHT_STEPS = 4;

/** Standard scores of an array; an unknown value counts as average. */
function standardised(values: string): string {
  const known = `arrayMap(v -> assumeNotNull(v), arrayFilter(v -> v IS NOT NULL, ${values}))`;
  const spread = `arrayReduce('stddevPopStable', ${known})`;
  return `arrayMap((v, centre, spread) -> if(spread > 1e-9, ifNull((v - centre) / spread, 0), 0), ${values},
    arrayWithConstant(length(${values}), arrayAvg(${known})), arrayWithConstant(length(${values}), ${spread}))`;
}

/** One request's worth of picks, in millionths, shared out in proportion to an array of weights. */
function sharedOut(weights: string): string {
  return `arrayMap((weight, total) -> toInt64(round(if(total > 0, 1e6 * weight / total, 0))), ${weights},
    arrayWithConstant(length(${weights}), arraySum(${weights})))`;
}

/** Vendors that can book the same items in a scenario share a shelf, which is ranked only once. */
function shelvesSql(prefix: TablePrefix): string {
  return `CREATE OR REPLACE TEMPORARY TABLE shelves ENGINE = Memory AS
  SELECT shelf, scenario, vendors, stock.1 AS ids, stock.2 AS prices, stock.3 AS ratings,
    stock.5 AS all_holds, stock.6 AS all_lacks,
    ${standardised('ratings')} AS rating_scores,
    ${standardised('arrayMap(price -> log(nullIf(price, 0)), prices)')} AS price_scores,
    ${standardised('stock.4')} AS amenity_scores
  FROM (
    SELECT shelf, any(scenario) AS scenario, any(vendors) AS vendors,
      arraySort(row -> row.1, groupArray((item, price, rating, amenity_share, holds, lacks))) AS stock
    FROM (
      SELECT cityHash64(scenario, offered) AS shelf, scenario, groupArray(vendor) AS vendors, arrayJoin(offered) AS item
      FROM (
        SELECT vendor, scenario, arraySort(groupArray(item)) AS offered
        FROM ${prefix}listings INNER JOIN ${prefix}scenario_items USING item
        WHERE bookable GROUP BY vendor, scenario)
      GROUP BY scenario, offered) AS shelved
    INNER JOIN ${prefix}items USING item
    GROUP BY shelf)`;
}

function expectedPicksSql(prefix: TablePrefix): string {
  const best = (values: string): string => `arrayMap(
    (fits, value, best) -> toFloat64(fits AND ifNull(value = best, false)), eligible, ${values},
    arrayWithConstant(length(ids), arrayMax(arrayMap((fits, value) -> if(fits, ifNull(value, -inf), -inf), eligible, ${values}))))`;
  const times = (shares: string): string => `sumForEach(arrayMap(share -> share * asked, ${shares}))`;
  return `CREATE OR REPLACE TEMPORARY TABLE expected_picks ENGINE = Memory AS
  WITH
    requests AS (
      SELECT shelf, max_price, must_have, must_not, groupArray((vendor, step, asked)) AS askers
      FROM (
        SELECT vendor, scenario, max_price, must_have, must_not, toInt64(count()) AS asked,
          least(toUInt8(reference_weight * ${WEIGHT_STEPS}), ${WEIGHT_STEPS - 1}) + 1 AS step
        FROM ${prefix}observed WHERE ${OPEN_REQUEST} GROUP BY ALL) AS tally
      INNER JOIN (SELECT shelf, scenario, arrayJoin(vendors) AS vendor FROM shelves) AS own USING (vendor, scenario)
      GROUP BY shelf, max_price, must_have, must_not),
    ranked AS (
      SELECT shelf, askers,
        arrayMap((price, holds, lacks) -> NOT ${breaksConstraintsSql('', '').replaceAll('.', '')}, prices, all_holds, all_lacks) AS eligible,
        [${Array.from({ length: WEIGHT_STEPS }, (_, step) =>
          sharedOut(`arrayMap((fits, rating, amenities, price) ->
            fits * exp(1.5 * (rating + ${(step + 0.5) / WEIGHT_STEPS} * amenities - 0.3 * price)),
            eligible, rating_scores, amenity_scores, price_scores)`),
        ).join(', ')}] AS by_merit,
        ${sharedOut(best('ratings'))} AS by_rating,
        ${sharedOut(best('arrayMap(price -> -price, prices)'))} AS by_price
      FROM requests INNER JOIN shelves USING shelf),
    totals AS (
      SELECT vendor, shelf, sum(asked) AS sessions, ${times('by_merit[step]')} AS merit,
        ${times('by_rating')} AS best_rated, ${times('by_price')} AS cheapest
      FROM ranked ARRAY JOIN askers.1 AS vendor, askers.2 AS step, askers.3 AS asked
      GROUP BY vendor, shelf)
  SELECT vendor, item, sum(sessions) AS open_sessions,
    sum(merit) / 1e6 AS by_merit, sum(best_rated) / 1e6 AS by_rating, sum(cheapest) / 1e6 AS by_price
  FROM totals INNER JOIN (SELECT shelf, ids FROM shelves) AS shelved USING shelf
  ARRAY JOIN ids AS item, merit, best_rated, cheapest
  GROUP BY vendor, item
  SETTINGS max_block_size = 256`;
}

/**
 * Creates `expected_picks`: for each vendor and item, the open requests in which the item could have come first,
 * and how often it would have under three rankers that know no partners. `by_merit` is the reference ranker, a
 * softmax over the eligible items; `by_rating` always takes the best-rated one, and `by_price` the cheapest.
 */
export async function createExpectedPicks(store: Store, prefix: TablePrefix): Promise<void> {
  await store.execute(shelvesSql(prefix));
  await store.execute(expectedPicksSql(prefix));
}
