import { Gap, Trail } from '../text/characters.js';
import type { Cues } from '../text/cues.js';
import { isEntry, type Layout, type Range, sentenceAt } from '../text/layout.js';
import { keysOf, type Token, tokenAt } from '../text/tokens.js';
import { isEveryday } from '../words/everyday.js';
import { ARTICLES, INDEFINITES, LINKS } from '../words/grammar.js';
import { NAME_TRIMMINGS, VENUE_WORDS } from '../words/places.js';
import { Fullness } from './forms.js';
import type { Match, NameIndex } from './name-index.js';
import { Cost } from './spelling.js';

export interface Scene {
  layout: Layout;
  cues: Cues;
  index: NameIndex;
}

/** `doubtful` matches count only when something else in the reply or the conversation supports them. */
export type Plausibility = 'sure' | 'doubtful' | 'no';

const BRANCH_REACH = 16;

/** The token before a name and its article. */
export function indexBefore(tokens: readonly Token[], from: number): number {
  return ARTICLES.has(tokenAt(tokens, from - 1).key) && tokenAt(tokens, from).gap < Gap.clause
    ? from - 2
    : from - 1;
}

export function isIntroduced({ layout, cues }: Omit<Scene, 'index'>, { from }: Range): boolean {
  const before = indexBefore(layout.tokens, from);
  if (tokenAt(layout.tokens, before).sentence !== tokenAt(layout.tokens, from).sentence) return false;
  return (['naming', 'recommend', 'suggest', 'avoid'] as const).some(
    (tag) => cues.at(before, tag) !== undefined,
  );
}

/** Whether the words are the title of a list entry, a table cell or a heading. */
export function isTitle(layout: Layout, { from, to }: Range): boolean {
  const { line } = sentenceAt(layout, from);
  const opens = tokenAt(layout.tokens, indexBefore(layout.tokens, from) + 1).gap;
  const closes =
    tokenAt(layout.tokens, to).gap >= Gap.bracket ||
    (tokenAt(layout.tokens, to - 1).trail & Trail.styled) !== 0;
  return closes && (opens === Gap.line || opens === Gap.cell) && (isEntry(line) || line.kind === 'heading');
}

function isStreet({ layout, cues }: Scene, { to }: Match): boolean {
  return tokenAt(layout.tokens, to).gap <= Gap.space && cues.at(to, 'street')?.from === to;
}

/** 如家(西单店), when the catalog has only other branches. */
function hasOtherBranch(tokens: readonly Token[], { to }: Match): boolean {
  if (tokenAt(tokens, to).gap !== Gap.bracket) return false;
  let last = to;
  while (last < to + BRANCH_REACH && tokenAt(tokens, last + 1).gap < Gap.bracket) last++;
  return tokenAt(tokens, last).key === '店';
}

function judgeChinese(scene: Scene, match: Match): Plausibility {
  const { fullness } = match.entry;
  if (fullness === Fullness.base && hasOtherBranch(scene.layout.tokens, match)) return 'no';
  return fullness >= Fullness.short || (fullness > Fullness.whole && match.to - match.from < 4)
    ? 'doubtful'
    : 'sure';
}

/** "Eiffel" in "Eiffel Tower" and "Aurora" in "Aurora Museum" belong to the names of other places. */
function isInLongerName({ layout: { tokens }, index }: Scene, match: Match): boolean {
  const [item = ''] = match.entry.items;
  const isForeign = ({ key, capital }: Token): boolean => {
    if (!capital || index.cityWords.has(key)) return false;
    const own = keysOf(index.nameOf(item));
    const kinds = VENUE_WORDS.get(key);
    if (kinds === undefined)
      return !own.includes(key) && !LINKS.has(key) && !NAME_TRIMMINGS.has(key) && key !== 'i';
    const ownKinds = own.flatMap((word) => VENUE_WORDS.get(word) ?? []);
    return ownKinds.length > 0 && !kinds.some((kind) => ownKinds.includes(kind));
  };
  const before = tokenAt(tokens, match.from - 1);
  const after = tokenAt(tokens, match.to);
  const touchesBefore =
    tokenAt(tokens, match.from).gap <= Gap.space && !(before.gap >= Gap.clause && isEveryday(before.key));
  const possessive =
    tokenAt(tokens, match.to - 1).key.endsWith('s') &&
    match.cost === Cost.inflected &&
    !VENUE_WORDS.has(after.key);
  return (touchesBefore && isForeign(before)) || (after.gap <= Gap.space && !possessive && isForeign(after));
}

function judgeWords(scene: Scene, match: Match): Plausibility {
  const { tokens } = scene.layout;
  const words = tokens.slice(match.from, match.to).filter(({ key }) => !LINKS.has(key));
  const first = words[0] ?? tokenAt(tokens, match.from);
  const ordinary = words.every(({ key }) => isEveryday(key) || VENUE_WORDS.has(key));
  const capitalised = words.every(({ capital, kind }) => capital || kind !== 'word');
  // Any word has a capital at the start of a sentence.
  const marked = capitalised && (words.length > 1 || first.gap < Gap.cell);
  const { fullness } = match.entry;
  if (
    fullness >= Fullness.short ||
    (words.length === 1 && (match.cost >= Cost.typo || fullness > Fullness.whole))
  ) {
    if (ordinary && !capitalised) return 'no';
    if (isInLongerName(scene, match) || (ordinary && !marked && !isTitle(scene.layout, match))) return 'no';
    if (match.cost >= Cost.typo && fullness >= Fullness.short && words.length === 1) return 'no';
    const hasVenueWord = words.length > 1 && words.some(({ key }) => VENUE_WORDS.has(key));
    if (hasVenueWord && !ordinary) return 'sure';
    return capitalised || fullness < Fullness.word ? 'doubtful' : 'no';
  }
  if (!ordinary || marked) return 'sure';
  if (words.length > 1) {
    const described = INDEFINITES.has(tokenAt(tokens, match.from - 1).key) || match.cost > Cost.exact;
    return described && !first.capital ? 'no' : 'sure';
  }
  if (match.cost > Cost.exact) return 'no';
  const next = tokenAt(tokens, match.to);
  if (capitalised)
    return next.gap >= Gap.mark || ['is', 'has', 'offers'].includes(next.key) ? 'doubtful' : 'no';
  return isIntroduced(scene, match) && next.gap >= Gap.clause ? 'sure' : 'no';
}

/** Whether words that spell a name are being used as that name. */
export function judge(scene: Scene, match: Match): Plausibility {
  const { tokens } = scene.layout;
  const last = tokenAt(tokens, match.to - 1);
  const after = tokenAt(tokens, match.to);
  if (last.kind === 'ideograph') return isStreet(scene, match) ? 'no' : judgeChinese(scene, match);
  if (isStreet(scene, match) && (after.capital || !last.capital || match.entry.fullness >= Fullness.short))
    return 'no';
  // "Hotel 12B" is not "Hotel 12".
  if (after.gap === Gap.none && (after.kind === 'word' || after.kind === 'number')) return 'no';
  if (match.to - match.from === 1 && last.kind === 'number')
    return isTitle(scene.layout, match) || isIntroduced(scene, match) ? 'sure' : 'no';
  return judgeWords(scene, match);
}
