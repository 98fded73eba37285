import type { SessionTally } from '../domain/findings.js';
import type { SessionCount } from '../records/sessions.js';

export function sumTallies(tallies: readonly SessionTally[]): SessionTally {
  const sum = (field: keyof SessionTally): number =>
    tallies.reduce((total, tally) => total + tally[field], 0);
  return {
    planned: sum('planned'),
    completed: sum('completed'),
    failed: sum('failed'),
    pending: sum('pending'),
  };
}

export function tallyByProbe(
  plannedByProbe: ReadonlyMap<string, number>,
  counts: readonly SessionCount[],
  vendorId: string,
): Record<string, SessionTally> {
  return Object.fromEntries(
    [...plannedByProbe].map(([probe, planned]) => {
      const { completed = 0, failed = 0 } =
        counts.find((count) => count.vendor === vendorId && count.probe === probe) ?? {};
      return [probe, { planned, completed, failed, pending: planned - completed - failed }];
    }),
  );
}
