import { parse } from 'csv-parse/sync';
import { fileLabel, readBytes } from './bytes.js';
import { decodeText } from './encoding.js';
import { FILE_LIMITS } from './limits.js';

export interface TableRow {
  line: number;
  /** Trimmed text, one for each header; a blank cell is ''. */
  cells: string[];
}

export interface Table {
  file: string;
  headers: string[];
  rows: TableRow[];
  warnings: string[];
}

export async function readTable(path: string): Promise<Table> {
  const file = fileLabel(path);
  const { text } = decodeText(await readBytes(path, FILE_LIMITS.tableBytes), file);
  const [headers = [], ...rows] = parse(text, { skip_empty_lines: true, trim: true });
  return { file, headers, rows: rows.map((cells, index) => ({ line: index + 2, cells })), warnings: [] };
}
