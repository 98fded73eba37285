import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

// This file runs from the source tree in tests, and from one level deeper, in dist/, otherwise.
const sourceRoot = fileURLToPath(new URL('../..', import.meta.url));
const root = existsSync(join(sourceRoot, 'package.json')) ? sourceRoot : join(sourceRoot, '..');

/** The path of a file that ships with the package. */
export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}

export const VERSION = (JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as { version: string })
  .version;
