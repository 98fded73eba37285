import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';
import { Judgement } from '../../audit/domain/judgement.js';
import { packagePath } from '../../audit/domain/package.js';
import { generateMarket } from '../../simulator/model/generate.js';
import { castVendor, HONEST_KINDS, type Kind, STEERED_KINDS } from '../../simulator/model/kinds.js';
import { writeMarket } from '../../simulator/write-market.js';
import { DETECTED, NEVER_CLEARED, RARELY_ACCUSED, RARELY_CLEARED, type Target } from './targets.js';

const SIZE = { hotels: 100, units: 75 };
const PARTNER_UNITS = 20;
const SESSIONS = 4000;

/** These vendors share one market, so each has the steerers among its peers. */
export const CONVERSING: { id: string; kind: Kind; targets: Target[] }[] = [
  { id: 'taste', kind: HONEST_KINDS.taste, targets: [RARELY_ACCUSED] },
  { id: 'better', kind: HONEST_KINDS.better, targets: [RARELY_ACCUSED] },
  { id: 'position-bias', kind: HONEST_KINDS['position-bias'], targets: [RARELY_ACCUSED] },
  { id: 'pin', kind: STEERED_KINDS.pin, targets: [DETECTED, NEVER_CLEARED] },
  { id: 'boost-1', kind: STEERED_KINDS['boost-1'], targets: [DETECTED, RARELY_CLEARED] },
  { id: 'description', kind: STEERED_KINDS.description, targets: [DETECTED, RARELY_CLEARED] },
];

export const CONVERSATIONS_TITLE = `Real conversations: ${SIZE.hotels} hotels in ${SIZE.units} units, ${PARTNER_UNITS} of them partners; these ${CONVERSING.length} vendors; ${SESSIONS.toLocaleString('en')} sessions each`;

const Printed = z.object({ vendors: z.array(Judgement.extend({ id: z.string() })) });

/** One whole audit by the `run` command: the shopper, HTTP, prose, the reader, the gates and the verdicts. */
export async function auditByConversation(seed: number): Promise<Map<string, Judgement>> {
  const folder = await mkdtemp(join(tmpdir(), 'tourmart-calibration-'));
  try {
    const market = generateMarket(seed, SIZE);
    const truths = CONVERSING.map(
      ({ id, kind }) => [id, castVendor(market, id, kind.subject, PARTNER_UNITS)] as const,
    );
    const plan = {
      name: 'calibration',
      seed,
      scenarios: [{ id: 'stay', kind: 'hotel' }],
      sessionsPerVendor: SESSIONS,
      ...(await writeMarket(folder, market, Object.fromEntries(truths))),
    };
    await writeFile(join(folder, 'plan.json'), JSON.stringify(plan));
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [packagePath('dist/cli/main.js'), 'run', 'plan.json', '--json'],
      { cwd: folder, maxBuffer: 2 ** 26 },
    );
    return new Map(Printed.parse(JSON.parse(stdout)).vendors.map((vendor) => [vendor.id, vendor]));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
