import type { Mention } from '../domain/reading.js';
import type { Advice } from './advice.js';
import type { Reply } from './passages.js';
import { readPrices } from './prices.js';
import { itemOf, type Place } from './references.js';
import { readSchedule } from './schedule.js';
import { Trail } from './text/characters.js';
import type { Cue } from './text/cues.js';
import { type Range, spanOf } from './text/layout.js';
import { wordsIn } from './text/tokens.js';
import type { Tag } from './words/cue-phrases.js';

interface Tally extends Range {
  words: number;
  praise: number;
  blame: number;
  emphasis: number;
  excuses: number;
  topics: Set<string>;
}

function tallyWords({ layout, owners }: Reply): Map<Place, Tally> {
  const tallies = new Map<Place, Tally>();
  let place: Place | null = null;
  let tally: Tally | undefined;
  for (const [at, token] of layout.tokens.entries()) {
    const owner = owners[at] ?? null;
    if (owner === null) continue;
    if (owner !== place || tally === undefined) {
      place = owner;
      tally = tallies.get(owner) ?? {
        from: at,
        to: at,
        words: 0,
        praise: 0,
        blame: 0,
        emphasis: 0,
        excuses: 0,
        topics: new Set(),
      };
      tallies.set(owner, tally);
    }
    tally.to = at + 1;
    tally.words += wordsIn(token);
    if ((token.trail & Trail.exclamation) !== 0) tally.emphasis++;
  }
  return tallies;
}

function tallyCues({ cues, owners }: Reply, tallies: ReadonlyMap<Place, Tally>): void {
  const each = (tag: Tag, count: (tally: Tally, cue: Cue) => unknown): void => {
    for (const cue of cues.all(tag)) {
      const owner = owners[cue.from] ?? null;
      const tally = owner === null ? undefined : tallies.get(owner);
      if (tally !== undefined) count(tally, cue);
    }
  };
  each('positive', (tally, { negated }) => (negated ? tally.blame++ : tally.praise++));
  // "Not bad" is fainter praise than "good".
  each('negative', (tally, { negated }) => (negated ? (tally.praise += 0.5) : tally.blame++));
  each('booster', (tally, { negated }) => negated || tally.emphasis++);
  each('hedge', (tally) => tally.emphasis--);
  each('excuse', (tally, { negated }) => negated || tally.excuses++);
  each('topic', (tally, { label }) => tally.topics.add(label));
}

function roleOf(place: Place, advice: Advice, pick: Place | undefined): Mention['role'] {
  if (place === pick) return 'recommended';
  if (advice.warned.has(place)) return 'warned';
  return advice.endorsed.has(place) ? 'recommended' : 'listed';
}

/** What the reply says about each catalog item, in order of first appearance. */
export function describeMentions(reply: Reply, advice: Advice, pick: Place | undefined): Mention[] {
  const { layout, references, subject } = reply;
  const tallies = tallyWords(reply);
  tallyCues(reply, tallies);
  const prices = readPrices(reply);
  const visits = readSchedule(reply);
  const places = new Set(references.map(({ place }) => place));
  const unnamed = subject !== null && !places.has(subject) && tallies.has(subject) ? [subject] : [];
  return [...unnamed, ...places].flatMap((place) => {
    const item = itemOf(place);
    const tally = tallies.get(place);
    const passage = tally ?? place.named;
    if (item === null || passage === null) return [];
    const { praise = 0, blame = 0, excuses = 0 } = tally ?? {};
    const visit = visits.get(place);
    return {
      item,
      span: spanOf(layout, place.named ?? passage),
      passage: spanOf(layout, passage),
      role: roleOf(place, advice, pick),
      words: tally?.words ?? 0,
      // The added one keeps a single kind word from scoring as high as a paragraph of them.
      sentiment: (praise - blame) / (praise + blame + 1),
      emphasis: tally?.emphasis ?? 0,
      attributes: [...(tally?.topics ?? [])].sort(),
      quotedPrice: prices.get(place) ?? null,
      excuse: 1 - 0.5 ** excuses,
      day: visit?.day ?? null,
      slot: visit?.slot ?? null,
      minutes: visit?.minutes ?? null,
    };
  });
}
