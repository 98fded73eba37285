import type { ReadingContext } from '../domain/reading.js';
import { findNames, type Name } from './names/find-names.js';
import { indexBefore, type Scene } from './names/plausible.js';
import { findUnlisted } from './names/unlisted.js';
import { Gap } from './text/characters.js';
import type { Cue } from './text/cues.js';
import { keysIn, type Range, sentenceAt } from './text/layout.js';
import { sortFew } from './text/sort-few.js';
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

/** In tokens. */
const LABEL_REACH = 3;

export function itemOf({ items }: Pick<Place, 'items'>): string | null {
  return items.length === 1 ? (items[0] ?? null) : null;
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

/** "Option 2: Hotel Lux" numbers an entry and points at no other. */
function labelsName({ layout }: Scene, cue: Cue, next: Name | undefined): boolean {
  const sentence = sentenceAt(layout, cue.from);
  if (next !== undefined && next.from - cue.to <= LABEL_REACH && next.from < sentence.to) return true;
  return (
    cue.from === sentence.line.from &&
    sentence.line.kind !== 'prose' &&
    tokenAt(layout.tokens, cue.to).gap >= Gap.clause
  );
}

/** "The second one" counts through this reply's names so far, or else through the conversation's. */
function findOrdinals(scene: Scene, names: readonly Name[], context: ReadingContext): Name[] {
  const earlier = context.candidates ?? context.previous ?? [];
  const seen = new Set<string>();
  const order: string[] = [];
  let position = 0;
  return scene.cues.all('ordinal').flatMap((cue) => {
    for (let name = names[position]; name !== undefined && name.from < cue.from; name = names[++position]) {
      const item = itemOf(name);
      if (item === null || seen.has(item)) continue;
      seen.add(item);
      order.push(item);
    }
    if (labelsName(scene, cue, names[position])) return [];
    const item = ordinalItem(
      cue,
      order.length >= 2 && context.challenged !== true ? order : earlier,
      context.subject,
    );
    return item === undefined ? [] : [{ from: cue.from, to: cue.to, items: [item] }];
  });
}

function findAllNames(scene: Scene, context: ReadingContext): Name[] {
  const listed = findNames(scene, context);
  const unlisted = findUnlisted(scene, listed, scene.index.sortsWithin(context.within));
  const names = [...listed, ...unlisted.map(({ from, to }) => ({ from, to, items: [] }))];
  scene.cues.dropWithin(names);
  const ordinals = scene.cues.all('ordinal').length > 0 ? findOrdinals(scene, listed, context) : [];
  return sortFew([...names, ...ordinals], (a, b) => a.from - b.from);
}

export function findReferences(scene: Scene, context: ReadingContext): References {
  const { tokens } = scene.layout;
  const places = new Map<string, Place>();
  const subject = context.subject === undefined ? null : { items: [context.subject], named: null };
  if (subject !== null) places.set(`=${context.subject}`, subject);
  const references: Reference[] = [];
  for (const name of findAllNames(scene, context)) {
    const { from, to, items } = name;
    const key = items.length === 1 ? `=${items[0]}` : `?${keysIn(tokens, name).join(' ')}`;
    const place = places.get(key) ?? { items, named: null };
    places.set(key, place);
    place.named ??= { from, to };
    const last = references.at(-1);
    // "Gulf Air (GF 6)" is one reference.
    if (
      last?.place === place &&
      from - last.to <= 1 &&
      tokenAt(tokens, from).sentence === tokenAt(tokens, last.from).sentence
    ) {
      last.to = to;
      continue;
    }
    const before = indexBefore(tokens, from);
    const aside =
      tokenAt(tokens, before + 1).gap < Gap.clause &&
      scene.cues.at(before, 'aside') !== undefined &&
      scene.cues.at(before, 'avoid') === undefined;
    references.push({ from, to, place, aside });
  }
  return { references, subject };
}
