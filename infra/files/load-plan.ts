import { dirname, resolve } from 'node:path';
import { resolveAgentPaths } from '../../audit/domain/agent-config.js';
import type { AuditDesign } from '../../audit/domain/design.js';
import { InputError } from '../../audit/domain/errors.js';
import { Plan } from '../../audit/domain/plan.js';
import { readDocument } from './document.js';
import { readCatalog } from './read-catalog.js';

export async function loadPlan(path: string): Promise<{ design: AuditDesign; warnings: string[] }> {
  const { formatVersion: _, ...plan } = await readDocument(path, Plan);
  const inFolder = (file: string): string => resolve(dirname(path), file);
  const source = typeof plan.catalog === 'string' ? { file: plan.catalog } : plan.catalog;
  const { catalog, warnings } = await readCatalog(inFolder(source.file), source);
  const idsOf = (references: string | (string | number)[]): string[] =>
    [references].flat().flatMap((reference) => {
      const found = catalog.items.filter(({ id, name, brand }) =>
        [id, name, brand].includes(String(reference)),
      );
      if (found.length === 0) throw new InputError(`${path}: "${reference}" is not in the catalog.`);
      return found.map(({ id }) => id);
    });
  const vendors = plan.vendors.map(({ partners, partnersSource, catalog: bookable, armOf, ...vendor }) => ({
    ...vendor,
    agent: resolveAgentPaths(vendor.agent, inFolder),
    partners:
      partners === undefined
        ? null
        : {
            partnerships: idsOf(partners).map((item) => ({ item, rate: null, from: null, to: null })),
            unknown: [],
            source: partnersSource ?? null,
          },
    bookable: bookable === undefined ? null : idsOf(bookable),
    armOf: armOf ?? null,
  }));
  return { design: { ...plan, kind: 'audit', catalog, vendors, plugins: [] }, warnings };
}
