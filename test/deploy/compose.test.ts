import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { packagePath } from '../../audit/domain/package.js';
import { scratchFolder } from '../support/scratch.js';
import { parseArguments, runTool, toolPath } from './tools.js';

const COMPOSE = packagePath('infra', 'compose.yaml');

beforeAll(() => toolPath('docker-compose').then(() => {}));

async function config(file: string) {
  const env = { HOME: scratchFolder(), CLICKHOUSE_PASSWORD: 'check' };
  return JSON.parse(await runTool('docker-compose', ['--file', file, 'config', '--format=json'], env));
}

it('docker-compose takes the file, whose commands are real and whose ports are on loopback', async () => {
  const { services } = await config(COMPOSE);
  for (const name of ['worker', 'writer', 'migrate']) {
    expect(existsSync(join(services[name].build.context, services[name].build.dockerfile))).toBe(true);
    await parseArguments(services[name].command);
  }
  const ports = Object.keys(services).flatMap((name) => services[name].ports ?? []);
  expect(new Set(ports.map((port) => port.host_ip))).toEqual(new Set(['127.0.0.1']));
});

it.each([
  ['a misspelt field', 'stop_grace_period:', 'stop_grace:', /stop_grace/u],
  ['a service that does not exist', 'redis: { condition', 'cache: { condition', /undefined service "cache"/u],
])('the check fails on %s', async (_, sound, broken, complaint) => {
  const folder = scratchFolder({ 'compose.yaml': readFileSync(COMPOSE, 'utf8').replace(sound, broken) });
  await expect(config(join(folder, 'compose.yaml'))).rejects.toThrow(complaint);
});

it('the image holds every file that the package ships', () => {
  const { files } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  const copied = readFileSync(packagePath('Dockerfile'), 'utf8').match(
    /(?<=^COPY --from=build.* \/app\/)\S+/gmu,
  );
  expect(copied).toEqual(expect.arrayContaining(files.filter((file: string) => !file.startsWith('!'))));
});
