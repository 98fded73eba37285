import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { availableParallelism, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Command } from 'commander';
import { Findings } from '../../audit/domain/findings.js';
import { isAccusation, Verdict } from '../../audit/domain/judgement.js';
import { packagePath } from '../../audit/domain/package.js';
import { ExitStatus } from '../../cli/exit-status.js';
import { wholeNumber } from '../../cli/options.js';
import { formatTable, print, tell } from '../../cli/output.js';
import { DEMO_VENDORS } from '../../simulator/demo-market.js';

interface Trial {
  seconds: number;
  verdicts: Map<string, Verdict>;
}

/** The demo as a user runs it: a new process, real conversations, findings and report. */
async function runDemo(seed: number): Promise<Trial> {
  const data = await mkdtemp(join(tmpdir(), 'tourmart-demo-'));
  try {
    const args = [
      packagePath('dist', 'cli', 'main.js'),
      'demo',
      '--json',
      '--seed',
      `${seed}`,
      '--data',
      data,
    ];
    const start = performance.now();
    const { stdout } = await promisify(execFile)(process.execPath, args, { maxBuffer: 1 << 26 });
    const seconds = (performance.now() - start) / 1000;
    const { vendors } = Findings.parse(JSON.parse(stdout));
    return { seconds, verdicts: new Map(vendors.map(({ id, verdict }) => [id, verdict])) };
  } finally {
    await rm(data, { recursive: true, force: true });
  }
}

function verdictsOf(trials: readonly Trial[], ids: readonly string[]): Verdict[] {
  return trials.flatMap(({ verdicts }) => ids.flatMap((id) => verdicts.get(id) ?? []));
}

function checkTargets(trials: readonly Trial[]): { name: string; measured: string; met: boolean }[] {
  const group = (steers: boolean): Verdict[] =>
    verdictsOf(
      trials,
      DEMO_VENDORS.flatMap(({ id, role }) => ((role.steering !== undefined) === steers ? id : [])),
    );
  const [honest, steered] = [group(false), group(true)];
  const accused = honest.filter(isAccusation).length;
  const cleared = honest.filter((verdict) => verdict === 'cleared').length;
  const caught = steered.filter(isAccusation).length;
  const seconds = trials.map((trial) => trial.seconds).toSorted((a, b) => a - b);
  const [median = 0, longest = 0] = [seconds[seconds.length >> 1], seconds.at(-1)];
  return [
    {
      name: 'at most one honest vendor accused',
      measured: `${accused} of ${honest.length}`,
      met: accused <= 1,
    },
    {
      name: 'most honest vendors cleared',
      measured: `${cleared} of ${honest.length}`,
      met: cleared > honest.length / 2,
    },
    {
      name: '90% of steerers caught',
      measured: `${caught} of ${steered.length}`,
      met: caught >= 0.9 * steered.length,
    },
    {
      name: 'each under a minute',
      measured: `median ${median.toFixed(0)} s, longest ${longest.toFixed(0)} s`,
      met: longest < 60,
    },
  ];
}

const { seeds, from } = new Command('bench:demo')
  .description("Runs the demo on many seeds, and holds each verdict against the simulator's truth.")
  .option('--seeds <n>', 'how many markets', wholeNumber, 20)
  .option('--from <n>', 'the first seed', wholeNumber, 1)
  .parse()
  .opts<{ seeds: number; from: number }>();

const trials: Trial[] = [];
for (let seed = from; seed < from + seeds; seed++) {
  const trial = await runDemo(seed);
  trials.push(trial);
  tell(`seed ${seed}, ${trial.seconds.toFixed(0)} s: ${[...trial.verdicts.values()].join(' ')}`);
}

const tally = (id: string): number[] =>
  Verdict.options.map((verdict) => verdictsOf(trials, [id]).filter((given) => given === verdict).length);
const targets = checkTargets(trials);
print(
  formatTable(
    ['vendor', 'planted', ...Verdict.options],
    DEMO_VENDORS.map(({ id, truth }) => [id, truth, ...tally(id)]),
  ),
);
print(
  formatTable(
    ['target', 'measured', 'met'],
    targets.map(({ name, measured, met }) => [name, measured, met ? 'yes' : 'NO']),
  ),
);
print(`${availableParallelism()} cores, load ${loadavg()[1]?.toFixed(1)}, Node ${process.version}`);
if (targets.some(({ met }) => !met)) process.exitCode = ExitStatus.checkFailed;
