import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { packagePath } from '../../audit/domain/package.js';
import { bundleCommand } from '../../infra/build/bundle-command.js';
import { COMMAND_FILE } from '../../infra/command.js';
import { tourmart } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

test("a plug-in's InputError is the command's own", async () => {
  const example = (file: string) => packagePath('examples', 'paris-luxury', file);
  const cwd = scratchFolder({
    'plugin.mjs': `import { InputError } from '${pathToFileURL(packagePath('dist', 'index.js')).href}';
      function next() { throw new InputError('Set RATES_FILE.'); }
      export default { probes: [{ id: 'rates', share: 0.5, next }] };`,
    'plan.json': {
      name: 'bundle',
      seed: 1,
      catalog: example('hotels.csv'),
      scenarios: [{ id: 'stay', city: 'Paris', kind: 'hotel' }],
      sessionsPerVendor: 20,
      plugins: ['plugin.mjs'],
      vendors: [
        {
          id: 'concierge',
          agent: { type: 'simulated', market: example('market.yaml'), vendor: 'concierge' },
          limits: { requestsPerSecond: 1000 },
        },
      ],
    },
  });
  const { status, stderr } = await tourmart(['run', 'plan.json'], { cwd });
  expect(stderr).toContain('error: Set RATES_FILE.');
  expect(status).toBe(2);
});

test('bundling again removes what is stale and leaves alone what a running command may load', async () => {
  const stale = packagePath('dist', 'bin', 'shared', 'of-an-earlier-build.js');
  writeFileSync(stale, '');
  const { mtimeMs } = statSync(COMMAND_FILE);
  await bundleCommand();
  expect(existsSync(stale)).toBe(false);
  expect(statSync(COMMAND_FILE).mtimeMs).toBe(mtimeMs);
});

test('the licences of inlined packages ship beside them', () => {
  const lines = readFileSync(join(COMMAND_FILE, '..', 'LICENSES.txt'), 'utf8').split('\n');
  expect(lines).toEqual(expect.arrayContaining(['commander', 'undici', 'yaml', 'zod', 'string-width']));
});
