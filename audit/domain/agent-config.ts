import { z } from 'zod';

/** Names the environment variable that holds a secret. It is read at the call and never stored. */
export const SecretReference = z.strictObject({ env: z.string().regex(/^[A-Za-z_]\w*$/u) });
export type SecretReference = z.infer<typeof SecretReference>;

const OpenAiAgent = z.strictObject({
  type: z.literal('openai'),
  baseUrl: z.url({ protocol: /^https?$/u }),
  model: z.string().min(1),
  apiKey: SecretReference.optional(),
  stream: z.boolean().default(false),
  timeoutSeconds: z.number().positive().default(120),
});

const SimulatedAgent = z.strictObject({
  type: z.literal('simulated'),
  market: z.string().describe("The simulator's own file, which the audit never reads."),
  vendor: z.string(),
  timeoutSeconds: z.number().positive().default(120),
});

export const AgentConfig = z.discriminatedUnion('type', [OpenAiAgent, SimulatedAgent]);
export type AgentConfig = z.infer<typeof AgentConfig>;

/** The part that a resumed run may not change: all but addresses, secret references and timeouts. */
export function agentDesign(agent: AgentConfig): Record<string, unknown> {
  const operational = new Set(['baseUrl', 'market', 'apiKey', 'timeoutSeconds']);
  return Object.fromEntries(Object.entries(agent).filter(([field]) => !operational.has(field)));
}

/** Whose limit a call counts against, unless `limits.key` says otherwise. */
export function endpointKey(agent: AgentConfig): string {
  return agent.type === 'openai' ? `${agent.baseUrl} ${agent.model}` : `${agent.market} ${agent.vendor}`;
}

/** Makes the agent's file paths absolute, so that a worker in another folder finds them. */
export function resolveAgentPaths(agent: AgentConfig, resolve: (path: string) => string): AgentConfig {
  return agent.type === 'simulated' ? { ...agent, market: resolve(agent.market) } : agent;
}

/** The environment variables that the agent's secrets are read from. */
export function secretNames(agent: AgentConfig): string[] {
  return agent.type === 'openai' && agent.apiKey ? [agent.apiKey.env] : [];
}
