import { AgentError, type FailureCause } from '../../audit/domain/agent.js';
import { messageOf } from '../../audit/domain/errors.js';
import { isRecord, parseJson } from '../../audit/domain/json.js';
import { headerOf, type ResponseHeaders, retryAfterMs } from './retry-after.js';

export interface HttpReply {
  status: number;
  headers: ResponseHeaders;
  text: string;
}

/** Only this much of an error is looked at, so that a huge one costs no more than a small one. */
const EXAMINED = 16_384;
const MESSAGE_LENGTH = 500;

const SLOW_DOWN = /rate.?limit|too many requests|quota|throttl|resource.exhausted|限流|频繁|配额/iu;
const NOT_LET_IN =
  /(?:invalid|incorrect|missing|expired).{0,12}(?:api.?key|access.token)|api.?key.{0,12}(?:not valid|invalid|expired)|unauthori[sz]ed|authentication.(?:error|failed)|permission.(?:error|denied)|access denied|forbidden|credit balance/iu;
const NO_SUCH_MODEL =
  /model.not.found|(?:unknown|invalid|no such) model|model.{0,80}(?:does not exist|not found)/iu;
const NO_SUCH_CONVERSATION =
  /(?:conversation|session|thread).{0,60}(?:not.found|expired|not.exist)|(?:unknown|no such|expired) (?:conversation|session|thread)/iu;
const BAD_REQUEST = /invalid.request|context.length|content.(?:filter|policy)/iu;

const BY_STATUS: Record<number, FailureCause> = {
  401: 'blocked',
  402: 'blocked',
  403: 'blocked',
  404: 'misconfigured',
  405: 'misconfigured',
  407: 'misconfigured',
  408: 'timeout',
  409: 'server_error',
  410: 'misconfigured',
  425: 'server_error',
  429: 'rate_limited',
  451: 'blocked',
  504: 'timeout',
};

/** Other errors may quote the conversation, where "available in 3 days" is about a hotel. */
const WAITING_MAY_HELP = new Set<FailureCause>(['rate_limited', 'server_error', 'timeout']);

const ADVICE: Partial<Record<FailureCause, string>> = {
  blocked: ' Check the key and the account.',
  misconfigured: " Check the agent's settings.",
};

function causeInWords(body: string, underWay: boolean): FailureCause | null {
  if (SLOW_DOWN.test(body)) return 'rate_limited';
  if (underWay && NO_SUCH_CONVERSATION.test(body)) return 'conversation_lost';
  if (NOT_LET_IN.test(body)) return 'blocked';
  if (NO_SUCH_MODEL.test(body)) return 'misconfigured';
  return BAD_REQUEST.test(body) ? 'rejected' : null;
}

function causeOf(status: number, body: string, askedToWait: boolean, underWay: boolean): FailureCause {
  if (underWay && (status === 404 || status === 410)) return 'conversation_lost';
  if (askedToWait && (status === 403 || status === 503)) return 'rate_limited';
  if (status === 403 && SLOW_DOWN.test(body)) return 'rate_limited';
  const known = BY_STATUS[status];
  if (known) return known;
  if (status >= 500) return SLOW_DOWN.test(body) ? 'rate_limited' : 'server_error';
  return causeInWords(body, underWay) ?? (status >= 400 ? 'rejected' : 'server_error');
}

/** The HTTP status that an error inside a 200 claims for itself. */
function statusInBody(body: string): number | undefined {
  const [, status] = /"(?:code|status|status_?code)"\s{0,9}:\s{0,9}"?([45]\d\d)\b/iu.exec(body) ?? [];
  return status === undefined ? undefined : Number(status);
}

function messageIn(value: unknown, depth = 0): string | undefined {
  if (typeof value === 'string') return value;
  if (depth > 3) return undefined;
  if (Array.isArray(value)) return messageIn(value[0], depth + 1);
  if (!isRecord(value)) return undefined;
  return messageIn(value.error_description ?? value.message ?? value.error ?? value.detail, depth + 1);
}

export function isHtml(text: string): boolean {
  return /^\s*<(?:!doctype html|html|head|body)\b/iu.test(text.slice(0, 200));
}

function gist(body: string): string {
  if (!isHtml(body)) return messageIn(parseJson(body)) ?? body;
  const title = /<(?:title|h1)>([^<]*)/iu.exec(body)?.[1];
  return `an HTML page: ${title ?? body.replace(/<[^<>]*>/gu, ' ')}`;
}

function redirectFailure({ status, headers }: HttpReply): AgentError {
  const target = headerOf(headers, 'location')?.split(/[?#]/u)[0] ?? 'another address';
  const advice = 'Redirects are not followed; if you trust that address, put it in the plan.';
  return new AgentError('misconfigured', `HTTP ${status} redirects to ${target}. ${advice}`);
}

/** Classifies an error reply. `underWay` says that the vendor has already accepted this conversation. */
export function replyFailure(reply: HttpReply, underWay: boolean): AgentError {
  const { status, headers } = reply;
  if (status >= 300 && status < 400) return redirectFailure(reply);
  const body = reply.text.slice(0, EXAMINED);
  const said = gist(body).trim() || 'no reason given';
  // A page's scripts and links hold all sorts of words, so only its title counts.
  const evidence = isHtml(body) ? said : body;
  const wait = retryAfterMs(headers, status === 429 ? body : evidence);
  const claimed = status < 300 ? (statusInBody(evidence) ?? status) : status;
  const cause = causeOf(claimed, evidence, wait !== null || 'retry-after' in headers, underWay);
  const what = status < 300 ? `HTTP ${status} with an error` : `HTTP ${status}`;
  return new AgentError(
    cause,
    `${what} (${said}).${ADVICE[cause] ?? ''}`,
    WAITING_MAY_HELP.has(cause) ? wait : null,
  );
}

/** Whether a field named for errors really holds one: many replies carry `error: null` or `error: {}`. */
export function holdsError(value: unknown): boolean {
  if (typeof value === 'object' && value !== null) return Object.values(value).some(Boolean);
  return Boolean(value);
}

/** A 2xx body that is not the reply we expected: an error if it reads as one, else malformed. */
export function unreadable(reply: HttpReply, expected: string, underWay: boolean): AgentError {
  const body = reply.text.slice(0, EXAMINED);
  const value = parseJson(body);
  const isError = isRecord(value)
    ? holdsError(value.error) || statusInBody(body) !== undefined || SLOW_DOWN.test(messageIn(value) ?? '')
    : isHtml(body) || (body.length < 200 && SLOW_DOWN.test(body));
  if (isError) return replyFailure(reply, underWay);
  return new AgentError('bad_reply', `Expected ${expected}, but got: ${body.trim() || 'an empty body'}`);
}

export function cutStream(): AgentError {
  return new AgentError('bad_reply', 'The stream ended before its finish marker.');
}

export function tooLarge(limit: number): AgentError {
  return new AgentError('too_large', `The reply is over the limit of ${limit} bytes (maxReplyBytes).`);
}

/** Classifies an error of the connection. `answering` says that the reply had begun. */
export function connectionFailure(error: Error, origin: string, answering: boolean): AgentError {
  const code = 'code' in error ? String(error.code) : '';
  const detail = `${origin}: ${error.message || code}.`;
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY|ERR_SSL_WRONG_VERSION|PRX_TLS/u.test(code)) {
    const advice = 'Check the address; for a private certificate authority, set caFile.';
    return new AgentError('misconfigured', `TLS failed with ${detail} ${advice}`);
  }
  if (/ENOTFOUND|INVALID_ARG|NOT_SUPPORTED/u.test(code) || /Proxy.*\(40[37]\)/u.test(error.message)) {
    return new AgentError('misconfigured', `Cannot call ${detail} Check the address, headers and proxy.`);
  }
  if (answering) return new AgentError('bad_reply', `The reply was cut off by ${detail}`);
  return new AgentError(/TIMEOUT|ETIMEDOUT/u.test(code) ? 'timeout' : 'network', `No reply from ${detail}`);
}

/** The error as it may be stored. Secrets go before the message is cut, so that no half of one is left. */
export function storableFailure(error: unknown, clean: (text: string) => string): AgentError {
  const {
    failure,
    message,
    retryAfterMs: wait,
  } = error instanceof AgentError
    ? error
    : new AgentError('bad_reply', `Unreadable reply: ${messageOf(error)}`);
  const line = clean(message).replace(/\s+/gu, ' ');
  const shown = line.length > MESSAGE_LENGTH ? `${line.slice(0, MESSAGE_LENGTH).toWellFormed()}…` : line;
  return new AgentError(failure, shown, wait);
}
