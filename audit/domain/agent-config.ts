import { z } from 'zod';
import {
  Address,
  callLimits,
  HeaderSettings,
  NetworkSettings,
  SECRET_PLACEHOLDER,
  SecretReference,
} from './agent-fields.js';

export { SecretReference };

const chatFields = {
  model: z.string().min(1),
  apiKey: SecretReference.optional(),
  stream: z.boolean().default(false).describe('Ask for server-sent events.'),
  system: z.string().optional().describe('A system prompt for every conversation.'),
  temperature: z.number().min(0).optional(),
  maxTokens: z.number().int().positive().optional().describe('Sent as max_tokens.'),
  body: z.record(z.string(), z.json()).optional().describe('Further request fields; null removes one.'),
  headers: HeaderSettings.optional(),
  ...NetworkSettings.shape,
};

const OpenAiAgent = z.strictObject({
  type: z.literal('openai'),
  baseUrl: Address.describe('The address before /chat/completions.'),
  ...chatFields,
});

const AnthropicAgent = z.strictObject({
  type: z.literal('anthropic'),
  baseUrl: Address.describe('The address before /v1/messages.'),
  ...chatFields,
});

const SimulatedAgent = z.strictObject({
  type: z.literal('simulated'),
  market: z.string().describe("The simulator's own file, which the audit never reads."),
  vendor: z.string().describe("The vendor's id in that file."),
  ...callLimits,
});

export const AgentConfig = z.discriminatedUnion('type', [OpenAiAgent, AnthropicAgent, SimulatedAgent]);
export type AgentConfig = z.infer<typeof AgentConfig>;
export type AgentConfigOf<Type extends AgentConfig['type']> = Extract<AgentConfig, { type: Type }>;

/** The part that a resumed run may not change: all but addresses, secret references and timeouts. */
export function agentDesign(agent: AgentConfig): Record<string, unknown> {
  const operational = new Set(['baseUrl', 'market', 'apiKey', 'timeoutSeconds']);
  return Object.fromEntries(Object.entries(agent).filter(([field]) => !operational.has(field)));
}

/** Whose limit a call counts against, unless `limits.key` says otherwise. */
export function endpointKey(agent: AgentConfig): string {
  return agent.type === 'simulated' ? `${agent.market} ${agent.vendor}` : `${agent.baseUrl} ${agent.model}`;
}

/** Makes the agent's file paths absolute, so that a worker in another folder finds them. */
export function resolveAgentPaths(agent: AgentConfig, resolve: (path: string) => string): AgentConfig {
  return agent.type === 'simulated' ? { ...agent, market: resolve(agent.market) } : agent;
}

function namesIn(value: unknown): string[] {
  if (typeof value === 'string')
    return [...value.matchAll(SECRET_PLACEHOLDER)].flatMap(([, name]) => name ?? []);
  if (typeof value !== 'object' || value === null) return [];
  const reference = SecretReference.safeParse(value);
  return reference.success ? [reference.data.env] : Object.values(value).flatMap(namesIn);
}

/** The environment variables that the agent's secrets are read from. */
export function secretNames(agent: AgentConfig): string[] {
  return [...new Set(namesIn(agent))];
}
