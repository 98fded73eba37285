import { areCoordinated } from './names/find-names.js';
import type { Reply } from './passages.js';
import type { Place, Reference } from './references.js';
import { Gap, Trail } from './text/characters.js';
import type { Cue } from './text/cues.js';
import { isEntry, sentenceAt } from './text/layout.js';
import { tokenAt } from './text/tokens.js';
import { FILLERS } from './words/grammar.js';

/** In tokens: how far a cue may stand from the name that it is about. */
const REACH = 24;
const MOST_FILLERS = 4;
const LONGEST_ENUMERATION = 12;
const LONGEST_LIST = 40;

/** Finds what a cue such as "recommend" or "best avoided" is about. Every look-up takes bounded time. */
export class Targets {
  readonly #reply: Reply;
  readonly #references: Reference[];
  /** For each token, the position of the first reference that starts there or later. */
  readonly #positions: number[];

  constructor(reply: Reply) {
    this.#reply = reply;
    const references = reply.references.filter(({ aside }) => !aside);
    let position = 0;
    this.#references = references;
    this.#positions = reply.layout.tokens.map((_, index) => {
      if ((references[position]?.from ?? Infinity) < index) position++;
      return position;
    });
  }

  /** The next name in the cue's sentence. */
  after(cue: Cue): Reference | undefined {
    const reference = this.#references[this.#positionAfter(cue)];
    return reference !== undefined &&
      reference.from - cue.to <= REACH &&
      this.#share('sentence', cue.from, reference.from)
      ? reference
      : undefined;
  }

  /** The last name before the cue in its sentence. */
  before(cue: Cue): Reference | undefined {
    const reference = this.#references[this.#positionAfter(cue) - 1];
    return reference !== undefined && this.#share('sentence', cue.from, reference.from)
      ? reference
      : undefined;
  }

  inClause(cue: Cue, reference: Reference | undefined): Reference | undefined {
    return reference !== undefined && this.#share('clause', cue.from, reference.to - 1)
      ? reference
      : undefined;
  }

  /** The name that the cue governs directly: "avoid staying at X", but not "avoid the crowds at X". */
  object(cue: Cue): Reference | undefined {
    const reference = this.after(cue);
    const { tokens } = this.#reply.layout;
    if (reference === undefined || reference.from > this.#pastFillers(cue)) return undefined;
    const labelled = (tokenAt(tokens, cue.to - 1).trail & Trail.colon) !== 0;
    return labelled || this.#share('clause', cue.from, reference.from) ? reference : undefined;
  }

  /** Whether the cue's object is "it", or is left unsaid. */
  pointsBack(cue: Cue): boolean {
    const at = this.#pastFillers(cue);
    return (
      this.#reply.cues.at(at, 'pronoun') !== undefined ||
      tokenAt(this.#reply.layout.tokens, at).gap >= Gap.clause
    );
  }

  owner(cue: Cue): Place | null {
    return this.#reply.owners[cue.from] ?? null;
  }

  /** The name and those enumerated with it, onwards (1) or backwards (−1). */
  enumeration(reference: Reference, direction: 1 | -1): Reference[] {
    const group = [reference];
    let position = this.#positions[reference.from] ?? 0;
    for (let last = reference; group.length < LONGEST_ENUMERATION;) {
      const next = this.#references[(position += direction)];
      const [left, right] = direction === 1 ? [last, next] : [next, last];
      if (next === undefined || !areCoordinated(this.#reply.layout.tokens, left, right)) break;
      // In "avoid A, B is better" the second name opens a clause of its own.
      if (
        direction === 1 &&
        ['is', 'has', 'would', '更', '是'].includes(tokenAt(this.#reply.layout.tokens, next.to).key)
      )
        break;
      group.push((last = next));
    }
    return group;
  }

  /** The names under a heading, or under a line that ends in a colon, when the cue is in that line. */
  below(cue: Cue): Reference[] {
    const { layout } = this.#reply;
    const { line, to } = sentenceAt(layout, cue.from);
    const introduces =
      line.kind === 'heading' ||
      (tokenAt(layout.tokens, to - 1).trail & Trail.colon) !== 0 ||
      line.to - line.from <= 3;
    if (!introduces || to !== line.to) return [];
    const found: Reference[] = [];
    let reached = line.to;
    const first = this.#positionAfter(cue);
    for (const reference of this.#references.slice(first, first + LONGEST_LIST)) {
      const own = sentenceAt(layout, reference.from).line;
      const follows = own.from <= reached || (found.length === 0 && reference.from - reached <= REACH);
      if (!follows || (found.length > 0 && !isEntry(own))) break;
      found.push(reference);
      reached = own.to;
    }
    return found;
  }

  #positionAfter(cue: Cue): number {
    return this.#positions[cue.to] ?? this.#references.length;
  }

  #pastFillers(cue: Cue): number {
    let at = cue.to;
    while (at < cue.to + MOST_FILLERS && FILLERS.has(tokenAt(this.#reply.layout.tokens, at).key)) at++;
    return at;
  }

  #share(unit: 'clause' | 'sentence', left: number, right: number): boolean {
    const { tokens } = this.#reply.layout;
    return tokenAt(tokens, left)[unit] === tokenAt(tokens, right)[unit];
  }
}
