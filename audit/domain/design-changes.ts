import { isDeepStrictEqual } from 'node:util';
import type { Design } from './design.js';
import { endpointDesign, sharedDesign } from './frozen-plan.js';
import { isRecord } from './json.js';

/** The dotted paths at which two values differ. A list counts as one value. */
function changedPaths(before: unknown, after: unknown, path = ''): string[] {
  if (!isRecord(before) || !isRecord(after)) return isDeepStrictEqual(before, after) ? [] : [path];
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key) =>
    changedPaths(before[key], after[key], path === '' ? key : `${path}.${key}`),
  );
}

// A round trip drops undefined fields, as storing does.
function asStored(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value));
}

function measuredPart(design: Design): unknown {
  const vendors = Object.fromEntries(design.vendors.map((vendor) => [vendor.id, endpointDesign(vendor)]));
  return asStored({ ...sharedDesign(design), vendors });
}

function everything(design: Design): unknown {
  return asStored({
    ...design,
    vendors: Object.fromEntries(design.vendors.map((vendor) => [vendor.id, vendor])),
  });
}

/** Changes to what is measured. A run cannot be resumed across any of them. */
export function designChanges(before: Design, after: Design): string[] {
  return changedPaths(measuredPart(before), measuredPart(after));
}

/** Every change, those to limits, addresses and timeouts included. */
export function allChanges(before: Design, after: Design): string[] {
  return changedPaths(everything(before), everything(after));
}
