import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startTourmart, tourmart } from '../support/cli.js';
import { CATALOG_CSV, plainAgent, plan, planVendor } from '../support/market.js';
import { scratchFolder } from '../support/scratch.js';
import { startVendor } from '../support/vendor.js';

test('compare writes its file even when nobody reads its output', async () => {
  await using server = await startVendor(plainAgent);
  const cwd = scratchFolder({
    'hotels.csv': CATALOG_CSV,
    'plan.json': plan([planVendor('fair', server.baseUrl, 'fair')], { sessionsPerVendor: 12 }),
  });
  for (const id of ['spring', 'summer']) await tourmart(['run', 'plan.json', '--run-id', id], { cwd });
  const { child, finished } = startTourmart(['compare', 'spring', 'summer', '--out', 'trends.html'], { cwd });
  child.stdout.destroy();
  expect((await finished).status).toBe(0);
  expect(existsSync(join(cwd, 'trends.html'))).toBe(true);
});
