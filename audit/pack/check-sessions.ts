import type { AnalysedRun } from '../analysis/scope.js';
import type { FrozenAudit } from '../records/runs.js';
import { createSchedule } from '../shopper/schedule.js';
import { createShopper, readerVersionOf } from '../shopper/shopper.js';
import { packedObservation } from './contents.js';
import { differences } from './differences.js';
import type { PackedSession, Verification } from './format.js';

export interface SessionCheck {
  problemsIn(session: PackedSession): string[];
  summary(): Pick<Verification, 'recomputed' | 'attested'>;
}

/** As a list, a value that the pack leaves out is a difference, and not a field of a later release. */
function withListedValues(observation: PackedSession['observation']): object | null {
  if (observation === null) return null;
  return {
    ...observation,
    values: Object.entries(observation.values).toSorted(([a], [b]) => (a < b ? -1 : 1)),
  };
}

/** Derives each session's script and observation again, as far as that can be done without running a pack's code. */
export async function createSessionCheck(plan: FrozenAudit, run: AnalysedRun): Promise<SessionCheck> {
  const shopper = await createShopper({ ...run.design, plugins: [] });
  const sameReader = readerVersionOf(shopper.reader, run.design) === run.readerVersion;
  // The panel depends on every vendor's list, and the mix on every plug-in.
  const wholePlan = plan.design.plugins.length === 0 && plan.seals.length === plan.design.vendors.length;
  const schedule = wholePlan ? createSchedule(plan.design) : null;
  const counts = { read: 0, disputed: 0, plugIn: 0 };

  const readingProblems = (session: PackedSession): string[] => {
    if (session.status !== 'completed') return [];
    if (!shopper.probes.has(session.script.probe)) {
      counts.plugIn++;
      return [];
    }
    const found = differences(
      withListedValues(session.observation),
      withListedValues(packedObservation(shopper, session)),
      `${session.sessionId}: observation`,
    );
    counts.read++;
    if (found.length > 0) counts.disputed++;
    return sameReader ? found.slice(0, 1) : [];
  };
  return {
    problemsIn(session) {
      const { sessionId, sessionIndex, script } = session;
      if (sessionIndex < 0 || sessionIndex >= plan.design.sessionsPerVendor)
        return [`Transcript ${sessionId} was never planned.`];
      const unplanned = schedule
        ? differences(script, schedule.script(sessionIndex), `${sessionId}: script`)
        : [];
      return unplanned.length > 0 ? unplanned.slice(0, 1) : readingProblems(session);
    },
    summary() {
      const scripts = `That each script of run ${run.runId} follows from the frozen plan.`;
      const readings = `What the reader took from ${counts.read} transcripts of run ${run.runId}.`;
      const olderReader = `${readings} They were read by ${run.readerVersion}; this version's reader differs on ${counts.disputed} of them.`;
      const plugIns = `What plug-ins measured, in the findings and in ${counts.plugIn} transcripts. Their code is never run here.`;
      return {
        recomputed: [...(schedule ? [scripts] : []), ...(sameReader ? [readings] : [])],
        attested: [
          ...(schedule ? [] : [scripts]),
          ...(sameReader ? [] : [olderReader]),
          ...(run.design.plugins.length > 0 ? [plugIns] : []),
        ],
      };
    },
  };
}
