export type DecimalMark = 'point' | 'comma';

/** A number as written. Each reading is null where the digits cannot be that under the given mark. */
export interface WrittenNumber extends Record<DecimalMark, number | null> {
  /** The text around the digits, such as a currency or a unit. */
  wording: string;
}

export type FoundNumber = WrittenNumber | 'none' | 'unclear';

const NUMBER = /(?:\d+(?:[.,'’]\d+| \d{3}(?!\d))*|(?<![\p{L}.,])[.,]\d+)(?:e[+-]?\d+)?/giu;
const FORMS: Record<DecimalMark, RegExp> = {
  // The second kind of grouping is India's: 1,00,300.
  point:
    /^(\d*|[1-9]\d{0,2}([, '’])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?(?:e([+-]?\d+))?$/iu,
  comma: /^(\d*|[1-9]\d{0,2}([. '’])\d{3}(?:\2\d{3})*)(?:,(\d+))?(?:e([+-]?\d+))?$/iu,
};
const POWERS: [RegExp, number][] = [
  [/^(k(?!\p{L})|千)/iu, 3],
  [/^[万萬]/u, 4],
  [/^(lakhs?|lacs?)\b/iu, 5],
  [/^(millions?|mio)\b/iu, 6],
];
/** Words for a power of ten that differ between languages, or that are not worth a guess. */
const UNCLEAR_POWER = /^(m|mn|mil|bn|billions?|thousands?|cr|crores?|tsd|rb|jt|亿|百)(?!\p{sc=Latin})/iu;
const SPREADSHEET_ERROR = /^(#\S*[!?]|Err:\d+)$/u;
const ZERO_DIGITS = [0x660, 0x6f0, 0x966, 0xe50];
const LONGEST_CELL = 200;

function withPlainDigits(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[٠-٩۰-۹०-९๐-๙]/gu, (digit) => {
      const code = digit.charCodeAt(0);
      return String(code - (ZERO_DIGITS.findLast((zero) => zero <= code) ?? code));
    })
    .replaceAll('٫', '.')
    .replaceAll('٬', ',');
}

function valueUnder(mark: DecimalMark, digits: string, power: number): number | null {
  const [matched, whole = '', , fraction = '0', exponent = '0'] = FORMS[mark].exec(digits) ?? [];
  const value = Number(`${whole.replace(/\D/gu, '')}.${fraction}e${Number(exponent) + power}`);
  return matched !== undefined && Number.isFinite(value) ? value : null;
}

/** The one number in a cell: `none` when it has no digits, `unclear` for a range, a date or broken grouping. */
export function findNumber(cell: string): FoundNumber {
  const plain = withPlainDigits(cell);
  if (!/\d/u.test(plain) || SPREADSHEET_ERROR.test(plain)) return 'none';
  if (plain.length > LONGEST_CELL) return 'unclear';
  // A remark may follow the number, as in "8.5 (244 reviews)".
  const text = plain.replace(/(?<=\d.*)\([^()]*\d[^()]*\)$/u, '');
  const [first, ...others] = text.matchAll(NUMBER);
  // Scraped pages repeat a number for screen readers: "Scored 9.4 9.4".
  if (
    first === undefined ||
    others.some(([digits]) => digits !== first[0]) ||
    /\d[^\d ]+\d/u.test(text.replace(NUMBER, '0'))
  )
    return 'unclear';
  const before = text.slice(0, first.index);
  const after = text.slice(first.index + first[0].length).trim();
  if (UNCLEAR_POWER.test(after)) return 'unclear';
  const power = POWERS.find(([word]) => word.test(after))?.[1] ?? 0;
  const sign = /[-−–]$|^[-−–] ?\D{0,4}$/u.test(before) ? -1 : 1;
  const [point = null, comma = null] = (['point', 'comma'] as const).map((mark) => {
    const value = valueUnder(mark, first[0], power);
    return value === null || value === 0 ? value : sign * value;
  });
  return point === null && comma === null
    ? 'unclear'
    : { point, comma, wording: `${before} ${after}`.trim() };
}

/** The mark that this number proves, as `8,8` does and `1,234` does not. */
export function provenMark({ point, comma }: WrittenNumber): DecimalMark | null {
  if (point === null) return 'comma';
  return comma === null ? 'point' : null;
}
