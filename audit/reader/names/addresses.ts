import { Gap, Trail } from '../text/characters.js';
import type { Cues } from '../text/cues.js';
import type { Layout } from '../text/layout.js';
import { tokenAt } from '../text/tokens.js';

/** An address with no label: a city and its district, or a street and its number. */
const BARE_ADDRESS = /[市京][^\s，。,]{1,3}[区县]|[路街道巷同][甲乙]?\d{1,4}号/gu;

/**
 * The tokens that lie in Chinese addresses, which are full of the names of sights (景山前街4号故宫博物院内).
 * An address runs to the end of its clause. Lists of dishes are marked in the same way.
 */
export function findAddresses({ text, tokens }: Layout, cues: Cues): ReadonlySet<number> {
  const inside = new Set<number>();
  const mark = (from: number, isList = false): void => {
    for (let at = from; at < tokens.length && !inside.has(at); at++) {
      const token = tokenAt(tokens, at);
      const afterLabel = at === from && (tokenAt(tokens, at - 1).trail & Trail.colon) !== 0;
      const inList = isList && token.gap === Gap.clause && text[token.start - 1] !== '，';
      if ((token.gap >= Gap.clause && !afterLabel && !inList) || cues.at(at, 'addressEnd') !== undefined)
        return;
      inside.add(at);
    }
  };
  for (const { to } of cues.all('address')) mark(to);
  for (const { to } of cues.all('menu')) mark(to, true);
  if (!tokens.some(({ kind }) => kind === 'ideograph')) return inside;
  let at = 0;
  for (const { index, 0: found } of text.matchAll(BARE_ADDRESS)) {
    while (at < tokens.length && tokenAt(tokens, at).start < index + found.length) at++;
    mark(at);
  }
  return inside;
}
