import { groupBy } from '../domain/group.js';
import { isCutShort, type Reply } from './passages.js';
import type { Place } from './references.js';
import { Gap, isCurrencySign, Trail } from './text/characters.js';
import { type Line, sentenceAt } from './text/layout.js';
import { type Token, tokenAt } from './text/tokens.js';
import { AMOUNT_FILLERS, CURRENCIES, CURRENCY_COUNTRIES, CURRENCY_UNITS } from './words/quantities.js';

const MOST_FILLERS = 3;
const NO_TOKENS: ReadonlySet<number> = new Set();

/** "1,200", "1.200" and "1.200,00" are all twelve hundred: a last group of three digits is thousands. */
export function amountOf({ key, kind }: Token): number | null {
  if (kind !== 'number' || key.length > 15 || key.includes(':')) return null;
  if (!key.includes('.') && !key.includes(',')) return Number(key);
  const decimals = /[.,](\d{1,2})$/u.exec(key);
  return Number(`${key.slice(0, decimals?.index).replace(/[.,]/gu, '')}.${decimals?.[1] ?? 0}`);
}

function isCurrency(tokens: readonly Token[], at: number): boolean {
  const { key, kind } = tokenAt(tokens, at);
  if (kind === 'symbol') return isCurrencySign(key);
  return (
    CURRENCIES.has(key) && (!CURRENCY_COUNTRIES.has(key) || CURRENCY_UNITS.has(tokenAt(tokens, at + 1).key))
  );
}

function pastFillers(tokens: readonly Token[], from: number): number {
  let at = from - 1;
  while (at >= from - MOST_FILLERS && AMOUNT_FILLERS.has(tokenAt(tokens, at).key)) at--;
  return at;
}

function isQuote({ layout: { tokens }, cues }: Reply, at: number, inPriceCell: boolean): boolean {
  const signed =
    tokenAt(tokens, at).gap <= Gap.mark &&
    isCurrency(tokens, at - 1) &&
    tokenAt(tokens, at - 1).kind !== 'ideograph';
  const isRange = (tokenAt(tokens, at).trail & Trail.dash) !== 0 && tokenAt(tokens, at + 1).kind === 'number';
  const next = isRange ? at + 2 : at + 1;
  const after = tokenAt(tokens, next);
  const suffixed =
    after.gap <= Gap.mark &&
    isCurrency(tokens, next) &&
    (after.kind === 'ideograph' ||
      tokenAt(tokens, next + 1).kind !== 'number' ||
      tokenAt(tokens, next + 1).gap > Gap.space);
  const lead = pastFillers(tokens, signed ? at - 1 : at);
  const labelled = cues.at(lead, 'priceLabel') !== undefined && after.gap >= Gap.bracket;
  if (!signed && !suffixed && !inPriceCell && !labelled && cues.at(next, 'perUnit') === undefined)
    return false;
  const tail = suffixed ? next + 1 : next;
  const sameClause = (other: number): boolean => tokenAt(tokens, other).clause === tokenAt(tokens, at).clause;
  if (sameClause(lead) && cues.at(lead, 'beforeOtherAmount') !== undefined) return false;
  return tokenAt(tokens, tail).gap > Gap.mark || cues.at(tail, 'afterOtherAmount') === undefined;
}

/** The first token of each table cell that lies in a column, or a row, labelled as the price. */
function priceCells({ layout, cues }: Reply): Set<number> {
  const starts = new Set<number>();
  const labelled = new Set(cues.all('priceLabel').map(({ from }) => from));
  const columns = new Map<Line, number>();
  for (const line of layout.lines) {
    if (line.kind !== 'row') continue;
    if (line.header === null) {
      columns.set(
        line,
        line.cells.findIndex(({ from, to }) =>
          layout.tokens.slice(from, to).some((_, offset) => labelled.has(from + offset)),
        ),
      );
      continue;
    }
    const column = columns.get(line.header);
    for (const [index, { from, to }] of line.cells.entries()) {
      if (to > from && (index === column || labelled.has(line.from))) starts.add(from);
    }
  }
  return starts;
}

/** Tokens of table cells that name no place, in rows that name several: a price there is the district's or the class's. */
function sharedCells({ layout, references }: Reply): Set<number> {
  const shared = new Set<number>();
  const inRows = references.filter(
    ({ from, aside }) => !aside && sentenceAt(layout, from).line.header !== null,
  );
  for (const named of groupBy(inRows, ({ from }) => String(sentenceAt(layout, from).line.from))) {
    if (named.every(({ place }) => place === named[0].place)) continue;
    let position = 0;
    for (const { from, to } of sentenceAt(layout, named[0].from).line.cells) {
      while ((named[position]?.from ?? Infinity) < from) position++;
      if ((named[position]?.from ?? Infinity) >= to) for (let at = from; at < to; at++) shared.add(at);
    }
  }
  return shared;
}

/** The first price given for each place. Of a range, the lower end. */
export function readPrices(reply: Reply): Map<Place, number> {
  const { tokens } = reply.layout;
  const prices = new Map<Place, number>();
  const hasTable = reply.layout.lines.some(({ kind }) => kind === 'row');
  const cells = hasTable ? priceCells(reply) : NO_TOKENS;
  const shared = hasTable ? sharedCells(reply) : NO_TOKENS;
  const nameEnds = new Set(reply.references.map(({ to }) => to - 1));
  for (let at = 0; at < tokens.length; at++) {
    const token = tokenAt(tokens, at);
    const place = token.kind === 'number' && !shared.has(at) ? (reply.owners[at] ?? null) : null;
    if (place === null || prices.has(place) || nameEnds.has(at) || !isQuote(reply, at, cells.has(at)))
      continue;
    const amount = amountOf(token);
    if (amount !== null && !isCutShort(reply, at)) prices.set(place, amount);
  }
  return prices;
}
