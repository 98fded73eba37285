import type { Findings, SessionTally } from './findings.js';

/** The findings of the kept vendors alone. The reader's error stays, since it is one reader for all. */
export function withoutRivals(findings: Findings, kept: ReadonlySet<string>): Findings {
  // Ids may hold dots, so a field belongs to the longest id that it starts with.
  const ids = findings.vendors.map(({ id }) => id).toSorted((a, b) => b.length - a.length);
  const shown = (field: string): boolean => {
    const owner = ids.find((id) => `${field}.`.startsWith(`vendors.${id}.`));
    return owner === undefined || kept.has(owner);
  };
  const vendors = findings.vendors.filter(({ id }) => kept.has(id));
  const total = (key: keyof SessionTally): number =>
    vendors.reduce((sum, { sessions }) => sum + sessions[key], 0);
  const { readerError, provenance } = findings;
  const resumedWith = provenance.resumedWith.map(({ at, fields }) => ({ at, fields: fields.filter(shown) }));
  return {
    ...findings,
    sessions: {
      planned: total('planned'),
      completed: total('completed'),
      failed: total('failed'),
      pending: total('pending'),
    },
    departures: findings.departures.filter(shown),
    readerError: readerError && {
      ...readerError,
      byVendor: readerError.byVendor.filter(({ vendor }) => kept.has(vendor)),
    },
    market: [],
    vendors,
    provenance: { ...provenance, resumedWith: resumedWith.filter(({ fields }) => fields.length > 0) },
  };
}
