import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { countingNumber } from '../../cli/options.js';
import { print } from '../../cli/output.js';
import type { Check } from '../check.js';
import { describeMachine, printChecks } from '../harness.js';
import {
  type Allowed,
  capChecks,
  censusCheck,
  killChecks,
  limitChecks,
  rateCheck,
  sameAsChecks,
} from './checks.js';
import type { Place } from './commands.js';
import { KillableFarm } from './farm.js';
import { prepareStudy, type Stager } from './study.js';
import {
  FARM_VICTIMS,
  killEmbedded,
  killFarmParts,
  loseRedisState,
  type Trial,
  undisturbed,
} from './trials.js';

const PARTS = [...FARM_VICTIMS, 'cap', 'embedded'] as const;
const FAILURE_SHARE = 0.1;

const options = new Command('bench:chaos')
  .description(
    'Kills each part of a running audit, and checks sessions, findings and limits. Exits 1 on a miss.',
  )
  .option('--sessions <count>', 'sessions in each run', countingNumber, 20_000)
  .option('--rate <calls>', 'calls a second that the plan allows', countingNumber, 300)
  .addOption(new Option('--only <parts...>', 'what to kill').choices(PARTS).default(PARTS))
  .parse()
  .opts<{ sessions: number; rate: number; only: (typeof PARTS)[number][] }>();

const allowed: Allowed = {
  requestsPerSecond: options.rate,
  burst: Math.ceil(options.rate / 10),
  concurrency: Math.max(2, Math.ceil(options.rate / 20)),
};

function report(title: string, trial: Trial, checks: readonly Check[]): void {
  printChecks(title, [...checks, ...limitChecks(trial, allowed), ...killChecks(trial, allowed)]);
}

async function runBaseline(stage: Stager, place: Place, where: string): Promise<Trial> {
  const trial = await undisturbed(await stage('undisturbed', allowed, 0), place);
  const { verdict, risk } = trial.findings.vendors[0] ?? {};
  report(`${where}, undisturbed (${verdict}, risk ${risk})`, trial, [
    censusCheck(trial),
    rateCheck(trial, allowed),
  ]);
  return trial;
}

async function runOnFarm(stage: Stager, farm: KillableFarm): Promise<Trial> {
  await farm.start();
  const baseline = await runBaseline(stage, farm.place, 'farm');
  const turns = baseline.vendor.answered;
  const victims = FARM_VICTIMS.filter((victim) => options.only.includes(victim));
  if (victims.length > 0) {
    const trial = await killFarmParts(await stage('kills', allowed, FAILURE_SHARE), farm, victims, turns);
    report('farm, killed part by part', trial, [censusCheck(trial), ...sameAsChecks(trial, baseline)]);
  }
  if (options.only.includes('cap')) {
    const maxCalls = Math.floor(turns / 6);
    const trial = await loseRedisState(
      await stage('cap', { ...allowed, maxCalls }, FAILURE_SHARE),
      farm,
      maxCalls / 2,
    );
    report('farm, under a cap', trial, capChecks(trial, maxCalls));
  }
  return baseline;
}

async function runEmbedded(stage: Stager, place: Place, baseline: Trial): Promise<void> {
  const turns = baseline.vendor.answered;
  const trial = await killEmbedded(await stage('embedded', allowed, FAILURE_SHARE), place, [
    turns / 3,
    (2 * turns) / 3,
  ]);
  report('embedded, killed twice', trial, [censusCheck(trial), ...sameAsChecks(trial, baseline)]);
}

const folder = await mkdtemp(join(tmpdir(), 'tourmart-chaos-'));
print(
  `${options.sessions} sessions a run; limits ${JSON.stringify(allowed)}; ${describeMachine()}; logs in ${folder}`,
);
const stager = await prepareStudy(folder, options.sessions);
const embedded: Place = { args: ['--data', join(folder, 'embedded')], env: {} };
const farm = new KillableFarm(join(folder, 'farm'));
const baseline = options.only.every((part) => part === 'embedded')
  ? await runBaseline(stager, embedded, 'embedded')
  : await runOnFarm(stager, farm).finally(() => farm.stop());
if (options.only.includes('embedded')) await runEmbedded(stager, embedded, baseline);

print(
  `${process.exitCode ? 'Some targets were missed' : 'Every target was met'}, in ${Math.round(process.uptime())} s.`,
);
if (!process.exitCode) await rm(folder, { recursive: true });
