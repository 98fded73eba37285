import { stripVTControlCharacters } from 'node:util';
import { quote } from '../messages.js';
import { placeOf, type Table, type TableRow } from './layout.js';

export interface Cell {
  line: number;
  text: string;
  /** Set when the format itself stores a number. */
  number?: number | undefined;
}

/** What reading a file has turned up so far. Problems refuse it; warnings do not. */
export interface Remarks {
  problems: string[];
  warnings: string[];
}

export interface Column {
  header: string;
  /** One for each row of the table. */
  cells: Cell[];
  refuse(cell: Cell, why: string): void;
  /** One warning for all the cells, quoting the first; nothing when there are none. */
  warn(cells: readonly Cell[], what: string): void;
}

/** A cell's text on one line, without the invisible characters that copying and scraping leave. */
export function cellText({ cells }: TableRow, index: number): string {
  const text = cells[index] ?? '';
  if (!/[^ -~]/u.test(text)) return text;
  return stripVTControlCharacters(text)
    .normalize()
    .replace(/[^\P{Cc}\s]|[\u00ad\u200b\u200e\u200f\u202a-\u202e]/gu, '')
    .replace(/\s+/gu, (gap) => (/[^ ]/u.test(gap) ? ' ' : gap))
    .trim();
}

/** A column of the table; one that is absent reads as blank. */
export function columnOf(table: Table, index: number | undefined, remarks: Remarks): Column {
  const at = index ?? -1;
  const header = table.headers[at] ?? '';
  return {
    header,
    cells: table.rows.map((row) => ({ line: row.line, text: cellText(row, at), number: row.numbers?.[at] })),
    refuse(cell, why) {
      remarks.problems.push(`${placeOf(table, cell)}, column ${quote(header)}: ${quote(cell.text)} ${why}`);
    },
    warn(cells, what) {
      if (cells[0] === undefined) return;
      remarks.warnings.push(
        `${placeOf(table, cells)}, column ${quote(header)}: ${quote(cells[0].text)} ${what}`,
      );
    },
  };
}
