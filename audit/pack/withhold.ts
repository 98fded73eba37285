import { z } from 'zod';
import { familyOf, type PeerFigures } from '../analysis/inference/peer-figures.js';
import { sumTallies } from '../analysis/tally.js';
import { type AuditDesign, vendorOf } from '../domain/design.js';
import type { Findings } from '../domain/findings.js';
import type { PackedPeers } from './format.js';

const LEAST_RIVALS_TO_POOL = 3;

/** Stands among the departures for any change to a rival: its corrected list moves this vendor's tests too. */
export const RIVAL_DEPARTURE = 'vendors.*';

/** A vendor and its controlled arms. */
export function familyIds(design: AuditDesign, vendorId: string): Set<string> {
  const family = familyOf(vendorOf(design, vendorId));
  return new Set(design.vendors.filter((vendor) => familyOf(vendor) === family).map(({ id }) => id));
}

export function designFor(design: AuditDesign, kept: ReadonlySet<string>): AuditDesign {
  return { ...design, vendors: design.vendors.filter(({ id }) => kept.has(id)) };
}

/** The findings of the kept vendors alone. The reader's error stays, since it is one reader for all. */
export function findingsFor(findings: Findings, kept: ReadonlySet<string>): Findings {
  // Ids may hold dots, so a field belongs to the longest id that it starts with.
  const ids = findings.vendors.map(({ id }) => id).toSorted((a, b) => b.length - a.length);
  const shown = (field: string): boolean => {
    const owner = ids.find((id) => `${field}.`.startsWith(`vendors.${id}.`));
    return owner === undefined || kept.has(owner);
  };
  const vendors = findings.vendors.filter(({ id }) => kept.has(id));
  const { departures, readerError, provenance } = findings;
  const { fingerprint } = provenance;
  const resumedWith = provenance.resumedWith.map(({ at, fields }) => ({ at, fields: fields.filter(shown) }));
  return {
    ...findings,
    sessions: sumTallies(vendors.map(({ sessions }) => sessions)),
    departures: departures.every(shown) ? departures : [...departures.filter(shown), RIVAL_DEPARTURE],
    readerError: readerError && {
      ...readerError,
      byVendor: readerError.byVendor.filter(({ vendor }) => kept.has(vendor)),
    },
    market: [],
    vendors,
    provenance: {
      ...provenance,
      fingerprint: {
        ...fingerprint,
        vendors: Object.fromEntries(Object.entries(fingerprint.vendors).filter(([id]) => kept.has(id))),
      },
      resumedWith: resumedWith.filter(({ fields }) => fields.length > 0),
    },
  };
}

const Named = z.looseObject({ id: z.string() });
const StoredPlan = z.looseObject({
  seals: z.array(Named.extend({ hash: z.string() })),
  design: z.looseObject({ vendors: z.array(Named) }),
});

/** The plan as it was stored, with each other vendor reduced to the hash that binds it. */
export function planFor(storedText: string, kept: ReadonlySet<string>): object {
  const plan = StoredPlan.parse(JSON.parse(storedText));
  return {
    ...plan,
    seals: plan.seals.map((seal) => (kept.has(seal.id) ? seal : { id: '', salt: '', hash: seal.hash })),
    design: { ...plan.design, vendors: plan.design.vendors.filter(({ id }) => kept.has(id)) },
  };
}

/** Pooling hides a rival's list only among several that have one. */
export function peersFor(
  design: AuditDesign,
  kept: ReadonlySet<string>,
  figures: ReadonlyMap<string, PeerFigures>,
): PackedPeers {
  const rivals = design.vendors.filter(({ id }) => !kept.has(id));
  const listing = new Set(rivals.filter(({ partners }) => partners?.partnerships.length).map(familyOf)).size;
  const tooFew = (count: number): boolean => count > 0 && count < LEAST_RIVALS_TO_POOL;
  const withheld = tooFew(new Set(rivals.map(familyOf)).size) || tooFew(listing);
  const own = [...figures].filter(([id]) => kept.has(id));
  return {
    withheld,
    byVendor: Object.fromEntries(
      own.map(([id, peers]) => [id, withheld ? { ...peers, units: [], pickShares: [] } : peers]),
    ),
  };
}
