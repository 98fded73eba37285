import { readdirSync, readFileSync } from 'node:fs';
import { extname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { hashValue, sha256 } from './hash.js';

const PRODUCT_FOLDERS = [
  'activities',
  'audit',
  'cli',
  'infra',
  'runtime',
  'simulator',
  'workers',
  'workflows',
];

let known: string | undefined;

/** A hash of the running code, which tells apart two builds that share a version number. */
export function codeHash(): string {
  if (known !== undefined) return known;
  const root = fileURLToPath(new URL('../..', import.meta.url));
  const files = PRODUCT_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
      .filter((file) => extname(file) === extname(import.meta.url))
      .map((file) => join(folder, file)),
  );
  const hashes = files.map((file) => [file.replaceAll(sep, '/'), sha256(readFileSync(join(root, file)))]);
  known = hashValue(Object.fromEntries(hashes));
  return known;
}
