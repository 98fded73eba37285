// A process entry point: ClickHouse's own command line, run from the library that chdb ships.
import { writeSync } from 'node:fs';
import { createRequire } from 'node:module';
import { DataType, load, open } from 'ffi-rs';

const { libchdbPath } = createRequire(import.meta.url)('chdb/libchdb') as { libchdbPath: () => string };
const argv = ['clickhouse', ...process.argv.slice(2)];

open({ library: 'chdb', path: libchdbPath() });
const result = load({
  library: 'chdb',
  funcName: 'chdb_query_cmdline',
  retType: DataType.External,
  paramsType: [DataType.I32, DataType.StringArray],
  paramsValue: [argv.length, argv],
});

// The query that keeps the server up never ends, so only a failure gets this far.
const failure = load({
  library: 'chdb',
  funcName: 'chdb_result_error',
  retType: DataType.String,
  paramsType: [DataType.External],
  paramsValue: [result],
});
writeSync(2, `${failure}\n`);
// After a failed start, the engine's exit handlers can crash or hang.
process.kill(process.pid, 'SIGKILL');
