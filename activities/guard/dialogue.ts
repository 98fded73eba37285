import { AgentError, type CallOptions } from '../../audit/domain/agent.js';
import type { Talk } from '../../audit/domain/study.js';
import type { AgentTurn, Attempt, FailedCall, ShopperTurn, Turn } from '../../audit/domain/transcript.js';
import { addSpend, NO_SPEND } from '../../infra/limits/spend.js';
import { Caller } from './caller.js';
import { backoffMs, triesUsedBy } from './failure-policy.js';
import type { Line } from './line.js';

const EVIDENCE_POLL_MS = 50;

/** What one attempt at a conversation leaves behind. */
export type DialogueRecord = Pick<Attempt, 'turns' | 'failedCalls' | 'spend' | 'startedAt' | 'finishedAt'>;

/** How a conversation is to be held. */
export interface Terms {
  system: string | null;
  /** Ends it at once. */
  signal: AbortSignal;
  /** Ends it only if it has not made a call yet. */
  withdraw?: AbortSignal;
  /** It is part of something already under way, and goes before new conversations. */
  urgent?: boolean;
  traceparent?: ((turn: number) => string) | undefined;
  /** A call has failed, so the conversation will spend some time waiting. */
  onSetback?: () => void;
}

/** Failures at each turn. They outlast an attempt, since a stateful conversation starts again after each. */
export type Setbacks = Map<number, { failures: number; triesUsed: number }>;

/** Unwinds the conversation's own code when an attempt cannot go on. */
export class DialogueEnd extends Error {
  constructor(
    readonly next: 'restart' | 'give up',
    readonly failure: AgentError,
  ) {
    super(failure.message);
  }
}

/** One attempt's line to the endpoint: each turn is sent, and sent again, until it is answered or given up. */
export class Dialogue implements Talk {
  readonly turns: Turn[] = [];
  /** What `say` threw. It stands even if the conversation's own code catches it. */
  ended: { reason: unknown } | null = null;
  readonly #failedCalls: FailedCall[] = [];
  readonly #caller: Caller;
  #healthChecks = NO_SPEND;
  #startedAt: number | null = null;

  constructor(
    private readonly line: Line,
    private readonly terms: Terms,
    private readonly setbacks: Setbacks,
  ) {
    this.#caller = new Caller(line, terms.system);
  }

  record(): DialogueRecord {
    const finishedAt = Date.now();
    return {
      turns: this.turns,
      failedCalls: this.#failedCalls,
      spend: addSpend(this.#caller.spend, this.#healthChecks),
      startedAt: this.#startedAt ?? this.#failedCalls[0]?.at ?? finishedAt,
      finishedAt,
    };
  }

  async say(text: string, move: string, about?: ShopperTurn['about']): Promise<AgentTurn> {
    if (this.ended !== null) throw this.ended.reason;
    const turn = this.turns.push({ role: 'shopper', text, move, ...(about && { about }) }) - 1;
    const { signal, traceparent } = this.terms;
    const options: CallOptions = traceparent ? { signal, traceparent: traceparent(turn) } : { signal };
    const { breaker } = this.line;
    try {
      for (;;) {
        this.#checkWanted();
        const failedProbes = breaker.failedProbes;
        const result = await (breaker.isOpen ? this.#probe(turn, text, options) : this.#send(text, options));
        if (result instanceof AgentError) await this.#recover(turn, result, failedProbes);
        else if (result !== null) return this.#accept(result);
      }
    } catch (reason) {
      this.ended = { reason };
      throw reason;
    }
  }

  get #isUnderWay(): boolean {
    return this.#caller.spend.calls > 0 || this.setbacks.size > 0;
  }

  #checkWanted(): void {
    if (this.line.stopped !== null) throw this.line.stopped.reason;
    this.terms.signal.throwIfAborted();
    if (this.#caller.spend.calls === 0) this.terms.withdraw?.throwIfAborted();
  }

  #send(text: string, options: CallOptions): Promise<AgentTurn | AgentError | null> {
    return this.#caller.send(text, options, this.#isUnderWay || this.terms.urgent === true);
  }

  #accept(reply: AgentTurn): AgentTurn {
    this.#startedAt ??= this.#failedCalls[0]?.at ?? Date.now() - reply.latencyMs;
    this.turns.push(reply);
    return reply;
  }

  /** Waits out an outage. If chosen as the probe, it sends what is known to work, or else its own turn. */
  async #probe(turn: number, text: string, options: CallOptions): Promise<AgentTurn | AgentError | null> {
    const { breaker } = this.line;
    if (!(await breaker.hold(this.setbacks.size === 0))) return null;
    let failed = false;
    try {
      const health = breaker.prefersUsefulProbe ? 'unknown' : await this.#checkHealth(turn);
      this.#checkWanted();
      const result = health === 'unknown' ? await this.#send(text, options) : null;
      failed = health === 'down' || result instanceof AgentError;
      return result;
    } finally {
      breaker.probed(failed);
    }
  }

  /** Repeats an opening that was once answered. The reply is paid for, but is part of no transcript. */
  async #checkHealth(turn: number): Promise<'up' | 'down' | 'unknown'> {
    const opening = await this.line.knownOpening();
    if (opening === null) return 'unknown';
    this.#checkWanted();
    const caller = new Caller(this.line, opening.system);
    const result = await caller.send(opening.text, { signal: this.terms.signal }, true).finally(() => {
      this.#healthChecks = addSpend(this.#healthChecks, caller.spend);
    });
    if (!(result instanceof AgentError)) return 'up';
    this.#note(turn, result.failure, `Health check: ${result.message}`);
    return 'down';
  }

  /** Returns when the turn should be sent again; throws when the attempt is over. */
  async #recover(turn: number, error: AgentError, failedProbesBefore: number): Promise<void> {
    const { breaker, endpoint, agent } = this.line;
    this.#note(turn, error.failure, error.message);
    const setback = this.setbacks.get(turn) ?? { failures: 0, triesUsed: 0 };
    this.setbacks.set(turn, setback);
    this.terms.onSetback?.();
    const tries = triesUsedBy(error, endpoint.retries);
    const isLastTry = setback.triesUsed + tries >= endpoint.retries.attempts;
    const successes = breaker.successes;
    const isOutage = (): boolean => breaker.failedProbes > failedProbesBefore;

    if (isLastTry) await this.#awaitEvidence(turn, error, () => breaker.successes > successes || isOutage());
    else await this.#sleep(backoffMs(++setback.failures));
    // A call that failed while the endpoint was down says nothing about this conversation.
    if (!isOutage()) {
      setback.triesUsed += tries;
      if (isLastTry && breaker.successes > successes) throw new DialogueEnd('give up', error);
    }
    if (agent.stateful || error.failure === 'conversation_lost') throw new DialogueEnd('restart', error);
  }

  /** A session fails only on an endpoint that is seen to work: by other calls or, failing those, by a probe. */
  async #awaitEvidence(turn: number, error: AgentError, isKnown: () => boolean): Promise<void> {
    const { breaker, gate } = this.line;
    while (!isKnown()) {
      this.#checkWanted();
      if (gate.isIdle) breaker.open(error);
      if (!breaker.isOpen) await this.line.sleep(EVIDENCE_POLL_MS);
      else if (await breaker.hold(false)) {
        let health = 'unknown';
        try {
          health = await this.#checkHealth(turn);
        } finally {
          // With nothing known to work, the conversation's own turn is the only probe there is.
          breaker.probed(health === 'down');
        }
        if (health === 'unknown') return;
      }
    }
  }

  async #sleep(ms: number): Promise<void> {
    const until = performance.now() + ms;
    for (let left = ms; left >= 1; left = until - performance.now()) {
      this.#checkWanted();
      await this.line.sleep(left);
    }
  }

  #note(turn: number, cause: FailedCall['cause'], message: string): void {
    this.#failedCalls.push({ turn, cause, message, at: Date.now() });
  }
}
