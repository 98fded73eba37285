import { resolve } from 'node:path';
import { type AgentConfig, resolveAgentPaths } from '../../../audit/domain/agent-config.js';
import { HelperRole } from '../../../audit/domain/model-help.js';
import type { Endpoint } from '../../../audit/domain/plan.js';
import type { FieldPath } from '../schema-problems.js';
import type { PlanContext } from './context.js';
import type { PlanOutline } from './outline.js';

/** Every file that a vendor's agent or a helping model names must exist. */
export async function checkAgentFiles(
  { vendors, modelHelp = {} }: PlanOutline,
  context: PlanContext,
): Promise<void> {
  const named: { field: FieldPath; file: string }[] = [];
  const collect = (field: FieldPath, agent: AgentConfig | undefined): void => {
    if (agent === undefined) return;
    resolveAgentPaths(agent, (file) => {
      named.push({ field, file });
      return file;
    });
  };
  for (const [index, { agent }] of vendors.entries()) collect(['vendors', index, 'agent'], agent);
  for (const role of HelperRole.options) collect(['modelHelp', role, 'agent'], modelHelp[role]?.agent);
  for (const { field, file } of named) await context.read(field, file, () => Promise.resolve());
}

export function withAbsolutePaths<E extends Endpoint>(endpoint: E, context: PlanContext): E {
  return { ...endpoint, agent: resolveAgentPaths(endpoint.agent, (file) => resolve(context.pathOf(file))) };
}
