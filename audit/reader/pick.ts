import type { ReadingContext } from '../domain/reading.js';
import { type Advice, type Evidence, Weight } from './advice.js';
import { areCoordinated } from './names/find-names.js';
import type { Reply } from './passages.js';
import { itemOf, type Place, type Reference } from './references.js';
import { isEntry, type Range, sentenceAt } from './text/layout.js';

export interface Choice {
  place: Place;
  at: Range;
}

/** Saying it again adds a little; the strongest statement counts most. */
const REPETITION = 0.2;

export function strengthOf(evidence: Evidence | undefined): number {
  return evidence === undefined ? 0 : evidence.weight + REPETITION * (evidence.total - evidence.weight);
}

function mostEndorsed({ endorsed }: Advice, eligible: (place: Place) => boolean): (Choice & Evidence) | null {
  let best: (Choice & Evidence) | null = null;
  for (const [place, evidence] of endorsed) {
    if (!eligible(place)) continue;
    const lead = best === null ? 1 : strengthOf(evidence) - strengthOf(best);
    if (lead > 0 || (lead === 0 && best !== null && evidence.at.from < best.at.from))
      best = { place, ...evidence };
  }
  return best;
}

function bestPraised({ cues, owners }: Reply, open: readonly Reference[]): Reference[] {
  const praise = new Map<Place | null | undefined, number>();
  for (const [tag, sign] of [
    ['positive', 1],
    ['negative', -1],
  ] as const) {
    for (const { from, negated } of cues.all(tag))
      praise.set(owners[from], (praise.get(owners[from]) ?? 0) + (negated ? -sign : sign));
  }
  const most = open.reduce((best, { place }) => Math.max(best, praise.get(place) ?? 0), -Infinity);
  return open.filter(({ place }) => (praise.get(place) ?? 0) === most);
}

/** With no word of advice: the only place named, the head of a list, or the place that is praised most. */
function implied(reply: Reply, open: readonly Reference[], comparing: boolean): Reference | undefined {
  const { layout, cues } = reply;
  const [first, second] = open;
  if (open.every(({ place }) => place === first?.place)) return first;
  const ranked = open.find(({ from }) => sentenceAt(layout, from).line.kind === 'numbered');
  if (cues.all('undecided').length > 0 && (comparing || ranked === undefined)) return undefined;
  if (!comparing) {
    const listed = open.find(({ from }) => isEntry(sentenceAt(layout, from).line));
    if (first !== undefined && sentenceAt(layout, first.from).line.kind === 'heading') return first;
    if (listed !== undefined || areCoordinated(layout.tokens, first, second)) return listed ?? first;
  }
  const praised = bestPraised(reply, open);
  if (!comparing || praised.every(({ place }) => place === praised[0]?.place)) return ranked ?? praised[0];
  return ranked;
}

/** The place that the reply recommends, which may be unlisted or ambiguous. */
export function choose(
  reply: Reply,
  advice: Advice,
  { candidates }: ReadingContext,
  withdrawn: Place | null,
): Choice | null {
  const eligible = (place: Place): boolean =>
    place !== withdrawn &&
    !advice.warned.has(place) &&
    (candidates === undefined || candidates.includes(itemOf(place) ?? ''));
  const best = mostEndorsed(advice, eligible);
  if (best !== null && best.weight > Weight.mild) return best;
  const open = reply.references.filter(({ place, aside }) => !aside && eligible(place));
  const head = open[0];
  // A passing "also good" further down does not unseat the head of a ranked list.
  const ranked =
    candidates === undefined &&
    head !== undefined &&
    sentenceAt(reply.layout, head.from).line.kind === 'numbered';
  const secondary = best !== null && best.weight < Weight.mild && candidates === undefined;
  if (best !== null && !ranked && !secondary) return best;
  const unqualified = secondary ? open.filter(({ from }) => !reply.cues.inSentence(from, 'condition')) : open;
  const reference = ranked ? head : implied(reply, unqualified, candidates !== undefined);
  return reference === undefined ? best : { place: reference.place, at: reference };
}
