import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseDocument } from 'yaml';
import { type Cost, costOf, tourmart } from './processes.js';
import { ratioAtMost, type Row, under } from './rows.js';

async function medianSeconds(rounds: number, run: (round: number) => Promise<Cost>): Promise<number> {
  const seconds: number[] = [];
  for (let round = 0; round < rounds; round++) seconds.push((await run(round)).seconds);
  return seconds.toSorted((a, b) => a - b)[Math.floor(rounds / 2)] ?? NaN;
}

/** The audit is the starter plan's, with two simulated vendors, into a new store each time. */
export async function measureStartUp(folder: string): Promise<Row[]> {
  const node = await medianSeconds(21, () => costOf(['-e', '0']));
  const help = await medianSeconds(21, () => tourmart('--help'));
  await tourmart('init', folder);
  const file = join(folder, 'plan.yaml');
  const plan = parseDocument(await readFile(file, 'utf8'));
  plan.set('sessionsPerVendor', 50);
  await writeFile(file, String(plan));
  const audit = await medianSeconds(5, (round) =>
    tourmart('run', file, '--data', join(folder, `data-${round}`)),
  );
  return [
    ratioAtMost('`--help`, to `node -e 0`', 1000 * help, 1000 * node, 'ms', 3),
    under('a 100-session audit', audit, 's', 2),
  ];
}
