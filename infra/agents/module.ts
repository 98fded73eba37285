import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import type { AgentConfigOf } from '../../audit/domain/agent-config.js';
import { type Agent, AgentError, AgentReply } from '../../audit/domain/agent.js';
import { InputError, messageOf } from '../../audit/domain/errors.js';
import { within } from './deadline.js';
import { replyFailure } from './failure.js';
import { type Message, withSystem } from './history.js';
import { extra, TokenCount } from './json.js';
import { type Draft, emptyDraft, finishReply, safely } from './reply.js';
import { Secrets } from './secrets.js';

type ModuleConfig = AgentConfigOf<'module'>;

/** What an agent module's default export is called with, once for each turn. */
export interface ModuleTurn {
  message: string;
  /** The whole conversation, from any system prompt to `message`. */
  messages: Message[];
  /** The module's own notes on this conversation; empty at its first turn. */
  state: Record<string, unknown>;
  options: Record<string, unknown>;
  secrets: Record<string, string>;
  signal: AbortSignal;
  traceparent: string | undefined;
}

const callable = <Signature>(): z.ZodType<Signature> =>
  z.custom<Signature>((value) => typeof value === 'function');

const AgentModule = z.object({
  default: callable<(turn: ModuleTurn) => unknown>(),
  close: callable<() => unknown>().optional(),
});

const ModuleReply = z.strictObject({
  ...AgentReply.shape,
  ending: AgentReply.shape.ending.default('complete'),
  usage: z.object({ inputTokens: TokenCount, outputTokens: TokenCount }).optional(),
  steps: z.array(z.unknown()).optional(),
});

/** The fields that vendors' SDKs put on their errors. */
const Thrown = z.object({
  status: extra(z.number().min(400).max(599)),
  retryAfterMs: extra(z.number().min(0)),
});

/** Agents that share a file share its state, so the last of them closes it. */
const usersByPath = new Map<string, number>();

async function load({ path, timeoutSeconds }: ModuleConfig): Promise<z.infer<typeof AgentModule>> {
  const loading = within<unknown>(
    Math.max(timeoutSeconds, 30),
    new AbortController().signal,
    () => import(pathToFileURL(path).href),
  );
  const exports = await loading.catch((error: unknown) => {
    throw new InputError(`Cannot load the agent module ${path}: ${messageOf(error)}`);
  });
  const { data } = AgentModule.safeParse(exports);
  if (data) return data;
  throw new InputError(
    `${path} must export a default function that answers one turn; close, if exported, is a function too.`,
  );
}

function draftOf(returned: unknown): Draft {
  const { data, error } = ModuleReply.safeParse(typeof returned === 'string' ? { text: returned } : returned);
  if (error) {
    throw new AgentError(
      'misconfigured',
      `The module must return text or { text, … }: ${z.prettifyError(error)}`,
    );
  }
  const given = Object.entries(data).filter(([, value]) => value !== undefined);
  return { ...emptyDraft(), ...Object.fromEntries(given) };
}

function thrownFailure(error: unknown, underWay: boolean): AgentError {
  const { status, retryAfterMs } = Thrown.safeParse(error).data ?? {};
  const {
    failure,
    message,
    retryAfterMs: statedWait,
  } = status
    ? replyFailure({ status, headers: {}, text: messageOf(error) }, underWay)
    : new AgentError(retryAfterMs === undefined ? 'server_error' : 'rate_limited', messageOf(error));
  return new AgentError(failure, `The module threw: ${message}`, retryAfterMs ?? statedWait);
}

export async function connect(config: ModuleConfig): Promise<Agent> {
  const { path, options = {}, timeoutSeconds, maxReplyBytes } = config;
  const module = await load(config);
  const secrets = new Secrets();
  usersByPath.set(path, (usersByPath.get(path) ?? 0) + 1);

  function readSecrets(): Record<string, string> {
    return Object.fromEntries(
      Object.entries(config.secrets ?? {}).map(([name, from]) => [name, secrets.read(from)]),
    );
  }

  async function answer(turn: ModuleTurn, underWay: boolean): Promise<unknown> {
    try {
      return await module.default(turn);
    } catch (error) {
      throw thrownFailure(error, underWay);
    }
  }

  return {
    stateful: config.stateful,
    async close() {
      const users = (usersByPath.get(path) ?? 0) - 1;
      usersByPath.set(path, Math.max(users, 0));
      if (users === 0) await module.close?.();
    },
    converse(system) {
      const state = {};
      let history: readonly Message[] = [];
      return {
        send: (message, { signal, traceparent }) =>
          safely(secrets, signal, async () => {
            const messages: Message[] = [...history, { role: 'user', content: message }];
            // Copies, so that a module which changes what it is given changes no later turn.
            const copies = structuredClone({ messages: [...withSystem(system ?? '', messages)], options });
            const turn = { ...copies, message, state, secrets: readSecrets(), traceparent };
            const returned = await within(timeoutSeconds, signal, (givenUp) =>
              answer({ ...turn, signal: givenUp }, history.length > 0),
            );
            const reply = finishReply(draftOf(returned), secrets, maxReplyBytes);
            history = [...messages, { role: 'assistant', content: reply.text }];
            return reply;
          }),
      };
    },
  };
}
