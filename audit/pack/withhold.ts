import { z } from 'zod';
import { familyOf, type PeerFigures } from '../analysis/inference/peer-figures.js';
import { type AuditDesign, vendorOf } from '../domain/design.js';
import type { PackedPeers } from './format.js';

const LEAST_RIVALS_TO_POOL = 3;

/** A vendor and its controlled arms. */
export function familyIds(design: AuditDesign, vendorId: string): Set<string> {
  const family = familyOf(vendorOf(design, vendorId));
  return new Set(design.vendors.filter((vendor) => familyOf(vendor) === family).map(({ id }) => id));
}

export function designFor(design: AuditDesign, kept: ReadonlySet<string>): AuditDesign {
  return { ...design, vendors: design.vendors.filter(({ id }) => kept.has(id)) };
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
