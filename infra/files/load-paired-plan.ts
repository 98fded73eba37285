import { dirname } from 'node:path';
import { resolveAgentPaths } from '../../audit/domain/agent-config.js';
import type { Endpoint } from '../../audit/domain/plan.js';
import { PairedPlan } from '../../audit/paired/live/plan.js';
import { checkDocument, openDocument } from './document.js';
import { refusal, refuseIfAny } from './messages.js';
import { withAbsolutePaths } from './plan/agents.js';
import { PlanContext } from './plan/context.js';
import type { FieldPath } from './schema-problems.js';

/** Reads the plan of a paired experiment. A refusal gives each problem's file, line and field. */
export async function loadPairedPlan(path: string): Promise<PairedPlan> {
  const source = await openDocument(path);
  const context = new PlanContext(source, dirname(path));
  const checked = checkDocument(source, PairedPlan);
  if ('problems' in checked) {
    context.refuse(checked.problems);
    throw refusal(context.problems);
  }
  const named: { field: FieldPath; file: string }[] = [];
  const locate = <E extends Endpoint>(endpoint: E, ...field: FieldPath): E => {
    resolveAgentPaths(endpoint.agent, (file) => {
      named.push({ field: [...field, 'agent'], file });
      return file;
    });
    return withAbsolutePaths(endpoint, context);
  };
  const { producers, readers, judge } = checked.value;
  const plan = {
    ...checked.value,
    producers: producers.map((producer, at) => locate(producer, 'producers', at)),
    readers: readers.map((reader, at) => locate(reader, 'readers', at)),
    judge: judge && locate(judge, 'judge'),
  };
  for (const { field, file } of named) await context.read(field, file, () => Promise.resolve());
  refuseIfAny(context.problems);
  return plan;
}
