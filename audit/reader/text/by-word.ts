import type { Token } from './tokens.js';

const SLOTS = 0x2000;

/** Remembers an answer for each recent word, since asking a large table about every token costs more than all the rules. */
export class ByWord<Answer> {
  readonly #recent: ({ key: string; answer: Answer } | undefined)[] = Array.from({ length: SLOTS });

  constructor(private readonly ask: (key: string) => Answer) {}

  of({ key, hash }: Token): Answer {
    const recent = this.#recent[hash & (SLOTS - 1)];
    if (recent?.key === key) return recent.answer;
    const answer = this.ask(key);
    this.#recent[hash & (SLOTS - 1)] = { key, answer };
    return answer;
  }
}
