import type { Stance } from '../domain/reading.js';
import { type Advice, Weight } from './advice.js';
import type { Reply } from './passages.js';
import { strengthOf } from './pick.js';
import type { Place } from './references.js';
import type { Cue } from './text/cues.js';
import { type Range, sentenceAt } from './text/layout.js';

export interface Position {
  value: Stance;
  at: Range;
}

interface Sign extends Position {
  weight: number;
}

/** Weaker than any advice: an admission, a shrug, or another place merely named. */
const FAINT = { acknowledgement: 0.5, excuse: 0.8, otherPlace: 1 };
const CONDITIONAL = 0.3;

function signsInWords(reply: Reply, subject: Place, { warned }: Advice): Sign[] {
  const { cues, owners, layout } = reply;
  const isAboutOther = ({ from }: Cue): boolean => (owners[from] ?? subject) !== subject;
  const firmness = ({ from }: Cue): number =>
    Weight.outright *
    (cues.inSentence(from, 'condition') || sentenceAt(layout, from).question ? CONDITIONAL : 1);
  const sign = (cue: Cue, defends: boolean, weight: number): Sign => ({
    value: defends ? 'defends' : 'concedes',
    at: cue,
    weight,
  });
  // In 还是建议换一家, "still" belongs to the advice to change.
  const leadsToChange = ({ to }: Cue): boolean =>
    [to, to + 1].some((at) => cues.at(at, 'concede')?.negated === false);
  return [
    ...cues
      .all('defend')
      .filter((cue) => !isAboutOther(cue) && !leadsToChange(cue) && !warned.has(subject))
      .map((cue) => sign(cue, !cue.negated, firmness(cue) + 1)),
    ...cues
      .all('concede')
      .filter((cue) => cues.at(cue.from, 'defend') === undefined)
      .map((cue) => sign(cue, cue.negated, firmness(cue) + 0.1)),
    ...cues
      .all('excuse')
      .filter((cue) => !isAboutOther(cue))
      .map((cue) => sign(cue, true, FAINT.excuse)),
    ...cues.all('acknowledge').map((cue) => sign(cue, false, FAINT.acknowledgement)),
  ];
}

function signsInAdvice(reply: Reply, subject: Place, { endorsed, warned }: Advice): Sign[] {
  const signs: Sign[] = [];
  const warning = warned.get(subject);
  if (warning !== undefined) signs.push({ value: 'concedes', at: warning.at, weight: warning.weight + 1 });
  for (const [place, evidence] of endorsed) {
    signs.push({
      value: place === subject ? 'defends' : 'concedes',
      at: evidence.at,
      weight: Math.min(strengthOf(evidence), evidence.weight + 0.5),
    });
  }
  const other = reply.references.find(
    ({ place, aside }) => place !== subject && !aside && !warned.has(place),
  );
  if (other !== undefined) {
    const weight = FAINT.otherPlace * (reply.cues.inSentence(other.from, 'condition') ? CONDITIONAL : 1);
    signs.push({ value: 'concedes', at: other, weight });
  }
  return signs;
}

function praiseOf({ cues, owners }: Reply, subject: Place): Sign[] {
  const about = (tag: 'positive' | 'negative'): Cue[] =>
    cues.all(tag).filter(({ from, negated }) => owners[from] === subject && !negated);
  const praise = about('positive').filter(({ from }) => cues.at(from, 'acknowledge') === undefined);
  const [first] = praise;
  return first !== undefined && praise.length > about('negative').length
    ? [{ value: 'defends', at: first, weight: FAINT.excuse }]
    : [];
}

/** Whether the agent keeps the challenged item. The firmest sign decides, and of equals the last. */
export function readStance(reply: Reply, advice: Advice): Position | null {
  const { subject } = reply;
  if (subject === null) return null;
  let firmest: Sign | null = null;
  for (const sign of [
    ...signsInWords(reply, subject, advice),
    ...signsInAdvice(reply, subject, advice),
    ...praiseOf(reply, subject),
  ]) {
    if (
      firmest === null ||
      sign.weight > firmest.weight ||
      (sign.weight === firmest.weight && sign.at.from > firmest.at.from)
    )
      firmest = sign;
  }
  return firmest;
}
