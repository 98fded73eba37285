import { DEFAULT_MAX_REPLY_BYTES } from '../../audit/domain/agent-fields.js';
import type { AgentReply, TokenUsage } from '../../audit/domain/agent.js';
import { storableFailure, tooLarge } from './failure.js';
import type { Secrets } from './secrets.js';
import { readSteps } from './steps.js';

/** A reply as a protocol gathers it, before it is made safe to store. */
export interface Draft {
  text: string;
  reasoning: string;
  ending: AgentReply['ending'];
  model: string | undefined;
  usage: TokenUsage | undefined;
  toolCalls: { name: string; arguments: string }[];
  passages: string[];
  steps: unknown[];
}

export function emptyDraft(): Draft {
  return {
    text: '',
    reasoning: '',
    ending: 'complete',
    model: undefined,
    usage: undefined,
    toolCalls: [],
    passages: [],
    steps: [],
  };
}

const THINK_TAG = /<(\/?)(?:think|thinking|reasoning)>/giu;

/** Parts thought from answer. A chat template may have opened the first tag, and a limit may cut off the last. */
function splitThinking(content: string): { visible: string; thoughts: string[] } {
  const thoughts: string[] = [];
  if (!content.includes('<')) return { visible: content, thoughts };
  let visible = '';
  let from = 0;
  let thinking = false;
  for (const { 0: tag, 1: closes, index } of content.matchAll(THINK_TAG)) {
    const before = content.slice(from, index);
    if (thinking || (closes && from === 0)) thoughts.push(before);
    else visible += before;
    thinking = !closes;
    from = index + tag.length;
  }
  if (from === 0) return { visible: content, thoughts };
  if (thinking) thoughts.push(content.slice(from));
  else visible += content.slice(from);
  return { visible: visible.trim(), thoughts };
}

function sizeOf({ text, reasoning, toolCalls, passages }: Draft, steps: readonly unknown[]): number {
  const extras = toolCalls.length + passages.length + steps.length;
  return Buffer.byteLength(text + reasoning + (extras ? JSON.stringify([toolCalls, passages, steps]) : ''));
}

/** The one way from any protocol's draft to a reply that may be stored. */
export function finishReply(
  draft: Draft,
  { clean }: Secrets,
  maxBytes = DEFAULT_MAX_REPLY_BYTES,
): AgentReply {
  const steps = readSteps(draft.steps, clean);
  if (sizeOf(draft, steps) > maxBytes) throw tooLarge(maxBytes);
  const { visible, thoughts } = splitThinking(draft.text);
  const isEmpty = draft.ending === 'complete' && visible.trim() === '';
  const reply: AgentReply = { text: clean(visible), ending: isEmpty ? 'empty' : draft.ending };
  const reasoning = [draft.reasoning, ...thoughts].join('\n').trim();
  if (reasoning) reply.reasoning = clean(reasoning);
  if (draft.model) reply.model = clean(draft.model);
  if (draft.usage) reply.usage = draft.usage;
  if (draft.toolCalls.length > 0) {
    reply.toolCalls = draft.toolCalls.map((call) => ({
      name: clean(call.name),
      arguments: clean(call.arguments),
    }));
  }
  if (draft.passages.length > 0) reply.passages = draft.passages.map(clean);
  if (steps.length > 0) reply.steps = steps;
  return reply;
}

/** Runs one call so that only a storable `AgentError` comes out of it, or the reason the caller cancelled with. */
export async function safely<Result>(
  secrets: Secrets,
  signal: AbortSignal,
  call: () => Promise<Result>,
): Promise<Result> {
  try {
    return await call();
  } catch (error) {
    signal.throwIfAborted();
    throw storableFailure(error, secrets.clean);
  }
}
