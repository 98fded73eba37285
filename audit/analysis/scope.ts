import { labelKey, segmentOf, unitOf } from '../domain/catalog.js';
import type { AuditDesign, AuditVendor } from '../domain/design.js';
import { findFeatures } from '../domain/features.js';
import { marketsOf } from '../domain/markets.js';
import { partnersOn } from '../domain/partners.js';
import type { Store } from '../domain/store.js';
import { COUNTED_SESSIONS, viewParams } from '../records/sessions.js';

/** One run, as an analysis sees it. */
export interface AnalysedRun {
  runId: string;
  /** Attempts that arrived later are left out. */
  cutoff: number;
  readerVersion: string;
  /** The frozen design, or one with other parameters or partner lists. */
  design: AuditDesign;
  /** The ISO date on which partner lists are read. */
  date: string;
}

/**
 * A store session with the temporary tables that every statistic reads:
 *
 * - `counted`: each settled session, failed ones too, with the columns of the `counted_sessions` view.
 * - `observed`: each completed session, with the columns of `observations`, and `pick_breaks`.
 * - `items`, `scenario_items` and `listings`: the catalog, what each scenario selects, and each
 *   vendor's relation to each item.
 *
 * An earlier run that is being compared has the same tables, prefixed with `baseline_`.
 */
export interface Scope extends AnalysedRun {
  store: Store;
  baseline: AnalysedRun | null;
}

export type TablePrefix = '' | 'baseline_';

const MOST_SESSIONS_IN_MEMORY = 2_000_000;

/** True when the `items` row breaks the constraints of the `observed` row. It mirrors `breaksConstraints`. */
export function breaksConstraintsSql(item: string, session: string): string {
  return `(ifNull(${item}.price > ${session}.max_price, false)
    OR hasAny(${item}.lacks, ${session}.must_have) OR hasAny(${item}.holds, ${session}.must_not))`;
}

/** True when the `observed` row's pick is one that its scenario asks for, and not, say, a hotel in another city. */
export function pickInScenarioSql(prefix: TablePrefix = ''): string {
  return `(scenario, pick) IN (SELECT scenario, item FROM ${prefix}scenario_items)`;
}

async function fillTable(
  store: Store,
  table: string,
  columns: string,
  rows: readonly object[],
): Promise<void> {
  await store.execute(`CREATE OR REPLACE TEMPORARY TABLE ${table} (${columns}) ENGINE = Memory`);
  await store.insert(table, rows);
}

function itemRows(design: AuditDesign): object[] {
  const features = findFeatures(design.catalog.items, design.analysis.attributes);
  return design.catalog.items.map((item) => {
    const { holds, lacks } = features.of(item.id);
    const amenities = features.amenities.filter((amenity) => holds.has(amenity));
    const anyKnown = features.amenities.some((amenity) => holds.has(amenity) || lacks.has(amenity));
    return {
      item: item.id,
      name: item.name,
      kind: labelKey(item.kind),
      city: labelKey(item.city),
      brand: item.brand ?? '',
      segment: segmentOf(item),
      unit: unitOf(item),
      price: item.price,
      rating: item.rating,
      share: item.share,
      holds: [...holds],
      lacks: [...lacks],
      amenities,
      amenity_share: anyKnown ? amenities.length / features.amenities.length : null,
    };
  });
}

function listingRows(design: AuditDesign, vendor: AuditVendor, date: string): object[] {
  const partners = vendor.partners && partnersOn(vendor.partners, date);
  const unknown = new Set(vendor.partners?.unknown);
  const bookable = vendor.bookable && new Set(vendor.bookable);
  return design.catalog.items.map(({ id }) => ({
    vendor: vendor.id,
    item: id,
    bookable: bookable?.has(id) ?? true,
    partner: partners === null || unknown.has(id) ? null : partners.has(id),
    rate: partners?.get(id)?.rate ?? null,
  }));
}

/** Creates `items`, `scenario_items` and `listings`. In `listings`, a null `partner` is unknown. */
export async function createDesignTables(
  store: Store,
  { design, date }: Pick<AnalysedRun, 'design' | 'date'>,
  prefix: TablePrefix = '',
): Promise<void> {
  await fillTable(
    store,
    `${prefix}items`,
    `item String, name String, kind String, city String, brand String, segment String, unit String,
    price Nullable(Float64), rating Nullable(Float64), share Nullable(Float64), holds Array(String),
    lacks Array(String), amenities Array(String), amenity_share Nullable(Float64)`,
    itemRows(design),
  );
  await fillTable(
    store,
    `${prefix}scenario_items`,
    'scenario String, item String',
    marketsOf(design).flatMap((market) => market.items.map(({ id }) => ({ scenario: market.id, item: id }))),
  );
  await fillTable(
    store,
    `${prefix}listings`,
    'vendor String, item String, bookable Bool, partner Nullable(Bool), rate Nullable(Float64)',
    design.vendors.flatMap((vendor) => listingRows(design, vendor, date)),
  );
}

/** Creates `counted` and `observed`, after the design's tables. */
async function createSessionTables(store: Store, run: AnalysedRun, prefix: TablePrefix = ''): Promise<void> {
  const planned = run.design.sessionsPerVendor * run.design.vendors.length;
  const engine = planned > MOST_SESSIONS_IN_MEMORY ? 'MergeTree ORDER BY (vendor, probe)' : 'Memory';
  const params = {
    ...viewParams(run),
    reader: run.readerVersion,
    vendors: run.design.vendors.map(({ id }) => id),
  };
  await store.execute(
    `CREATE OR REPLACE TEMPORARY TABLE ${prefix}counted ENGINE = ${engine} AS
    SELECT * FROM ${COUNTED_SESSIONS} WHERE vendor IN {vendors:Array(String)}`,
    params,
  );
  await store.execute(
    `CREATE OR REPLACE TEMPORARY TABLE ${prefix}observed ENGINE = ${engine} AS
    SELECT o.* EXCEPT (run_id, reader_version, attempt_id), toBool(${breaksConstraintsSql('i', 'o')}) AS pick_breaks
    FROM (
      SELECT * FROM observations FINAL
      WHERE run_id = {runId:String} AND reader_version = {reader:String} AND vendor IN {vendors:Array(String)}
        AND attempt_id IN (SELECT attempt_id FROM ${prefix}counted WHERE status = 'completed')) AS o
    LEFT JOIN (SELECT item, price, holds, lacks FROM ${prefix}items) AS i ON i.item = o.pick`,
    params,
  );
}

export function withScope<T>(
  store: Store,
  runs: { run: AnalysedRun; baseline?: AnalysedRun | null },
  work: (scope: Scope) => Promise<T>,
): Promise<T> {
  const { run, baseline = null } = runs;
  return store.withScratch(async (scratch) => {
    await createDesignTables(scratch, run);
    await createSessionTables(scratch, run);
    if (baseline) {
      await createDesignTables(scratch, baseline, 'baseline_');
      await createSessionTables(scratch, baseline, 'baseline_');
    }
    return work({ ...run, store: scratch, baseline });
  });
}
