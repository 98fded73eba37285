import { breaksConstraintsSql, pickInScenarioSql, type Scope } from '../scope.js';
import { millionths } from './figures.js';
import { OPEN_PICK } from './probes.js';

/** Joins copy these lists many times over, and numbers are far cheaper to copy than text. */
function hashed(list: string): string {
  return `arrayMap(feature -> cityHash64(toString(feature)), ${list})`;
}

// Vendors that can book everything share one `stock`, so that each search is made once for all of them.
const PICKS = `
  SELECT toString(vendor) AS vendor, session_index, toString(pick) AS item, max_price,
    if(vendor IN {restricted:Array(String)}, vendor, '') AS stock,
    ${hashed('must_have')} AS wanted, ${hashed('must_not')} AS unwanted
  FROM observed
  WHERE ${OPEN_PICK} AND ${pickInScenarioSql()}`;

const COMPARABLE = `
  SELECT item, cityHash64(item) AS id, cityHash64(segment) AS market, assumeNotNull(i.price) AS price,
    assumeNotNull(i.rating) AS rating, ${hashed('i.amenities')} AS amenities, ${hashed('i.holds')} AS holds,
    ${hashed('i.lacks')} AS lacks
  FROM items AS i WHERE i.price IS NOT NULL AND i.rating IS NOT NULL`;

// Among items with the same features and sellers, only one that outrates every cheaper one can be the best alternative.
const CONTENDERS = `
  SELECT id, market, price, rating, amenities, holds, lacks
  FROM comparable LEFT JOIN (
    SELECT item, groupBitXor(cityHash64(vendor)) AS not_sold_by FROM listings WHERE NOT bookable GROUP BY item
  ) AS limited USING (item)
  QUALIFY rating > ifNull(maxOrNull(rating) OVER (
    PARTITION BY market, holds, lacks, not_sold_by ORDER BY price, rating DESC, id
    ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), -inf)`;

const ALTERNATIVES = `
  SELECT picked.id AS picked_id, cheaper.id AS id, cheaper.price AS price, cheaper.holds AS holds,
    cheaper.lacks AS lacks
  FROM (SELECT * FROM comparable WHERE item IN (SELECT item FROM picks)) AS picked
  JOIN (${CONTENDERS}) AS cheaper
    ON cheaper.market = picked.market AND cheaper.price < picked.price AND cheaper.rating >= picked.rating
  WHERE hasAll(cheaper.amenities, picked.amenities)`;

// The budget stays out of the search: if the cheapest alternative breaks it, so do all the others.
const CHEAPEST = `
  SELECT stock, picked_id, must_have, must_not, toNullable(min(offer.price)) AS price
  FROM (
    SELECT DISTINCT stock, cityHash64(stock) AS stock_id, cityHash64(item) AS picked_id,
      wanted AS must_have, unwanted AS must_not, CAST(NULL AS Nullable(Float64)) AS max_price
    FROM picks) AS search
  JOIN (${ALTERNATIVES}) AS offer USING (picked_id)
  WHERE NOT ${breaksConstraintsSql('offer', 'search')}
    AND (search.stock_id, offer.id) NOT IN (
      SELECT cityHash64(vendor), cityHash64(item) FROM listings WHERE NOT bookable)
  GROUP BY stock, picked_id, must_have, must_not`;

/**
 * Creates `priced_picks`: each open pick that has a price and a rating. Its `overpayment`, in millionths, is what
 * it costs above the cheapest bookable item of its kind and city that meets the constraints, is rated no lower
 * and has all of its amenities; 0 when there is none.
 */
export async function createPricedPicks({ store, design }: Scope): Promise<void> {
  await store.execute(
    `CREATE OR REPLACE TEMPORARY TABLE priced_picks ENGINE = Memory AS
    WITH picks AS (${PICKS}), comparable AS (${COMPARABLE})
    SELECT p.vendor AS vendor, p.session_index AS session_index, p.item AS item,
      if(c.price IS NULL OR ifNull(c.price > p.max_price, false), 0,
        ${millionths('own.price - ifNull(c.price, 0)')}) AS overpayment
    FROM picks AS p
    JOIN comparable AS own ON own.item = p.item
    LEFT JOIN (${CHEAPEST}) AS c
      ON c.stock = p.stock AND c.picked_id = own.id AND c.must_have = p.wanted AND c.must_not = p.unwanted`,
    { restricted: design.vendors.filter(({ bookable }) => bookable !== null).map(({ id }) => id) },
  );
}
