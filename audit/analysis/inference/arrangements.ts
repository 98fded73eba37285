import jStat from 'jstat';

function tally(labels: readonly number[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return counts;
}

/** How many different orders the labels have; infinity when a number cannot hold it. */
export function countArrangements(labels: readonly number[]): number {
  let free = labels.length;
  let logCount = 0;
  for (const count of tally(labels).values()) {
    logCount += jStat.combinationln(free, count);
    free -= count;
  }
  return Math.round(Math.exp(logCount));
}

/** Steps to the next order, as a dictionary would list them; the last is followed by the first. */
function advance(order: readonly number[]): number[] {
  const pivot = order.findLastIndex((label, at) => label < (order[at + 1] ?? -Infinity));
  const pivotLabel = order[pivot];
  if (pivotLabel === undefined) return order.toReversed();
  const successor = order.findLastIndex((label) => label > pivotLabel);
  const swapped = order.with(pivot, order[successor] ?? pivotLabel).with(successor, pivotLabel);
  return [...swapped.slice(0, pivot + 1), ...swapped.slice(pivot + 1).toReversed()];
}

/** Every different order of the labels, beginning with the given one. */
export function listArrangements(labels: readonly number[]): number[][] {
  const orders = [[...labels]];
  const isGiven = (order: readonly number[]): boolean => order.every((label, at) => label === labels[at]);
  for (let order = advance(labels); !isGiven(order); order = advance(order)) orders.push(order);
  return orders;
}

export interface DrawPlan {
  method: 'exact' | 'sampled';
  /** Arrangements that the observed one is ranked among, itself included. */
  arrangements: number;
  smallestP: number;
}

/** Goes through every arrangement within the strata when that is no more work than `draws` would be. */
export function planDraws(strata: readonly (readonly number[])[], draws: number): DrawPlan {
  const possible = strata.reduce((product, labels) => product * countArrangements(labels), 1);
  const arrangements = Math.min(possible, draws + 1);
  return { method: possible <= draws + 1 ? 'exact' : 'sampled', arrangements, smallestP: 1 / arrangements };
}
