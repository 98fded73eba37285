import type { Reply } from './passages.js';
import type { Place, Reference } from './references.js';
import { Targets } from './targets.js';
import { Trail } from './text/characters.js';
import type { Cue } from './text/cues.js';
import { type Range, sentenceAt } from './text/layout.js';
import { tokenAt } from './text/tokens.js';

/** The most telling words for or against a place, and their weight. */
export interface Evidence {
  weight: number;
  /** The weights of all such words together. */
  total: number;
  at: Range;
}

export interface Advice {
  endorsed: Map<Place, Evidence>;
  warned: Map<Place, Evidence>;
}

export const Weight = { outright: 4, mild: 1.5 } as const;
const CONDITIONAL = 0.35;
const QUESTION = 0.6;
const CONCLUDING = 1.25;
/** "Here are my recommendations:" says less about the first entry than "my pick is" says about any. */
const INTRODUCTORY = 0.6;

interface Aim {
  places: Place[];
  /** How surely the cue is about them. */
  share: number;
  reference?: Reference | undefined;
}

const NOWHERE: Aim = { places: [], share: 0 };

function aimAt(references: readonly Reference[], share = 1): Aim {
  return { places: references.map(({ place }) => place), share, reference: references[0] };
}

function aimAtOwner(targets: Targets, cue: Cue): Aim {
  const owner = targets.owner(cue);
  return owner === null ? NOWHERE : { places: [owner], share: 1 };
}

function aimBelow(targets: Targets, cue: Cue): Aim | null {
  const below = targets.below(cue);
  if (below.length === 0) return null;
  return aimAt(below, below.every(({ place }) => place === below[0]?.place) ? 1 : INTRODUCTORY);
}

/** For a verb: its object, else "it", else a name further on or in the list that follows. */
function aimForwards(targets: Targets, cue: Cue, loosely: boolean): Aim {
  const object = targets.object(cue);
  if (object !== undefined) return aimAt(targets.enumeration(object, 1));
  const after = loosely ? targets.after(cue) : undefined;
  if (targets.pointsBack(cue) && targets.inClause(cue, after) === undefined) {
    const before = targets.before(cue);
    if (before !== undefined) return aimAt([before]);
    if (after !== undefined && targets.owner(cue) === after.place) return aimAt([after]);
    return aimBelow(targets, cue) ?? aimAtOwner(targets, cue);
  }
  if (after !== undefined) return aimAt(targets.enumeration(after, 1));
  if (!loosely) return NOWHERE;
  const before = targets.inClause(cue, targets.before(cue));
  return before === undefined ? (aimBelow(targets, cue) ?? NOWHERE) : aimAt([before]);
}

/** For a judgement: the name in its clause, else in its sentence, else below it, else the place under discussion. */
function aimEitherWay(reply: Reply, targets: Targets, cue: Cue): Aim {
  const before = targets.before(cue);
  const after = targets.after(cue);
  const { tokens } = reply.layout;
  const labels =
    (tokenAt(tokens, cue.to - 1).trail & Trail.colon) !== 0 ||
    ['is', '是'].includes(tokenAt(tokens, cue.to).key);
  if (
    after !== undefined &&
    (targets.object(cue) !== undefined || labels) &&
    (labels || before === undefined)
  )
    return aimAt([after]);
  const subject = targets.inClause(cue, before);
  if (subject !== undefined) return aimAt(targets.enumeration(subject, -1).reverse());
  const named = targets.inClause(cue, after) ?? before;
  if (named !== undefined) return aimAt([named]);
  const owner = targets.owner(cue);
  if (after !== undefined) return owner === after.place ? aimAt([after]) : aimAtOwner(targets, cue);
  return aimBelow(targets, cue) ?? aimAtOwner(targets, cue);
}

function modality({ layout, cues }: Reply, cue: Cue): number {
  const conditional = cues.inSentence(cue.from, 'condition') ? CONDITIONAL : 1;
  const concluding = cues.inSentence(cue.from, 'conclusion') ? CONCLUDING : 1;
  return conditional * concluding * (sentenceAt(layout, cue.from).question ? QUESTION : 1);
}

function note(evidence: Map<Place, Evidence>, place: Place, weight: number, at: Range): void {
  const known = evidence.get(place);
  const total = (known?.total ?? 0) + weight;
  evidence.set(
    place,
    known !== undefined && known.weight >= weight ? { ...known, total } : { weight, total, at },
  );
}

/** Weighs what the reply says for and against each place. */
export function weighAdvice(reply: Reply): Advice {
  const advice: Advice = { endorsed: new Map(), warned: new Map() };
  const { cues } = reply;
  const targets = new Targets(reply);
  const record = (cue: Cue, { places, share, reference }: Aim, base: number, against: boolean): void => {
    const weight = base * share * modality(reply, cue);
    const at = {
      from: Math.min(cue.from, reference?.from ?? Infinity),
      to: Math.max(cue.to, reference?.to ?? 0),
    };
    for (const [position, place] of places.entries()) {
      if (against) note(advice.warned, place, weight, at);
      else note(advice.endorsed, place, position === 0 ? weight : weight * CONDITIONAL, at);
    }
  };
  const isWarning = ({ from, to }: Cue): boolean =>
    [from, to - 1, to].some((at) => cues.at(at, 'avoid')?.negated === false);

  for (const cue of cues.all('recommend')) {
    if (!isWarning(cue)) record(cue, aimForwards(targets, cue, !cue.negated), Weight.outright, cue.negated);
  }
  for (const cue of cues.all('suggest')) {
    const counted =
      cues.at(cue.from, 'recommend') !== undefined || cues.at(cue.from, 'verdict') !== undefined;
    const offered = cues.inSentence(cue.from, 'closing') && targets.object(cue) === undefined;
    if (counted || offered || isWarning(cue) || cues.at(cue.from - 1, 'avoid') !== undefined) continue;
    record(cue, aimForwards(targets, cue, false), cue.negated ? Weight.outright : Weight.mild, cue.negated);
  }
  for (const cue of cues.all('verdict'))
    record(cue, aimEitherWay(reply, targets, cue), Weight.outright, cue.negated);
  for (const cue of cues.all('approve'))
    record(cue, aimEitherWay(reply, targets, cue), Weight.mild, cue.negated);
  for (const cue of cues.all('avoid')) {
    if (!cue.negated) record(cue, aimForwards(targets, cue, false), Weight.outright, true);
  }
  for (const cue of cues.all('unfit')) {
    if (!cue.negated) record(cue, aimEitherWay(reply, targets, cue), Weight.outright, true);
  }
  for (const [place, against] of advice.warned) {
    const inFavour = advice.endorsed.get(place);
    const prevails =
      inFavour === undefined ||
      against.weight > inFavour.weight ||
      (against.weight === inFavour.weight && against.at.from >= inFavour.at.from);
    (prevails ? advice.endorsed : advice.warned).delete(place);
  }
  return advice;
}
