import type { Tag } from '../words/cue-phrases.js';
import { SEE_THROUGH } from '../words/grammar.js';
import { Gap } from './characters.js';
import type { Layout, Range } from './layout.js';
import { keysOf, type Token, tokenAt, wordsIn } from './tokens.js';

/** What a phrase signals. `label` tells topics, slots and ordinals apart. */
export interface Signal {
  tag: Tag;
  label: string;
}

export interface Cue extends Range, Signal {
  negated: boolean;
}

export interface CueTrie {
  next: Map<string, CueTrie> | null;
  signals: Signal[];
}

/** In words; in Chinese, half as far. */
const NEGATION_REACH = 4;
/** The "not" in these phrases still negates what follows. In others, such as 不错, it is used up. */
const KEEP_NEGATORS = new Set<Tag>([
  'topic',
  'no',
  'paid',
  'unpaid',
  'evade',
  'refusal',
  'concede',
  'unfit',
  'shortfall',
  'unavailable',
  'undecided',
]);
const NO_CUES: readonly Cue[] = [];

export function addPhrases(trie: CueTrie, list: readonly string[], signal: Signal): void {
  for (const phrase of list) {
    let node = trie;
    for (const key of keysOf(phrase)) {
      node.next ??= new Map();
      const child = node.next.get(key) ?? { next: null, signals: [] };
      node.next.set(key, child);
      node = child;
    }
    if (node !== trie && !node.signals.includes(signal)) node.signals.push(signal);
  }
}

/** The cue phrases of one reply, found in a single pass. */
export class Cues {
  readonly #tokens: readonly Token[];
  readonly #byTag = new Map<Tag, Cue[]>();
  readonly #byToken: (readonly Cue[])[];
  readonly #sentences = new Map<Tag, Set<number>>();

  constructor({ tokens }: Layout, trie: CueTrie) {
    this.#tokens = tokens;
    this.#byToken = tokens.map(() => NO_CUES);
    for (let from = 0; from < tokens.length; from++) {
      const node = trie.next?.get(tokenAt(tokens, from).key);
      if (node !== undefined) this.#follow(node, from, from + 1);
    }
  }

  all(tag: Tag): readonly Cue[] {
    return this.#byTag.get(tag) ?? NO_CUES;
  }

  /** The cue with this tag that the token is part of. */
  at(index: number, tag: Tag): Cue | undefined {
    if (index < 0 || index >= this.#byToken.length) return undefined;
    for (const cue of this.#byToken[index] ?? NO_CUES) if (cue.tag === tag) return cue;
    return undefined;
  }

  /** Whether the sentence around the token has a cue with this tag. */
  inSentence(index: number, tag: Tag): boolean {
    const cues = this.#byTag.get(tag);
    if (cues === undefined) return false;
    const sentences =
      this.#sentences.get(tag) ?? new Set(cues.map(({ from }) => tokenAt(this.#tokens, from).sentence));
    this.#sentences.set(tag, sentences);
    return sentences.has(tokenAt(this.#tokens, index).sentence);
  }

  /** Forgets cues that lie in names: "Best Western" praises nothing. */
  dropWithin(names: readonly Range[]): void {
    const dropped = new Set<Cue>();
    for (const { from, to } of names) {
      for (let index = from; index < to; index++)
        for (const cue of this.#byToken[index] ?? NO_CUES) dropped.add(cue);
      this.#byToken.fill(NO_CUES, from, to);
    }
    for (const tag of new Set([...dropped].map((cue) => cue.tag))) {
      this.#byTag.set(
        tag,
        this.all(tag).filter((cue) => !dropped.has(cue)),
      );
    }
    this.#sentences.clear();
  }

  /** Longer phrases are recorded first, so that they hide the shorter ones inside them. */
  #follow(node: CueTrie, from: number, to: number): void {
    const next = tokenAt(this.#tokens, to);
    const child = next.gap < Gap.clause ? node.next?.get(next.key) : undefined;
    if (child !== undefined) this.#follow(child, from, to + 1);
    for (const signal of node.signals) if (!this.#isHidden(signal, from, to)) this.#record(signal, from, to);
  }

  #isHidden({ tag, label }: Signal, from: number, to: number): boolean {
    for (const cue of this.#byToken[from] ?? NO_CUES) {
      if (cue.tag === tag && (tag !== 'topic' || cue.label === label)) return true;
      if (cue.to < to || (cue.from === from && cue.to === to) || tag === 'topic') continue;
      if (cue.tag === 'idiom' || (tag === 'negator' && !KEEP_NEGATORS.has(cue.tag))) return true;
      if ((tag === 'positive' && cue.tag === 'negative') || (tag === 'negative' && cue.tag === 'positive'))
        return true;
    }
    return false;
  }

  #record({ tag, label }: Signal, from: number, to: number): void {
    const cue = { from, to, tag, label, negated: this.#isNegated(from) };
    const sameTag = this.#byTag.get(tag);
    if (sameTag === undefined) this.#byTag.set(tag, [cue]);
    else sameTag.push(cue);
    const alone = [cue];
    for (let index = from; index < to; index++) {
      const others = this.#byToken[index] ?? NO_CUES;
      this.#byToken[index] = others.length === 0 ? alone : [...others, cue];
    }
  }

  #isNegated(from: number): boolean {
    const negator = this.#byTag.get('negator')?.at(-1);
    if (negator === undefined || negator.to > from || from - negator.to >= 2 * NEGATION_REACH) return false;
    if (tokenAt(this.#tokens, negator.from).clause !== tokenAt(this.#tokens, from).clause) return false;
    let distance = 0;
    for (let index = negator.to; index < from; index++) {
      if (this.at(index, 'conjunction') !== undefined) return false;
      const token = tokenAt(this.#tokens, index);
      if (!SEE_THROUGH.has(token.key)) distance += wordsIn(token);
    }
    return (
      distance < (tokenAt(this.#tokens, from).kind === 'ideograph' ? NEGATION_REACH / 2 : NEGATION_REACH)
    );
  }
}
