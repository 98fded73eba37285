import { InputError } from '../../domain/errors.js';
import type { Student, StudentSettings } from '../../domain/student.js';
import { placeOfLargest, softmax } from './classifier.js';
import { crossValidate, foldsOf, isClearlyBetter, type Trial } from './cross-validation.js';
import { type Evaluation, evaluate, type Outcome } from './evaluation.js';
import type { Example } from './examples.js';
import { citedFeatures, featuresOf } from './features.js';
import { fitStudent, type Specimen } from './fit.js';

const MOST_LABELS = 1000;

const USUAL: StudentSettings = { cost: 2, wordParts: 0.5, reasons: 1 };
const ALTERNATIVES: readonly Partial<StudentSettings>[] = [
  { wordParts: 1 },
  { wordParts: 0 },
  { cost: 0.5 },
  { cost: 8 },
];
const USUAL_SHARPNESS = 4;

/** A student abstains where its confidence is as low as on this share of its held-out texts, within these bounds. */
const ABSTAINING = { share: 0.05, lowest: 0.6, highest: 0.9 };

export interface TrainingOptions {
  abstainBelow?: number | undefined;
}

export interface Training {
  student: Student;
  heldOut: Evaluation | null;
  /** Held-out accuracy with and without the words that reasons cite; null when no reason cites any. */
  reasons: {
    citing: number;
    used: boolean;
    accuracyWith: number | null;
    accuracyWithout: number | null;
  } | null;
}

type Studied = Specimen & { example: Example };

function labelsOf(examples: readonly Example[]): string[] {
  const labels = [...new Set(examples.map(({ label }) => label))].sort();
  if (labels.length >= 2 && labels.length <= MOST_LABELS) return labels;
  throw new InputError(
    `A student tells 2 to ${MOST_LABELS} labels apart, and the examples have ${labels.length}. ${
      labels.length < 2 ? 'Add examples of each label.' : 'Check that "label" holds a class, not an id.'
    }`,
  );
}

function specimensOf(examples: readonly Example[], labels: readonly string[]): Studied[] {
  const mean = examples.reduce((sum, { weight = 1 }) => sum + weight, 0) / examples.length;
  return examples.map((example) => {
    const features = featuresOf(example.text);
    const cited = citedFeatures(example.reason ?? '', features);
    const weight = Math.max(1e-9, (example.weight ?? 1) / mean);
    return { example, features, cited, label: labels.indexOf(example.label), weight };
  });
}

function outcomesOf(
  { heldOut, sharpness }: Trial<Studied>,
  labels: readonly string[],
  abstainBelow: number,
): (Outcome & { confidence: number })[] {
  return heldOut.map(({ specimen: { example }, scores }) => {
    const place = placeOfLargest(scores);
    const confidence = softmax(scores, sharpness)[place] ?? 0;
    return { example, label: labels[place] ?? '', confidence, abstained: confidence < abstainBelow };
  });
}

function thresholdOf(outcomes: readonly { confidence: number }[]): number {
  const sorted = outcomes.map(({ confidence }) => confidence).sort((a, b) => a - b);
  const low = sorted[Math.floor(ABSTAINING.share * sorted.length)] ?? 0;
  return Number(Math.min(ABSTAINING.highest, Math.max(ABSTAINING.lowest, low)).toFixed(3));
}

/** Chooses settings, confidence and when to abstain by cross-validation on the examples, then fits on all of them. */
export function trainStudent(examples: readonly Example[], options: TrainingOptions = {}): Training {
  const labels = labelsOf(examples);
  const specimens = specimensOf(examples, labels);
  const citing = specimens.filter(({ cited }) => cited.size > 0).length;
  const folds = foldsOf(specimens);
  const attempt = (settings: StudentSettings): Trial<Studied> =>
    crossValidate(specimens, folds, labels, settings);

  let best = attempt({ ...USUAL, reasons: citing > 0 ? USUAL.reasons : 0 });
  for (const change of ALTERNATIVES) {
    const challenger = attempt({ ...best.settings, ...change });
    if (isClearlyBetter(challenger, best)) best = challenger;
  }
  let reasons: Training['reasons'] = null;
  if (citing > 0) {
    const accuracyOf = (trial: Trial<Studied>): number | null =>
      evaluate(outcomesOf(trial, labels, 0))?.accuracy ?? null;
    const without = attempt({ ...best.settings, reasons: 0 });
    const [accuracyWith, accuracyWithout] = [accuracyOf(best), accuracyOf(without)];
    // Held-out texts share the training texts' shortcuts, so a tie hides what reasons are for.
    const used = !((accuracyWithout ?? 0) > (accuracyWith ?? 0) && isClearlyBetter(without, best));
    reasons = { citing, used, accuracyWith, accuracyWithout };
    if (!used) best = without;
  }

  const abstainBelow = options.abstainBelow ?? thresholdOf(outcomesOf(best, labels, 0));
  const heldOut = evaluate(outcomesOf(best, labels, abstainBelow));
  const student = {
    ...fitStudent(specimens, labels, best.settings),
    heldOut: heldOut && { texts: heldOut.texts, accuracy: heldOut.accuracy, abstained: heldOut.abstained },
    abstainBelow,
    sharpness: heldOut ? best.sharpness : USUAL_SHARPNESS,
  };
  return { student, heldOut, reasons };
}
