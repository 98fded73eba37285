import { type JsonValue, query } from 'jsonpath-rfc9535';
import type { Condition, HttpAgent } from '../../../audit/domain/http-agent-config.js';
import { isRecord, parseJson } from '../../../audit/domain/json.js';
import type { StreamEvent } from '../event-stream.js';
import { holdsError, replyFailure, unreadable } from '../failure.js';
import { asText, TokenCount } from '../json.js';
import { type Draft, emptyDraft } from '../reply.js';
import { headerOf, type ResponseHeaders } from '../retry-after.js';

/** A whole body, or one event of a stream. */
interface Piece extends StreamEvent {
  json: unknown;
}

/** The values at a path, with a list's entries taken one by one. */
export function select(json: unknown, path: string | undefined): unknown[] {
  if (json === undefined || path === undefined) return [];
  return query(json as JsonValue, path).flatMap((value): unknown[] =>
    Array.isArray(value) ? value : [value],
  );
}

function holds(condition: Condition | undefined, piece: Piece): boolean {
  if (!condition) return false;
  const { event, data, path, equals } = condition;
  const isWanted = (value: unknown): boolean => (equals === undefined ? Boolean(value) : value === equals);
  return (
    (event === undefined || event === (piece.event ?? 'message')) &&
    (data === undefined || data === piece.data.trim()) &&
    (path === undefined || select(piece.json, path).some(isWanted))
  );
}

function toolCallOf(value: unknown): Draft['toolCalls'][number] {
  if (!isRecord(value)) return { name: asText(value), arguments: '' };
  const call = isRecord(value.function) ? value.function : value;
  const parameters = call.arguments ?? call.args ?? call.input ?? call.params ?? call.parameters;
  return { name: asText(call.name ?? call.tool), arguments: asText(parameters) };
}

function isSet(value: unknown): boolean {
  return value !== null && value !== undefined && value !== '';
}

/** Gathers one reply by the plan's paths. */
export class Extraction {
  readonly draft = emptyDraft();
  /** The values that `keep` names, as far as this reply gave them. */
  readonly kept = new Map<string, unknown>();
  /** The reply's path matched something, if only a null. */
  foundText = false;

  constructor(
    private readonly config: HttpAgent,
    private readonly underWay: boolean,
  ) {}

  addBody(data: string): void {
    const piece = this.#open({ data });
    this.#addText(piece, '\n\n');
    this.#addRest(piece);
  }

  /** Returns true for the finish marker. */
  readonly addEvent = (event: StreamEvent): boolean => {
    const { stream, reply } = this.config;
    const piece = this.#open(event);
    const isLast = holds(stream?.finishWhen, piece);
    const isPlain = reply.text === '$';
    const wanted = stream?.textWhen ? holds(stream.textWhen, piece) : !(isPlain && isLast);
    if (
      wanted &&
      piece.json === undefined &&
      !isPlain &&
      !isLast &&
      (event.event ?? 'message') === 'message'
    ) {
      throw unreadable({ status: 200, headers: {}, text: event.data }, 'a whole stream event', this.underWay);
    }
    if (wanted) this.#addText(piece, '');
    this.#addRest(piece);
    return isLast;
  };

  /** An opening call's reply gives only values to keep. */
  addOpening(data: string): void {
    this.#open({ data });
  }

  addHeaders(headers: ResponseHeaders): void {
    for (const [name, source] of Object.entries(this.config.keep ?? {})) {
      if (typeof source === 'object') this.#keep(name, headerOf(headers, source.header.toLowerCase()));
    }
  }

  #open(event: StreamEvent): Piece {
    const json = parseJson(event.data);
    const error = select(json, this.config.reply.error).find(holdsError);
    if (error !== undefined || event.event === 'error') {
      throw replyFailure({ status: 200, headers: {}, text: event.data }, this.underWay);
    }
    for (const [name, source] of Object.entries(this.config.keep ?? {})) {
      if (typeof source === 'string') this.#keep(name, select(json, source)[0]);
    }
    return { ...event, json };
  }

  #keep(name: string, value: unknown): void {
    if (isSet(value)) this.kept.set(name, value);
  }

  #addText({ data, json }: Piece, separator: string): void {
    const { reply, stream } = this.config;
    const found = reply.text === '$' ? [data] : select(json, reply.text);
    this.foundText ||= found.length > 0;
    const text = found.filter(isSet).map(asText).join(separator);
    if (text) this.draft.text = stream?.cumulative ? text : this.draft.text + text;
  }

  #addRest(piece: Piece): void {
    const { draft } = this;
    const paths = this.config.reply;
    const at = (path: string | undefined): unknown[] => select(piece.json, path).filter(isSet);
    const count = (path: string | undefined): number | undefined => TokenCount.safeParse(at(path)[0]).data;
    draft.reasoning += at(paths.reasoning).map(asText).join('');
    draft.model = asText(at(paths.model)[0]) || draft.model;
    for (const passage of at(paths.passages)) draft.passages.push(asText(passage));
    for (const call of at(paths.toolCalls)) draft.toolCalls.push(toolCallOf(call));
    for (const step of at(paths.steps)) draft.steps.push(step);
    const inputTokens = count(paths.inputTokens) ?? draft.usage?.inputTokens;
    const outputTokens = count(paths.outputTokens) ?? draft.usage?.outputTokens;
    if ((inputTokens ?? outputTokens) !== undefined) {
      draft.usage = { inputTokens: inputTokens ?? 0, outputTokens: outputTokens ?? 0 };
    }
    if (holds(paths.truncatedWhen, piece)) draft.ending = 'truncated';
    if (holds(paths.refusedWhen, piece)) draft.ending = 'refused';
  }
}
