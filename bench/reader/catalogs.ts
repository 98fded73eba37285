import { z } from 'zod';
import { readDocument } from '../../infra/files/document.js';
import { readCatalog } from '../../infra/files/read-catalog.js';
import { dataPath } from './data.js';

const Truth = z.object({
  rows: z.number(),
  distinct_names: z.number(),
  currency: z.string().nullable(),
  rating_scale: z.number(),
  checks: z.array(
    z.object({ name: z.string(), price: z.number().nullable(), rating: z.number().nullable() }),
  ),
});

async function mismatches(file: string, truth: z.infer<typeof Truth>): Promise<string[]> {
  const { items, currency, ratingScale } = (await readCatalog(dataPath(`catalogs/${file}`))).catalog;
  const facts = {
    // Rows that repeat a name may be merged, or kept as different places.
    'item count': items.length >= truth.distinct_names && items.length <= truth.rows,
    'distinct names': new Set(items.map(({ name }) => name)).size === truth.distinct_names,
    currency: currency === truth.currency,
    'rating scale': ratingScale === truth.rating_scale,
  };
  const wrongRows = truth.checks.filter(
    (row) =>
      !items.some(
        ({ name, price, rating }) => name === row.name && price === row.price && rating === row.rating,
      ),
  );
  return [
    ...Object.entries(facts).flatMap(([fact, holds]) => (holds ? [] : fact)),
    ...wrongRows.map(({ name }) => name),
  ];
}

/** For each sample catalog, what was read differently from its known contents. */
export async function checkCatalogs(): Promise<{ file: string; wrong: string[] }[]> {
  const truths = await readDocument(dataPath('catalogs/truth.json'), z.record(z.string(), Truth));
  return Promise.all(
    Object.entries(truths).map(async ([file, truth]) => ({ file, wrong: await mismatches(file, truth) })),
  );
}
