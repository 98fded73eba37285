import { z } from 'zod';
import type { Agent } from '../../audit/domain/agent.js';
import { isRecord } from '../../audit/domain/json.js';
import { type ChatConfig, type ChatProtocol, connectChat, type ReplyBuilder } from './chat.js';
import { asText, extra, TokenCount } from './json.js';
import { type Draft, emptyDraft } from './reply.js';

/** The API demands a limit. */
const DEFAULT_MAX_TOKENS = 4096;

const Usage = z.object({
  input_tokens: extra(TokenCount),
  cache_creation_input_tokens: extra(TokenCount),
  cache_read_input_tokens: extra(TokenCount),
  output_tokens: extra(TokenCount),
});

const Citation = z.object({ cited_text: extra(z.string()) });

/** A content block, or a delta to one: they name their parts alike. */
const Block = z.object({
  type: z.string().default(''),
  text: z.string().optional(),
  thinking: extra(z.string()),
  name: extra(z.string()),
  input: z.unknown().optional(),
  partial_json: extra(z.string()),
  citations: extra(z.array(Citation)),
  citation: extra(Citation),
  stop_reason: extra(z.string()),
});

const steps = extra(z.array(z.unknown()));

const AssistantMessage = z.object({
  model: extra(z.string()),
  content: z.array(Block),
  stop_reason: extra(z.string()),
  usage: extra(Usage),
  steps,
});

const MessageEvent = z.object({
  type: z.string(),
  message: AssistantMessage.partial({ content: true }).optional(),
  content_block: Block.optional(),
  delta: Block.optional(),
  usage: extra(Usage),
  steps,
});

const ENDINGS = new Map<string, Draft['ending']>([
  ['max_tokens', 'truncated'],
  ['model_context_window_exceeded', 'truncated'],
  ['pause_turn', 'truncated'],
  ['refusal', 'refused'],
]);

class MessageBuilder implements ReplyBuilder {
  readonly draft = emptyDraft();
  started = false;
  stopped = false;
  #separator = '';

  addBody(value: unknown): boolean {
    const { data } = AssistantMessage.safeParse(value);
    if (data) this.#addMessage(data);
    return data !== undefined;
  }

  addEvent(value: unknown): boolean {
    const { data } = MessageEvent.safeParse(value);
    if (!data) return false;
    const { message, content_block: block, delta, usage } = data;
    if (message) this.#addMessage(message);
    this.started ||= (message ?? block ?? delta) !== undefined;
    if (block) this.#addBlock(block);
    if (delta) this.#addBlock(delta);
    this.#addMessage({ usage, steps: data.steps, stop_reason: delta?.stop_reason });
    return true;
  }

  #addMessage(message: Partial<z.infer<typeof AssistantMessage>>): void {
    this.draft.model ??= message.model;
    for (const block of message.content ?? []) this.#addBlock(block);
    for (const step of message.steps ?? []) this.draft.steps.push(step);
    if (message.usage) this.#count(message.usage);
    if (!message.stop_reason) return;
    this.stopped = true;
    this.draft.ending = ENDINGS.get(message.stop_reason) ?? 'complete';
  }

  #addBlock(block: z.infer<typeof Block>): void {
    const { draft } = this;
    if (block.text) {
      draft.text += this.#separator + block.text;
      this.#separator = '';
    }
    draft.reasoning += block.thinking ?? '';
    for (const cited of block.citations ?? [block.citation]) {
      if (cited?.cited_text) draft.passages.push(cited.cited_text);
    }
    if (block.type.endsWith('tool_use')) {
      draft.toolCalls.push({ name: block.name ?? '', arguments: asText(block.input ?? {}) });
      // Text before a tool call and text after it are separate paragraphs.
      if (draft.text) this.#separator = '\n\n';
    }
    // A streamed call starts with an empty input, which its pieces then replace.
    const call = draft.toolCalls.at(-1);
    if (call && block.partial_json)
      call.arguments = (call.arguments === '{}' ? '' : call.arguments) + block.partial_json;
  }

  /** Counts in a stream are running totals, and a later event may leave out the input. */
  #count(usage: z.infer<typeof Usage>): void {
    const cached = (usage.cache_creation_input_tokens ?? 0) + (usage.cache_read_input_tokens ?? 0);
    this.draft.usage = {
      inputTokens: Math.max((usage.input_tokens ?? 0) + cached, this.draft.usage?.inputTokens ?? 0),
      outputTokens: usage.output_tokens ?? this.draft.usage?.outputTokens ?? 0,
    };
  }
}

const MESSAGES: ChatProtocol = {
  replyName: 'an Anthropic message',
  path: (base) => `${base.replace(/\/v1(?:\/messages)?$/u, '')}/v1/messages`,
  headers: (apiKey) => ({ 'anthropic-version': '2023-06-01', ...(apiKey && { 'x-api-key': apiKey }) }),
  fields: ({ maxTokens }, system, messages) => ({
    max_tokens: maxTokens ?? DEFAULT_MAX_TOKENS,
    system: system || undefined,
    // The API refuses an empty turn, and joins the user turns on either side of one that is left out.
    messages: messages.filter(({ content }) => content.trim() !== ''),
  }),
  isLastEvent: (_, value) => isRecord(value) && value.type === 'message_stop',
  newReply: () => new MessageBuilder(),
};

export function connect(config: ChatConfig): Promise<Agent> {
  return connectChat(config, MESSAGES);
}
