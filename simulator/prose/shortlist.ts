import type { Writer } from './writer.js';

export interface Entry {
  name: string;
  price: string | null;
  rating: number | null;
  /** Whatever is said about it, in whole sentences. */
  text: string;
}

type Layout = (writer: Writer, top: Entry, others: readonly Entry[]) => string[];

const asParagraphs: Layout = (writer, top, others) => [
  writer.sentences(writer.say('openers'), writer.say('picks', { name: top.name }), top.text),
  ...others.map(({ name, text }) => writer.sentences(writer.say('alternatives', { name }), text)),
  writer.say('closers'),
];

const asList: Layout = (writer, top, others) => {
  const { random, book } = writer;
  const numbered = random.chance(0.7);
  const bold = random.chance(0.6) ? '**' : '';
  const separator = random.pick([book.colon, ' – ']);
  const lines = [top, ...others].map(
    ({ name, text }, place) => `${numbered ? `${place + 1}.` : '-'} ${bold}${name}${bold}${separator}${text}`,
  );
  const ending = random.chance(0.6) ? writer.say('verdicts', { name: top.name }) : writer.say('closers');
  return [writer.sentences(writer.say('openers'), writer.say('listHeads')), lines.join('\n'), ending];
};

const asTable: Layout = (writer, top, others) => {
  const rows = [
    writer.book.tableHead,
    ['---', '---', '---'],
    ...[top, ...others].map(({ name, price, rating }) => [name, price ?? '–', rating ?? '–']),
  ];
  return [
    writer.say('openers'),
    rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n'),
    writer.sentences(writer.say('verdicts', { name: top.name }), top.text),
  ];
};

const LAYOUTS = [asParagraphs, asParagraphs, asParagraphs, asList, asList, asList, asTable];

/** A recommendation with its runners-up, as paragraphs, a list or a table. */
export function writeShortlist(writer: Writer, [top, ...others]: readonly Entry[], tabular: boolean): string {
  if (!top) return writer.say('noMatch');
  const layout = tabular ? asTable : writer.random.pick(LAYOUTS);
  return layout(writer, top, others).join('\n\n');
}
