export interface Found<T> {
  value: T;
  start: number;
  end: number;
}

const WORD_CHARACTER = /[\p{Script=Latin}\d]/u;

const isInsideWord = (text: string, at: number): boolean =>
  WORD_CHARACTER.test(text.charAt(at - 1)) && WORD_CHARACTER.test(text.charAt(at));

const prefixAt = (text: string, at: number): number => (text.charCodeAt(at) << 14) ^ text.charCodeAt(at + 1);

/** Finds known terms of two characters or more in lower-case text: whole words only, the longest first. */
export class TermFinder<T> {
  readonly #byPrefix = new Map<number, { term: string; value: T }[]>();

  constructor(terms: readonly (readonly [term: string, value: T])[]) {
    for (const [spelling, value] of terms.toSorted(([a], [b]) => b.length - a.length)) {
      const term = spelling.toLowerCase().replace(/\s+/gu, ' ');
      const sharing = this.#byPrefix.get(prefixAt(term, 0)) ?? [];
      if (term.length >= 2) sharing.push({ term, value });
      this.#byPrefix.set(prefixAt(term, 0), sharing);
    }
  }

  find(text: string): Found<T>[] {
    const found: Found<T>[] = [];
    for (let start = 0; start < text.length; start++) {
      const match = this.#byPrefix
        .get(prefixAt(text, start))
        ?.find(({ term }) => text.startsWith(term, start) && !isInsideWord(text, start + term.length));
      if (!match || isInsideWord(text, start)) continue;
      found.push({ value: match.value, start, end: start + match.term.length });
      start += match.term.length - 1;
    }
    return found;
  }
}

/** Replaces what was found with spaces, so that every offset still holds. */
export function blankOut(text: string, found: readonly Found<unknown>[]): string {
  return found.reduce((rest, { start, end }) => rest.slice(0, start).padEnd(end) + rest.slice(end), text);
}
