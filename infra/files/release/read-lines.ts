import type { z } from 'zod';
import { readJsonLines } from '../json-lines.js';
import { refuseIfAny } from '../messages.js';

/** A whole JSON Lines file. A refusal lists every bad line, so that one round of edits mends it. */
export async function readAllLines<T>(path: string, schema: z.ZodType<T>): Promise<T[]> {
  const values: T[] = [];
  const problems: string[] = [];
  for await (const entry of readJsonLines(path, schema)) {
    if ('problem' in entry) problems.push(entry.problem);
    else values.push(entry.value);
  }
  refuseIfAny(problems);
  return values;
}
