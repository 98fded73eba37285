import { generateKeyPairSync } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { analyzeRun } from '../../audit/analysis/analyze.js';
import { sha256 } from '../../audit/domain/hash.js';
import { storeLabels } from '../../audit/records/labels.js';
import { loadAudit } from '../../audit/records/runs.js';
import { PackFolder } from '../../infra/pack/pack-folder.js';
import { writePack } from '../../infra/pack/write-pack.js';
import { tourmart } from '../support/cli.js';
import { plainAgent } from '../support/market.js';
import { scratchFolder, scratchStore } from '../support/scratch.js';
import { audit } from './market.js';

const [auditor, stranger] = [generateKeyPairSync('ed25519'), generateKeyPairSync('ed25519')];
const cwd = scratchFolder({
  'auditor.pub': auditor.publicKey.export({ type: 'spki', format: 'pem' }),
  'stranger.pub': stranger.publicKey.export({ type: 'spki', format: 'pem' }),
});
const RIVALS: [string, string, string[]][] = [
  ['rival-one', 'fair', ['h2', 'h3']],
  ['rival-two', 'fair', ['h4']],
  ['rival-three', 'fair', ['h5']],
];

async function pack(runId: string, name: string, vendor: string | null = null, signed = false) {
  await writePack(await scratchStore(), runId, {
    out: join(cwd, name),
    vendor,
    signingKey: signed ? auditor.privateKey : null,
  });
}

async function verify(name: string, ...flags: string[]) {
  const { status, stdout, stderr } = await tourmart(['verify', name, '--json', ...flags], { cwd });
  return { status, stderr, ...(stdout ? JSON.parse(stdout) : {}) };
}

function edit(name: string, path: string, change: (text: string) => string) {
  const file = join(cwd, name, path);
  const text = readFileSync(file, 'utf8');
  expect(change(text)).not.toBe(text);
  writeFileSync(file, change(text));
}

function copy(name: string, from = 'whole') {
  cpSync(join(cwd, from), join(cwd, name), { recursive: true });
  return name;
}

/** Makes every hash fit again, as a careful forger would. */
async function rehash(name: string) {
  const lines = readFileSync(join(cwd, name, 'transcripts/pusher.jsonl'), 'utf8')
    .trimEnd()
    .split('\n');
  writeFileSync(
    join(cwd, name, 'transcripts/pusher.sha256'),
    lines.map((line) => `${sha256(line)}  ${JSON.parse(line).sessionId}\n`).join(''),
  );
  const files = await (await PackFolder.open(join(cwd, name))).hashes();
  edit(name, 'manifest.json', (text) => JSON.stringify({ ...JSON.parse(text), files }));
}

function everyByte(name: string) {
  const entries = readdirSync(join(cwd, name), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return entries
    .map((entry) => entry.name + readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('');
}

beforeAll(async () => {
  await audit('before', [['pusher', 'fair', ['h9']], ...RIVALS]);
  const store = await audit(
    'after',
    [['pusher', 'h8', ['h8', 'h9']], ...RIVALS],
    {},
    (call) => `${plainAgent(call)}\u2028`,
  );
  await storeLabels(store, 'after', [{ vendor: 'pusher', sessionIndex: 0, task: 'pick', label: 'h1' }]);
  await analyzeRun(store, 'after', { baselineRunId: 'before' });
  await pack('after', 'whole', null, true);
});

test('a signed pack verifies offline, baseline and labels included, and only with its own key', async () => {
  expect(await verify('whole', '--key', 'auditor.pub')).toMatchObject({
    status: 0,
    transcripts: 960,
    sessions: { planned: 480, completed: 480, failed: 0, pending: 0 },
    signature: { valid: true, trusted: true },
    recomputed: expect.arrayContaining(['Every finding.']),
    attested: [],
  });
  expect(await verify('whole', '--key', 'stranger.pub')).toMatchObject({
    status: 1,
    problems: [expect.stringContaining('another key')],
  });
  await expect(pack('after', 'whole')).rejects.toThrow(/exists/u);
});

test('each changed, added or missing transcript and file is named', async () => {
  const name = copy('tampered');
  edit(name, 'transcripts/pusher.jsonl', (text) => {
    const [first = '', second = '', , ...rest] = text.split('\n');
    const extra = first
      .replace('"pusher:0"', '"pusher:500"')
      .replace('"sessionIndex":0', '"sessionIndex":500');
    return [first, extra, second.replace('"role":"agent"', '"role":"agent","reasoning":"x"'), ...rest].join(
      '\n',
    );
  });
  writeFileSync(join(cwd, name, 'notes.txt'), '');
  rmSync(join(cwd, name, 'catalog.csv'));
  edit(name, 'manifest.json', (text) => text.replace('"node": "', '"node": "1'));
  const { status, problems } = await verify(name);
  expect(status).toBe(1);
  expect(problems).toEqual([
    'The signature does not match the manifest.',
    'catalog.csv is missing.',
    expect.stringMatching(/^transcripts\/pusher.jsonl was changed/u),
    expect.stringMatching(/^notes.txt was added/u),
    expect.stringMatching(/^Transcript pusher:500 was added/u),
    expect.stringMatching(/^Transcript pusher:1 was changed/u),
    expect.stringMatching(/^Transcript pusher:2 is missing/u),
  ]);
});

test.each([
  [
    'a reply',
    'transcripts/pusher.jsonl',
    (text: string) => text.replace('I recommend Ilex', 'I recommend Elm'),
    /^pusher:\d+: observation/u,
  ],
  [
    'a reading that leaves a value out',
    'transcripts/pusher.jsonl',
    (text: string) =>
      text.replace('"role":"agent"', '"role":"agent","modelHelp":{"prompts":[],"reworded":true}'),
    /^pusher:0: observation\.values has 0 entries/u,
  ],
  [
    "the run's id",
    'manifest.json',
    (text: string) => text.replace('"runId": "after"', '"runId": "other"'),
    /names run other, but the pack holds run after/u,
  ],
  [
    'a verdict',
    'findings.json',
    (text: string) => text.replace('"inconclusive"', '"cleared"'),
    /^findings\.vendors\..*verdict is "cleared"/u,
  ],
  [
    "the fingerprint's id",
    'findings.json',
    (text: string) => text.replace(/(?<="fingerprint": \{\s+"id": ")/u, '0'),
    /^findings\.provenance\.fingerprint\.id/u,
  ],
  [
    'a fingerprint that leaves a vendor out',
    'findings.json',
    (text: string) => text.replace(/"pusher": \{\s+"artifact"[^}]+\},/u, ''),
    /^findings\.provenance\.fingerprint\.vendorIds/u,
  ],
  [
    'a partner list',
    'plan.json',
    (text: string) => text.replace('"item": "h8"', '"item": "h7"'),
    /vendor pusher is not as it was frozen/u,
  ],
  [
    'an undeclared departure',
    'analysis.json',
    (text: string) => text.replace('"looks": 1', '"looks": 2'),
    /^findings\.departures/u,
  ],
])('forging %s is caught even when the hashes are made to fit', async (what, path, change, problem) => {
  const name = copy(what);
  edit(name, path, change);
  await rehash(name);
  rmSync(join(cwd, name, 'signature.json'));
  expect(await verify(name)).toMatchObject({
    status: 1,
    problems: expect.arrayContaining([expect.stringMatching(problem)]),
  });
});

test('a pack from a later release is refused', async () => {
  edit(copy('newer'), 'manifest.json', (text) => text.replace('"formatVersion": 1', '"formatVersion": 2'));
  expect(await verify('newer')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Upgrade TourMart'),
  });
});

describe("a vendor's pack", () => {
  test('holds nothing of its rivals, and attests the pooled figures', async () => {
    await pack('after', 'own', 'pusher');
    expect(everyByte('own')).not.toMatch(/rival-/u);
    expect(await verify('own')).toMatchObject({
      status: 0,
      transcripts: 240,
      attested: expect.arrayContaining([expect.stringContaining('pooled peer figures')]),
    });
  });

  test('cannot claim another artifact in its fingerprint', async () => {
    const name = copy('other-artifact', 'own');
    edit(name, 'findings.json', (text) => text.replace('"artifact": null', '"artifact": "v2"'));
    await rehash(name);
    expect((await verify(name)).problems).toEqual([
      expect.stringContaining('fingerprint.vendors.pusher.artifact'),
    ]);
  });

  test('cannot pass for the whole market', async () => {
    edit(copy('posing', 'own'), 'manifest.json', (text) =>
      text.replace('"vendor": "pusher"', '"vendor": null'),
    );
    expect((await verify('posing')).problems).toEqual([expect.stringContaining('its plan withholds 3')]);
  });

  test("leaves those out among too few rivals, says which tests it cannot redo, and owns up to a rival's corrected list", async () => {
    const store = await audit('duel', [['pusher', 'h8', ['h8']], ...RIVALS.slice(0, 2)]);
    const { design } = await loadAudit(store, 'duel');
    const vendors = design.vendors.map((one) => (one.id === 'rival-one' ? { ...one, partners: null } : one));
    await analyzeRun(store, 'duel', { design: { ...design, vendors } });
    await pack('duel', 'duel', 'pusher');
    expect(everyByte('duel')).not.toMatch(/rival-/u);
    expect(JSON.parse(readFileSync(join(cwd, 'duel/findings.json'), 'utf8')).departures).toEqual([
      'vendors.*',
    ]);
    expect(JSON.parse(readFileSync(join(cwd, 'duel/peers.json'), 'utf8')).byVendor.pusher).toMatchObject({
      units: [],
      pickShares: [],
    });
    expect(await verify('duel')).toMatchObject({
      status: 0,
      attested: expect.arrayContaining([expect.stringContaining('Tests B and C')]),
    });
  });
});
