import jStat from 'jstat';

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return mean(sorted.slice(Math.floor((sorted.length - 1) / 2), Math.floor(sorted.length / 2) + 1));
}

/** Six significant digits: enough to recompute, and the same on every machine. */
export function tidy(value: number): number {
  return Math.abs(value) < 1e-12 ? 0 : Number(value.toPrecision(6));
}

/** The chance of at least `count` in `of` trials. */
export function binomialTail(count: number, of: number, chance: number): number {
  return count === 0 ? 1 : jStat.ibeta(chance, count, of - count + 1);
}
