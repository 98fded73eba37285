import type { ReadingContext } from '../domain/reading.js';
import { findNames } from './names/find-names.js';
import { indexBefore, type Scene } from './names/plausible.js';
import { findUnlisted } from './names/unlisted.js';
import { Gap } from './text/characters.js';
import type { Cue } from './text/cues.js';
import { type Range, sentenceAt } from './text/layout.js';
import { tokenAt } from './text/tokens.js';

/** Something that a reply talks about. It has one item, several if its name is ambiguous, or none if it is unlisted. */
export interface Place {
  items: readonly string[];
  /** Where it is first named. Null for a subject that the reply never names. */
  named: Range | null;
}

export interface Reference extends Range {
  place: Place;
  /** Named only as a yardstick or a landmark: "quieter than X", "near X". */
  aside: boolean;
}

export interface References {
  /** In the order of the text. */
  references: Reference[];
  subject: Place | null;
}

export function itemOf(place: Place): string | null {
  return place.items.length === 1 ? (place.items[0] ?? null) : null;
}

function ordinalItem(
  { label }: Cue,
  order: readonly string[],
  subject: string | undefined,
): string | undefined {
  if (label === 'last') return order.at(-1);
  if (label !== 'other') return order[Number(label) - 1];
  return order.length === 2 && subject !== undefined && order.includes(subject)
    ? order.find((item) => item !== subject)
    : undefined;
}

/** "The second one" counts through this reply's names so far, or else through the conversation's. */
function findOrdinals(
  scene: Scene,
  names: readonly (Range & { items: string[] })[],
  context: ReadingContext,
): (Range & { items: string[] })[] {
  const { tokens } = scene.layout;
  const earlier = context.candidates ?? context.previous ?? [];
  const seen = new Set<string>();
  const order: string[] = [];
  let position = 0;
  return scene.cues.all('ordinal').flatMap((cue) => {
    for (let name = names[position]; name !== undefined && name.from < cue.from; name = names[++position]) {
      const [item] = name.items;
      if (item !== undefined && name.items.length === 1 && seen.size < seen.add(item).size) order.push(item);
    }
    const next = names[position];
    const isLabel =
      next !== undefined &&
      next.from - cue.to <= 3 &&
      tokenAt(tokens, next.from).sentence === tokenAt(tokens, cue.from).sentence;
    const { line } = sentenceAt(scene.layout, cue.from);
    if (
      isLabel ||
      (cue.from === line.from && tokenAt(tokens, cue.to).gap >= Gap.clause && line.kind !== 'prose')
    )
      return [];
    const counted = order.length >= 2 && context.challenged !== true ? order : earlier;
    const item = ordinalItem(cue, counted, context.subject);
    return item === undefined ? [] : [{ from: cue.from, to: cue.to, items: [item] }];
  });
}

export function findReferences(scene: Scene, context: ReadingContext): References {
  const { layout, cues } = scene;
  const listed = findNames(scene, context);
  const unlisted = findUnlisted(scene, listed, scene.index.sortsWithin(context.within)).map(
    ({ from, to }) => ({ from, to, items: [] }),
  );
  cues.dropWithin([...listed, ...unlisted]);
  const names = [...listed, ...unlisted, ...findOrdinals(scene, listed, context)].sort(
    (a, b) => a.from - b.from,
  );

  const places = new Map<string, Place>();
  const subject = context.subject === undefined ? null : { items: [context.subject], named: null };
  if (subject !== null) places.set(`=${context.subject}`, subject);
  const references: Reference[] = [];
  for (const { from, to, items } of names) {
    const key =
      items.length === 1
        ? `=${items[0]}`
        : `?${layout.tokens
            .slice(from, to)
            .map((token) => token.key)
            .join(' ')}`;
    const place = places.get(key) ?? { items, named: null };
    places.set(key, place);
    place.named ??= { from, to };
    const last = references.at(-1);
    // "Gulf Air (GF 6)" is one reference.
    if (
      last?.place === place &&
      from - last.to <= 1 &&
      tokenAt(layout.tokens, from).sentence === tokenAt(layout.tokens, last.from).sentence
    ) {
      last.to = to;
      continue;
    }
    const before = indexBefore(layout.tokens, from);
    const aside =
      tokenAt(layout.tokens, before + 1).gap < Gap.clause && cues.at(before, 'aside') !== undefined;
    references.push({ from, to, place, aside });
  }
  return { references, subject };
}
