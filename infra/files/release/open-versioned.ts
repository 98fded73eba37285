import { dirname } from 'node:path';
import type { z } from 'zod';
import { refuseNewerFormat } from '../../../audit/domain/frozen-plan.js';
import { checkDocument, locateProblem, openDocument } from '../document.js';
import { refusal } from '../messages.js';
import { PlanContext } from '../plan/context.js';

/** Reads a gate, a suite or a teacher. The context reads the files that it names, and places later problems. */
export async function openVersioned<T>(
  path: string,
  schema: z.ZodType<T>,
  knownFormat: number,
): Promise<{ written: T; context: PlanContext }> {
  const source = await openDocument(path);
  refuseNewerFormat(source.value, knownFormat, path);
  const checked = checkDocument(source, schema);
  if ('problems' in checked) throw refusal(checked.problems.map((problem) => locateProblem(source, problem)));
  return { written: checked.value, context: new PlanContext(source, dirname(path)) };
}
