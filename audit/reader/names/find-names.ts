import type { ReadingContext } from '../../domain/reading.js';
import { Gap } from '../text/characters.js';
import type { Range } from '../text/layout.js';
import { type Token, tokenAt } from '../text/tokens.js';
import { COORDINATORS } from '../words/grammar.js';
import { findAddresses } from './addresses.js';
import { Fullness } from './forms.js';
import type { Match } from './name-index.js';
import {
  hasLooseVenueWord,
  indexBefore,
  isIntroduced,
  isTitle,
  judge,
  type Plausibility,
  type Scene,
} from './plausible.js';

/** A name in the reply, with the items that it fits. More than one makes it ambiguous. */
export interface Name extends Range {
  items: string[];
}

interface Sighting extends Match {
  plausibility: Plausibility;
  /** Other entries that fit the same words just as well, such as two corrections of one typo. */
  rivals: Match[];
}

/** An ambiguous name lists no more candidates than this, however large the chain. */
const MOST_CANDIDATES = 50;
/** How many of the items already named are tried for a short name. */
const MOST_RECALLED = 64;

/** Whether two names are neighbours in an enumeration: "A, B or the C". */
export function areCoordinated(
  tokens: readonly Token[],
  left: Range | undefined,
  right: Range | undefined,
): boolean {
  if (left === undefined || right === undefined || right.from - left.to > 2) return false;
  if (tokenAt(tokens, left.from).sentence !== tokenAt(tokens, right.from).sentence) return false;
  if (left.to === right.from) return tokenAt(tokens, right.from).gap === Gap.clause;
  return tokens.slice(left.to, right.from).every(({ key }) => COORDINATORS.has(key));
}

function sightAt(scene: Scene, from: number): Sighting | null {
  const matches = scene.index.matchesAt(scene.layout.tokens, from);
  for (const match of matches) {
    const plausibility = judge(scene, match);
    if (plausibility === 'no') continue;
    const { to, cost, entry } = match;
    const rivals = matches.filter(
      (other) =>
        other.entry !== entry &&
        other.to === to &&
        other.cost === cost &&
        other.entry.fullness === entry.fullness,
    );
    const end = hasLooseVenueWord(scene.layout.tokens, match) ? to + 1 : to;
    return { from, to: end, entry, cost, numbered: match.numbered, plausibility, rivals };
  }
  return null;
}

/** The leftmost and longest names, except that a doubtful one gives way to a sure one that overlaps it. */
function sight(scene: Scene): Sighting[] {
  const addresses = findAddresses(scene.layout, scene.cues);
  const found: Sighting[] = [];
  for (let from = 0; from < scene.layout.tokens.length; from++) {
    const last = found.at(-1);
    const overlaps = last !== undefined && from < last.to;
    if ((overlaps && last.plausibility === 'sure') || addresses.has(from)) continue;
    const sighting = sightAt(scene, from);
    if (sighting === null || (overlaps && (sighting.plausibility !== 'sure' || sighting.to < last.to)))
      continue;
    if (overlaps) found.pop();
    found.push(sighting);
  }
  return found;
}

function fits({ entry, rivals }: Sighting, item: string): boolean {
  return (
    entry.items.has(item) ||
    entry.others?.has(item) === true ||
    rivals.some((rival) => rival.entry.items.has(item))
  );
}

function firstOf(items: Iterable<string>, wanted: (item: string) => boolean): string[] {
  const kept: string[] = [];
  for (const item of items) if (wanted(item) && kept.push(item) === MOST_CANDIDATES) break;
  return kept;
}

/** Narrows a shared name by what the conversation has named, then by what the request was about. */
function resolve(
  sighting: Sighting,
  known: readonly string[],
  within: ReadonlySet<string> | undefined,
): string[] {
  const { entry, rivals } = sighting;
  const complete = entry.fullness <= Fullness.plain;
  const pools = [entry.items, ...rivals.map((rival) => rival.entry.items)];
  if (!complete && entry.fullness >= Fullness.short && entry.others !== null) pools.push(entry.others);
  const take = (wanted: (item: string) => boolean): string[] => [
    ...new Set(pools.flatMap((pool) => firstOf(pool, wanted))),
  ];
  const all = pools.length === 1 && entry.items.size === 1 ? [...entry.items] : take(() => true);
  if (complete && all.length === 1 && within?.has(all[0] ?? '') !== false) return all;
  const recalled = known.filter((item) =>
    complete ? pools.some((pool) => pool.has(item)) : fits(sighting, item),
  );
  if (recalled.length > 0) return recalled;
  const requested = within === undefined ? [] : take((item) => within.has(item));
  return requested.length > 0 ? requested : all;
}

/** Of names that differ only in accents or punctuation, the one that is written letter for letter. */
function asSpelled({ layout, index }: Scene, sighting: Sighting, items: string[]): string[] {
  if (items.length === 1 || sighting.entry.fullness > Fullness.whole) return items;
  const { start } = tokenAt(layout.tokens, sighting.from);
  const exact = items.filter((item) => layout.text.startsWith(index.nameOf(item), start));
  return exact.length === 1 ? exact : items;
}

function isSupported(
  scene: Scene,
  sightings: readonly Sighting[],
  position: number,
  alone: boolean,
): boolean {
  const { layout, cues } = scene;
  const sighting = sightings[position];
  if (sighting === undefined || cues.at(indexBefore(layout.tokens, sighting.from), 'aside') !== undefined)
    return false;
  if (isIntroduced(scene, sighting) || isTitle(layout, sighting)) return true;
  const first = tokenAt(layout.tokens, sighting.from);
  if (first.kind === 'ideograph') return first.gap >= Gap.sentence && alone;
  if (areCoordinated(layout.tokens, sightings[position - 1], sighting)) return true;
  if (areCoordinated(layout.tokens, sighting, sightings[position + 1])) return true;
  const located = ['in', 'on', 'of'].includes(
    tokenAt(layout.tokens, indexBefore(layout.tokens, sighting.from)).key,
  );
  const judged =
    cues.inSentence(sighting.from, 'verdict') &&
    tokenAt(layout.tokens, indexBefore(layout.tokens, sighting.from) + 1).gap >= Gap.clause;
  return judged || (alone && !located && sighting.plausibility !== 'faint');
}

export function findNames(scene: Scene, context: ReadingContext): Name[] {
  const sightings = sight(scene);
  const sure = sightings.filter(({ plausibility }) => plausibility === 'sure');
  const inFull = sure.flatMap(({ entry, rivals }) =>
    entry.items.size === 1 && rivals.length === 0 && entry.fullness <= Fullness.plain ? [...entry.items] : [],
  );
  const { subject, candidates = [], previous = [], within } = context;
  const known = [
    ...new Set([...(subject === undefined ? [] : [subject]), ...candidates, ...inFull, ...previous]),
  ].slice(0, MOST_RECALLED);
  const alone = sure.length === 0 && subject === undefined;
  return sightings.flatMap((sighting, position) => {
    const items = asSpelled(scene, sighting, resolve(sighting, known, within));
    if (sighting.plausibility !== 'sure' && !items.some((item) => known.includes(item))) {
      const requested = within === undefined || items.some((item) => within.has(item));
      const vague = items.length > 1 && sighting.entry.fullness === Fullness.word;
      if (!requested || vague || !isSupported(scene, sightings, position, alone)) return [];
    }
    return [{ from: sighting.from, to: sighting.to, items }];
  });
}
