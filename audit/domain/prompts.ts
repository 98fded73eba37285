import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parse } from 'yaml';
import type { z } from 'zod';
import { required } from './errors.js';
import { sha256 } from './hash.js';
import { packagePath } from './package.js';

/** Loads `prompts/<id>.yaml`. An id ends in its version, as in `shopper-en.v1`; a released file never changes. */
export function loadPrompt<T>(id: string, schema: z.ZodType<T>): T {
  return schema.parse(parse(readFileSync(packagePath('prompts', `${id}.yaml`), 'utf8')));
}

/** Fills each `{slot}` in one pass, so that braces in a value stay text. */
export function fill(template: string, slots: Readonly<Record<string, string | number>>): string {
  return template.replace(/\{(\w+)\}/gu, (_, name: string) =>
    String(required(slots[name], `the slot {${name}}`)),
  );
}

/** The hash of each prompt file in this package, by id. */
export function promptHashes(): Record<string, string> {
  const files = readdirSync(packagePath('prompts')).filter((file) => file.endsWith('.yaml'));
  return Object.fromEntries(
    files
      .toSorted()
      .map((file) => [basename(file, '.yaml'), sha256(readFileSync(packagePath('prompts', file)))]),
  );
}
