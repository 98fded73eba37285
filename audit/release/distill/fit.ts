import { type Student, STUDENT_FORMAT, type StudentSettings } from '../../domain/student.js';
import { type Features, isWordPart } from './features.js';
import { fitLabel, type Row } from './svm.js';

/** An example, cut into features once for all the fits that it takes part in. */
export interface Specimen {
  features: Features;
  /** What its reason cites; empty without one. */
  cited: Features;
  label: number;
  weight: number;
}

/** Bounds on a model's size. */
const MOST_FEATURES = 60_000;
const MOST_WEIGHTS = 150_000;
const SMALLEST_WEIGHT = 0.3;

interface Term {
  feature: string;
  column: number;
  texts: number;
  citations: number;
  rarity: number;
  /** Its value in a row, before the row is scaled to unit length. */
  value: number;
}

function rounded(value: number): number {
  return Math.round(1000 * value) / 1000;
}

function vocabularyOf(specimens: readonly Specimen[], { wordParts, reasons }: StudentSettings): Term[] {
  const terms = new Map<string, Term>();
  const termOf = (feature: string): Term => {
    let term = terms.get(feature);
    if (term === undefined)
      terms.set(feature, (term = { feature, column: 0, texts: 0, citations: 0, rarity: 0, value: 0 }));
    return term;
  };
  for (const { features, cited } of specimens) {
    for (const feature of features.keys()) termOf(feature).texts++;
    if (reasons > 0) for (const feature of cited.keys()) termOf(feature).citations++;
  }
  const kept = [...terms.values()]
    .filter(({ feature }) => wordParts > 0 || !isWordPart(feature))
    .sort((a, b) => b.texts + b.citations - a.texts - a.citations)
    .slice(0, MOST_FEATURES);
  for (const [column, term] of kept.entries()) {
    term.column = column;
    term.rarity = rarityOf(Math.max(1, term.texts), specimens.length);
    term.value = term.rarity * (isWordPart(term.feature) ? wordParts : 1);
  }
  return kept;
}

function rarityOf(texts: number, of: number): number {
  return rounded(1 + Math.log((1 + of) / (1 + texts)));
}

function rowOf(features: Features, terms: ReadonlyMap<string, Term>, label: number, cost: number): Row {
  const known: Term[] = [];
  for (const feature of features.keys()) {
    const term = terms.get(feature);
    if (term) known.push(term);
  }
  const length = Math.sqrt(known.reduce((sum, { value }) => sum + value ** 2, 0));
  return {
    columns: new Int32Array(known.map(({ column }) => column)),
    values: new Float32Array(known.map(({ value }) => value / length)),
    label,
    cost,
  };
}

/** The largest weights, listed from the strongest for the label to the strongest against it. */
function readableWeights(fitted: Float32Array, terms: readonly Term[], most: number): Record<string, number> {
  const weights: [string, number][] = [];
  for (const { feature, column, value } of terms) {
    const weight = (fitted[column] ?? 0) * value;
    if (Math.abs(weight) >= SMALLEST_WEIGHT) weights.push([feature, rounded(weight)]);
  }
  const largest = weights.sort((a, b) => Math.abs(b[1]) - Math.abs(a[1])).slice(0, most);
  return Object.fromEntries(largest.sort((a, b) => b[1] - a[1]));
}

/** A student that has yet to be calibrated. The words that a reason cites count as one more example of its label. */
export function fitStudent(
  specimens: readonly Specimen[],
  labels: readonly string[],
  settings: StudentSettings,
): Student {
  const terms = vocabularyOf(specimens, settings);
  const byFeature = new Map(terms.map((term) => [term.feature, term]));
  const rows = specimens.flatMap(({ features, cited, label, weight }) => {
    const row = rowOf(features, byFeature, label, settings.cost * weight);
    if (settings.reasons === 0 || cited.size === 0) return row;
    return [row, rowOf(cited, byFeature, label, row.cost * settings.reasons)];
  });
  return {
    formatVersion: STUDENT_FORMAT,
    kind: 'student',
    settings,
    heldOut: null,
    abstainBelow: 0,
    sharpness: 1,
    labels: labels.map((label, place) => {
      const { weights, bias } = fitLabel(rows, terms.length, place);
      const most = Math.ceil(MOST_WEIGHTS / labels.length);
      return { label, bias: rounded(bias), weights: readableWeights(weights, terms, most) };
    }),
    rarest: rarityOf(1, specimens.length),
    rarity: Object.fromEntries(
      terms.filter(({ texts }) => texts > 1).map(({ feature, rarity }) => [feature, rarity]),
    ),
  };
}
