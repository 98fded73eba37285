import { InputError, required } from '../../audit/domain/errors.js';
import { loadRun } from '../../audit/records/runs.js';
import {
  canBlock,
  CaseFacts,
  describeTries,
  scored,
  type Standing,
  standingOf,
  type Tries,
} from '../../audit/release/cases/results.js';
import { roundDesign } from '../../audit/release/cases/rounds.js';
import { fingerprintOf } from '../../audit/release/fingerprint.js';
import type { GateSetup } from '../../audit/release/gate/settings.js';
import { present } from '../../audit/report/html.js';
import { recordTriage } from '../../infra/files/release/edit-suite.js';
import { chooseRunId, runCases } from '../../runtime/run-cases.js';
import { studyOf } from '../../runtime/run-gate.js';
import type { RunLocation } from '../../runtime/start-run.js';
import { ExitStatus } from '../exit-status.js';
import { print, printJson, tell } from '../output.js';
import { readGate, withDriver } from './open-gate.js';

export interface TryOptions extends RunLocation {
  vendor?: string;
  only?: string[];
  json?: boolean;
}

type TriedCase = CaseFacts & Tries & { standing: Standing };

interface Trial {
  runId: string;
  vendor: string;
  fingerprint: string;
  gaps: string[];
  cases: TriedCase[];
}

function chosen({ cases }: GateSetup, only: readonly string[] | undefined): GateSetup['cases'] {
  const unknown = only?.find((id) => !cases.some((one) => one.id === id));
  if (unknown !== undefined)
    throw new InputError(`No suite has a case "${unknown}". \`tourmart cases list\` shows them.`);
  return cases.filter(({ id }) => only?.includes(id) ?? true);
}

async function tryCases(setup: GateSetup, vendor: string, options: TryOptions): Promise<Trial> {
  const study = studyOf(setup, [vendor]);
  const runId = chooseRunId(options.runId, study.name);
  return withDriver(roundDesign(study, [], 0), options, async (driver) => {
    const { store } = driver.runtime;
    const { releases, gaps } = await runCases(driver, runId, study);
    const { card } = required(releases[0], "a release's scores");
    const cases = study.cases.map((one) => ({
      ...CaseFacts.parse(one),
      standing: standingOf(card.triesOf(one.id)),
      ...card.triesOf(one.id),
    }));
    const fingerprint = await fingerprintOf(store, { runId }, await loadRun(store, runId));
    for (const gap of gaps) tell(`error: ${gap}`);
    if (gaps.length > 0) process.exitCode = ExitStatus.unfinished;
    return { runId, vendor, fingerprint: fingerprint.id, gaps, cases };
  });
}

function describeCase(one: TriedCase, outcome: string): string {
  const { sample } = one;
  const shown =
    sample && sample.problems.length > 0
      ? [...sample.problems, `tourmart trace ${sample.sessionId} --run ${sample.runId}`]
      : [];
  return [`${one.id} (${one.priority}) ${outcome}: ${describeTries(one)}`, ...shown].join('\n  ');
}

export async function runSuites(path: string, options: TryOptions): Promise<void> {
  const setup = await readGate(path);
  const trial = await tryCases(
    { ...setup, cases: chosen(setup, options.only) },
    options.vendor ?? setup.candidate,
    options,
  );
  const standing = (wanted: Standing): TriedCase[] => trial.cases.filter((one) => one.standing === wanted);
  const [failing, flaky] = [standing('fails'), standing('flaky')];
  if (trial.gaps.length === 0 && failing.some((one) => canBlock(one, one)))
    process.exitCode = ExitStatus.checkFailed;
  if (options.json) return printJson(trial);
  for (const one of [...failing, ...flaky])
    print(describeCase(one, one.standing === 'flaky' ? 'is flaky' : 'fails'));
  const untried = standing('untried').length;
  const counts = [
    `${standing('passes').length} pass`,
    `${flaky.length} flaky`,
    `${failing.length} fail`,
    untried > 0 && `${untried} not tried`,
  ];
  print(`Cases on ${trial.vendor}: ${present(counts).join(', ')}.`);
}

/** Replays the new and the watched cases. One that fails steadily becomes active; any other is watched. */
export async function triage(path: string, options: TryOptions): Promise<void> {
  const setup = await readGate(path);
  const cases = chosen(setup, options.only).filter(({ status }) => status !== 'active');
  if (cases.length === 0)
    return options.json ? printJson({ cases }) : print('No case is new or on the watch list.');
  // Every try at once: a fault that the first few miss is what the watch list is for.
  const replay = { ...setup, cases, repeats: setup.repeats + setup.confirmations, confirmations: 0 };
  const trial = await tryCases(replay, options.vendor ?? setup.live, options);
  if (trial.gaps.length > 0) return options.json ? printJson(trial) : print('No case was changed.');
  const settled = trial.cases.map((one) => ({
    ...one,
    status: one.standing === 'fails' ? ('active' as const) : ('watch' as const),
  }));
  const on = new Date().toISOString().slice(0, 10);
  for (const suite of setup.ownSuites) {
    const own = settled.filter(({ id }) => suite.caseIds.includes(id));
    const outcomes = own.map(
      (one) => [one.id, { status: one.status, triage: { on, failed: one.failed, of: scored(one) } }] as const,
    );
    if (own.length > 0) await recordTriage(suite.path, new Map(outcomes));
  }
  if (options.json) return printJson({ ...trial, cases: settled });
  for (const one of settled)
    print(describeCase(one, one.status === 'active' ? 'is promoted' : 'is on the watch list'));
}
