import type { TurnSpan } from '../domain/observation.js';
import type { Span } from '../domain/reading.js';
import type { Turn } from '../domain/transcript.js';
import { type Content, type Html, html } from './html.js';
import type { Locale, Wording } from './locale.js';

export interface TranscriptOptions {
  spans?: readonly TurnSpan[];
  /** The most characters to show. Beyond it the longest stretches lose their middle, and say so. */
  limit?: number;
}

interface Stretch {
  text: string;
  marked: boolean;
}

/** A shorter cut would be longer than the words that announce it. */
const SHORTEST_CUT = 60;

const SPEAKERS: Record<Turn['role'], Wording> = {
  shopper: { en: 'Shopper', zh: '顾客' },
  agent: { en: 'Agent', zh: '助手' },
};

/** Splits a text where highlights begin and end. Spans may overlap, and come in any order. */
function stretchesOf(text: string, spans: readonly Span[]): Stretch[] {
  const stretches: Stretch[] = [];
  let done = 0;
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const from = Math.max(done, start);
    if (end <= from) continue;
    stretches.push(
      { text: text.slice(done, from), marked: false },
      { text: text.slice(from, end), marked: true },
    );
    done = end;
  }
  return [...stretches, { text: text.slice(done), marked: false }].filter((stretch) => stretch.text !== '');
}

/** The greatest length that stretches may keep if all are to fit within the limit. */
function longestKept(lengths: readonly number[], limit: number): number {
  let left = limit;
  for (const [at, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const fairShare = left / (lengths.length - at);
    if (length > fairShare) return Math.floor(fairShare);
    left -= length;
  }
  return Infinity;
}

function shortened({ say, number }: Locale, text: string, longest: number): Content {
  if (text.length <= longest) return text;
  const characters = Array.from(text);
  const half = Math.floor(longest / 2);
  if (characters.length - 2 * half < SHORTEST_CUT) return text;
  // A word that the cut would split goes too.
  const head = characters
    .slice(0, half)
    .join('')
    .replace(/\s\S{0,20}$/u, '');
  const tail = characters
    .slice(characters.length - half)
    .join('')
    .replace(/^\S{0,20}\s/u, '');
  const omitted = characters.length - Array.from(head + tail).length;
  const gap = say({
    en: ` [… ${number(omitted)} characters left out …] `,
    zh: `［……此处略去 ${number(omitted)} 字……］`,
  });
  return [head, html`<span class="cut">${gap}</span>`, tail];
}

/** A conversation word for word, as plain text, with the given spans highlighted. */
export function renderTranscript(
  locale: Locale,
  turns: readonly Pick<Turn, 'role' | 'text'>[],
  { spans = [], limit = Infinity }: TranscriptOptions = {},
): Html {
  const split = turns.map(({ role, text }, at) => ({
    role,
    stretches: stretchesOf(
      text,
      spans.filter(({ turn }) => turn === at),
    ),
  }));
  const longest = longestKept(
    split.flatMap(({ stretches }) => stretches.map(({ text }) => text.length)),
    limit,
  );
  const show = ({ text, marked }: Stretch): Content => {
    const shown = shortened(locale, text, longest);
    return marked ? html`<mark>${shown}</mark>` : shown;
  };
  const lines = split.map(({ role, stretches }) => [
    html`<dt>${locale.say(SPEAKERS[role])}</dt>`,
    html`<dd class="${role}" dir="auto">${stretches.map(show)}</dd>`,
  ]);
  return html`<dl class="transcript">${lines}</dl>`;
}
