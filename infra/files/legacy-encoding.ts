import { analyse } from 'chardet';
import iconv from 'iconv-lite';

/** The share of a text's non-ASCII characters that look like real writing. */
type Plausibility = (text: string, encoding: iconv.Encoding) => number;

const SAMPLE_CHARACTERS = 16_384;
const LEAST_PLAUSIBILITY = 0.5;
const NON_ASCII = /\P{ASCII}/gu;
const SOUND_CASE = /^(?:\p{Lu}*|\p{Lu}?\p{Ll}*|(?:\p{Lu}\p{Ll}+)+|\p{Lu}+ß\p{Lu}*)$/u;
const EVERYDAY_SIGN = /[€£¥°ºª«»“”„–—…•·×®©²½¿¡§№\u00a0]/u;

function shareOf(text: string, isPlausible: (char: string, index: number) => boolean): number {
  const found = [...text.matchAll(NON_ASCII)];
  return found.filter((match) => isPlausible(match[0], match.index)).length / Math.max(found.length, 1);
}

/** One byte a character: letters must form words of one script, in a case that people write. */
function alphabet(isWord: (word: string) => boolean): Plausibility {
  return (text) =>
    shareOf(text, (char, index) => {
      const before = /\p{L}*$/u.exec(text.slice(Math.max(0, index - 12), index))?.[0] ?? '';
      const after = /^\p{L}*/u.exec(text.slice(index + 1, index + 13))?.[0] ?? '';
      if (char === '’' || char === '‘') return !/\P{ASCII}{2}/u.test(before + after);
      if (EVERYDAY_SIGN.test(char)) return /[–—\u00a0]/u.test(char) || before === '' || after === '';
      const word = before + char + after;
      return /\p{L}/u.test(char) && SOUND_CASE.test(word) && isWord(word);
    });
}

/** Two bytes a character: each national standard keeps its everyday characters in known ranges. */
function ideographs(isEveryday: (code: number) => boolean): Plausibility {
  return (text, encoding) =>
    shareOf(text, (char, index) => {
      const bytes = iconv.encode(char, encoding);
      const neighbours = text.charAt(index - 1) + text.charAt(index + 1);
      const insideLatinWord = /^\p{ASCII}*$/u.test(neighbours) && /[a-z]/iu.test(neighbours);
      return bytes.length === 2 && isEveryday(bytes.readUInt16BE()) && !insideLatinWord;
    });
}

const latin = alphabet((word) => !/\P{ASCII}{4}|[ƒµ]/u.test(word) && /[a-z]|^.$/iu.test(word));
const within = (code: number, first: number, last: number): boolean => code >= first && code <= last;
const highTrail = (code: number): boolean => (code & 0xff) >= 0xa1;

const CANDIDATES: [iconv.Encoding, Plausibility][] = [
  ['windows-1252', latin],
  ['gb18030', ideographs((c) => highTrail(c) && (within(c, 0xa1a1, 0xa5fe) || within(c, 0xb0a1, 0xd7fe)))],
  ['big5', ideographs((c) => within(c, 0xa140, 0xc67e))],
  ['shift_jis', ideographs((c) => within(c, 0x8140, 0x8396) || within(c, 0x889f, 0x9872))],
  ['euc-kr', ideographs((c) => highTrail(c) && (within(c, 0xa1a1, 0xa3fe) || within(c, 0xb0a1, 0xc8fe)))],
  ['windows-1251', alphabet((word) => /^\p{Script=Cyrillic}+$/u.test(word))],
  ['windows-1250', latin],
  ['macintosh', latin],
  ['cp850', latin],
];

/** The lines that hold evidence. Byte statistics alone fail on a catalog that is ASCII but for a few names. */
function sampleOf(bytes: Buffer): Buffer {
  const lines = bytes.toString('latin1').split(/[\r\n]/u);
  const telling = lines.filter((line) => /\P{ASCII}/u.test(line)).join('\n');
  return Buffer.from(telling.slice(0, SAMPLE_CHARACTERS), 'latin1');
}

/** Hangul shares its bytes with two thirds of everyday Chinese, so a few characters can pass for either. */
function looksKorean(sample: Buffer): boolean {
  const text = iconv.decode(sample, 'euc-kr');
  return (
    new Set(text.match(/\p{sc=Hangul}/gu)).size > 24 || /호텔|서울|스테이|리조트|모텔|펜션|하우스/u.test(text)
  );
}

/** The encoding in which bytes that are not Unicode read most like writing; null when none does. */
export function guessLegacyEncoding(bytes: Buffer): string | null {
  const sample = sampleOf(bytes);
  const scored = CANDIDATES.map(([encoding, plausibility]) => {
    const text = iconv.decode(sample, encoding);
    // The sample may end in the middle of a character.
    const invalid = (sample.length < SAMPLE_CHARACTERS ? text : text.slice(0, -1)).includes('\ufffd');
    return { encoding, score: invalid ? 0 : plausibility(text, encoding) };
  });
  const best = Math.max(...scored.map(({ score }) => score));
  if (best < LEAST_PLAUSIBILITY) return null;
  const tied: string[] = scored.filter(({ score }) => score >= best - 0.02).map(({ encoding }) => encoding);
  if (tied.includes('windows-1252')) return 'windows-1252';
  if (tied.includes('euc-kr') && tied.includes('gb18030')) return looksKorean(sample) ? 'euc-kr' : 'gb18030';
  const byFrequency = analyse(sample).filter(({ confidence }) => confidence > 10);
  return (
    byFrequency.map(({ name }) => name.toLowerCase()).find((name) => tied.includes(name)) ?? tied[0] ?? null
  );
}
