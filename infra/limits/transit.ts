import { POLL_MS } from './limiter.js';

/** Endpoints that usually answer within this are asked for proof of arrival: their answer. */
const QUICK_MS = 80;
const PATIENCE_MS = { quick: 500, slow: 3 * POLL_MS };

/** Calls that were let go together. */
export interface Convoy {
  readonly sentAt: number;
  readonly sentAtAttended: number;
  inTransit: number;
}

/**
 * Judges when calls have reached the vendor, which counts them on arrival and not when we grant them.
 * A call has arrived once it is answered, or once the event loop has been seen to run for a while since.
 */
export class Transit {
  inTransit = 0;
  arrived = 0;
  readonly #convoys: Convoy[] = [];
  /** A clock that all but stops while the event loop is stalled, as unsent requests do. */
  #attended = 0;
  #lookedAt = 0;
  #typicalLatency = 0;

  depart(calls: number, now: number): Convoy {
    const convoy = { sentAt: now, sentAtAttended: this.#attended, inTransit: calls };
    this.#convoys.push(convoy);
    this.inTransit += calls;
    this.#lookedAt = now;
    return convoy;
  }

  end(convoy: Convoy, now: number): void {
    const latency = Math.min(now - convoy.sentAt, 2 * QUICK_MS);
    this.#typicalLatency = 0.95 * this.#typicalLatency + 0.05 * latency;
    if (convoy.inTransit > 0) this.#arrive(convoy, 1);
  }

  /** To be called about every `POLL_MS` while calls are in transit. */
  look(now: number): void {
    this.#attended += Math.min(now - this.#lookedAt, POLL_MS);
    this.#lookedAt = now;
    const patience = PATIENCE_MS[this.#typicalLatency < QUICK_MS ? 'quick' : 'slow'];
    for (let [first] = this.#convoys; first !== undefined; [first] = this.#convoys) {
      if (first.inTransit > 0 && this.#attended - first.sentAtAttended < patience) return;
      this.#arrive(first, first.inTransit);
      this.#convoys.shift();
    }
  }

  #arrive(convoy: Convoy, calls: number): void {
    convoy.inTransit -= calls;
    this.inTransit -= calls;
    this.arrived += calls;
  }
}
