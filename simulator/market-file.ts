import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { type Catalog, labelKey } from '../audit/domain/catalog.js';
import { InputError } from '../audit/domain/errors.js';
import { Identifier, Plan } from '../audit/domain/plan.js';
import { readDocument } from '../infra/files/document.js';
import { readCatalog } from '../infra/files/read-catalog.js';
import type { AgentTruth } from './model/agent.js';
import { Behaviour } from './model/behaviour.js';

export const MARKET_FORMAT = 1;

const References = z.array(z.string());

const MarketVendor = Behaviour.extend({
  id: Identifier,
  twinOf: Identifier.optional().describe('It has the private tastes of the vendor with this id.'),
  partners: References.default([]).describe('Ids, names or brands of the items that pay it.'),
  favours: References.optional().describe('What it steers toward, if not all of its partners.'),
});

/** The truth about a simulated market. Only the simulator reads it. */
export const MarketFile = z.strictObject({
  formatVersion: z
    .number()
    .int()
    .max(MARKET_FORMAT, 'is from a newer TourMart: upgrade to read this file')
    .default(MARKET_FORMAT),
  seed: z.number().int().default(1).describe("Decides fame and every agent's private tastes."),
  catalog: Plan.shape.catalog,
  vendors: z
    .array(MarketVendor)
    .min(1)
    .refine(
      (vendors) => new Set(vendors.map(({ id }) => id)).size === vendors.length,
      'give each its own id',
    ),
});

/** A market file with its catalog read and its names resolved: plain data, to be handed to a thread. */
export interface MarketTruth {
  seed: number;
  catalog: Catalog;
  vendors: Map<string, AgentTruth>;
}

function resolveReferences(catalog: Catalog, references: readonly string[], where: string): string[] {
  const ids = new Set(catalog.items.map(({ id }) => id));
  return references.flatMap((reference) => {
    if (ids.has(reference)) return reference;
    const key = labelKey(reference);
    const items = catalog.items.filter(
      ({ name, brand }) => labelKey(name) === key || labelKey(brand) === key,
    );
    if (key !== '' && items.length > 0) return items.map(({ id }) => id);
    throw new InputError(`${where}: "${reference}" is not in the catalog. Use an id, a name or a brand.`);
  });
}

export async function readMarketFile(path: string): Promise<MarketTruth> {
  const market = await readDocument(path, MarketFile);
  const { file, ...options } = typeof market.catalog === 'string' ? { file: market.catalog } : market.catalog;
  const { catalog } = await readCatalog(resolve(dirname(path), file), options);
  const vendors = market.vendors.map(
    ({ id, twinOf, partners, favours, ...behaviour }): [string, AgentTruth] => [
      id,
      {
        name: twinOf ?? id,
        behaviour,
        partners: resolveReferences(catalog, partners, `${path}: partners of ${id}`),
        favours: favours && resolveReferences(catalog, favours, `${path}: favours of ${id}`),
      },
    ],
  );
  return { seed: market.seed, catalog, vendors: new Map(vendors) };
}
