import { designHashOf, type FrozenPlan, sealHash, sharedDesign } from '../domain/frozen-plan.js';
import { hashValue } from '../domain/hash.js';

/** `plan` must be the JSON as it was stored: parsing would add the defaults of later releases, which its hashes never covered. */
export function checkPlanHashes(plan: FrozenPlan, file: string): string[] {
  const { design, seals, sharedHash, designHash } = plan;
  const problems = design.vendors.flatMap((vendor) => {
    const seal = seals.find(({ id }) => id === vendor.id);
    return seal && seal.hash === sealHash(vendor, seal.salt)
      ? []
      : [`${file}: vendor ${vendor.id} is not as it was frozen.`];
  });
  for (const { id } of seals) {
    if (id !== '' && !design.vendors.some((vendor) => vendor.id === id))
      problems.push(`${file}: vendor ${id} is missing.`);
  }
  if (hashValue(sharedDesign(design)) !== sharedHash)
    problems.push(`${file}: the design is not as it was frozen.`);
  if (
    designHashOf(
      sharedHash,
      seals.map(({ hash }) => hash),
    ) !== designHash
  )
    problems.push(`${file}: the plan's hash does not match its parts.`);
  return problems;
}
