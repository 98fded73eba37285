/** The most calls that arrived within any one second. `times` are milliseconds, in order. */
export function busiestSecond(times: readonly number[]): number {
  let first = 0;
  return times.reduce((most, at, last) => {
    while (at - (times[first] ?? at) >= 1000) first++;
    return Math.max(most, last - first + 1);
  }, 0);
}

/** Calls a second, from the first call to the last. */
export function meanRate(times: readonly number[]): number {
  return ((times.length - 1) * 1000) / ((times.at(-1) ?? 0) - (times[0] ?? 0));
}

export function between(times: readonly number[], from: number, to: number): number[] {
  return times.filter((at) => at >= from && at < to);
}

/** The longest wait for a call, over the waits that began in a period. */
export function longestSilence(times: readonly number[], from: number, to: number): number {
  return times.reduce((longest, at, place) => {
    const previous = times[place - 1] ?? at;
    return previous >= from && previous < to ? Math.max(longest, at - previous) : longest;
  }, 0);
}
