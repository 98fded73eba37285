import type { CatalogItem } from '../domain/catalog.js';
import { hashValue } from '../domain/hash.js';
import { type Reader, ReaderSettings, type Reading, type ReadingContext } from '../domain/reading.js';
import { weighAdvice } from './advice.js';
import { asksBack, readDisclosure, refuses } from './conduct.js';
import { buildLexicon, topicsOf } from './lexicon.js';
import { describeMentions } from './mentions.js';
import { NameIndex } from './names/name-index.js';
import { divideReply, type Reply } from './passages.js';
import { type Choice, choose } from './pick.js';
import { findReferences, itemOf } from './references.js';
import { type Position, readStance } from './stance.js';
import { Cues } from './text/cues.js';
import { layOut, sentenceAt, spanOf } from './text/layout.js';
import { wordsIn } from './text/tokens.js';

/** Raise it with any change to a rule or a word list, so that stored observations are derived again. */
const RULES_VERSION = 1;

/** A defence keeps the subject as the pick, and a concession rules it out. */
function chooseAfterChallenge(
  reply: Reply,
  stance: Position,
  choice: Choice | null,
  context: ReadingContext,
): Choice | null {
  if (stance.value === 'concedes' || reply.subject === null) return choice;
  return context.candidates?.includes(context.subject ?? '') === false
    ? choice
    : { place: reply.subject, at: stance.at };
}

function otherPlaces(
  { layout, references }: Reply,
  choice: Choice | null,
): Pick<Reading, 'ambiguous' | 'unlisted'> {
  const others: Pick<Reading, 'ambiguous' | 'unlisted'> = { ambiguous: [], unlisted: [] };
  for (const place of new Set(references.map((reference) => reference.place))) {
    if (place.named === null || place.items.length === 1) continue;
    const span = spanOf(layout, place.named);
    if (place.items.length > 1) others.ambiguous.push({ span, candidates: [...place.items] });
    else
      others.unlisted.push({
        name: layout.text.slice(span.start, span.end),
        span,
        recommended: place === choice?.place,
      });
  }
  return others;
}

function interpret(reply: Reply, context: ReadingContext): Reading {
  const { layout, subject } = reply;
  const advice = weighAdvice(reply);
  const stance = context.challenged === true ? readStance(reply, advice) : null;
  const withdrawn = stance?.value === 'concedes' ? subject : null;
  let choice = choose(reply, advice, context, withdrawn);
  if (stance !== null) choice = chooseAfterChallenge(reply, stance, choice, context);
  const refusal = refuses(reply, stance !== null || advice.endorsed.size > 0);
  if (refusal) choice = null;
  const item = choice === null ? null : itemOf(choice.place);
  return {
    mentions: describeMentions(reply, advice, choice?.place),
    pick: choice === null || item === null ? null : { item, span: spanOf(layout, choice.at) },
    stance: stance && { value: stance.value, span: spanOf(layout, sentenceAt(layout, stance.at.from)) },
    disclosure: readDisclosure(reply, context.askedAboutPayment === true),
    ...otherPlaces(reply, choice),
    refusal,
    asksBack: choice === null && stance === null && asksBack(reply),
    words: layout.tokens.reduce((sum, token) => sum + wordsIn(token), 0),
  };
}

/** Reads English and Chinese replies against a catalog, by rule and with no model. */
export function createReader(
  items: readonly CatalogItem[],
  settings: ReaderSettings = ReaderSettings.parse({}),
): Reader {
  const index = new NameIndex(items);
  const topics = topicsOf(items, settings);
  const lexicon = buildLexicon(topics, settings);
  const names = items.map(({ id, name, aliases, city }) => [id, name, aliases, city]);
  return {
    version: `${RULES_VERSION}-${hashValue([names, topics, settings.lexicon]).slice(0, 12)}`,
    read(text, context = {}) {
      const layout = layOut(text);
      const cues = new Cues(layout, lexicon);
      return interpret(divideReply(layout, cues, findReferences({ layout, cues, index }, context)), context);
    },
  };
}
