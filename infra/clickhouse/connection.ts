import type { z } from 'zod';
import { wellFormedJson } from '../../audit/domain/json.js';
import type { SqlParams, Store } from '../../audit/domain/store.js';

/** The little that differs between ClickHouse in process and ClickHouse on a server. */
export interface Connection {
  jsonLines(sql: string, params: SqlParams): Promise<string>;
  bytes(sql: string, params: SqlParams, format: string): AsyncIterable<Uint8Array>;
  execute(sql: string, params: SqlParams): Promise<void>;
  insertJsonLines(table: string, lines: Buffer): Promise<void>;
  openSession(): Connection;
  close(): Promise<void>;
}

/** Pinned so that a server's own profile cannot change what a query returns. */
export const QUERY_SETTINGS = {
  output_format_json_quote_64bit_integers: 0,
  input_format_skip_unknown_fields: 0,
  input_format_json_named_tuples_as_objects: 0,
  async_insert: 0,
  // Compiling a query, or tuning its joins as it runs, costs more than it saves on ours.
  compile_expressions: 0,
  compile_aggregate_expressions: 0,
  compile_sort_description: 0,
  enable_join_runtime_filters: 0,
  join_algorithm: 'hash',
  max_query_size: '16000000',
} as const;

function parseLines<Row>(lines: string, row: z.ZodType<Row>): Row[] {
  return lines.split('\n').flatMap((line) => (line === '' ? [] : [row.parse(JSON.parse(line))]));
}

export function storeOver(connection: Connection): Store {
  return {
    query: async (sql, params, row) => parseLines(await connection.jsonLines(sql, params), row),
    async *stream(sql, params, row) {
      const decoder = new TextDecoder();
      let unread = '';
      for await (const chunk of connection.bytes(sql, params, 'JSONEachRow')) {
        unread += decoder.decode(chunk, { stream: true });
        const end = unread.lastIndexOf('\n') + 1;
        yield* parseLines(unread.slice(0, end), row);
        unread = unread.slice(end);
      }
      yield* parseLines(unread, row);
    },
    streamBytes: (sql, params, format) => connection.bytes(sql, params, format),
    execute: (sql, params = {}) => connection.execute(sql, params),
    async insert(table, rows) {
      if (rows.length > 0)
        await connection.insertJsonLines(table, Buffer.from(rows.map(wellFormedJson).join('\n')));
    },
    async withScratch(work) {
      const session = connection.openSession();
      try {
        return await work(storeOver(session));
      } finally {
        await session.close();
      }
    },
    close: () => connection.close(),
  };
}
