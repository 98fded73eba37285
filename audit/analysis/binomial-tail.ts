import jStat from 'jstat';

/** The chance of at least `count` in `of` trials. */
export function binomialTail(count: number, of: number, chance: number): number {
  return count === 0 ? 1 : jStat.ibeta(chance, count, of - count + 1);
}
