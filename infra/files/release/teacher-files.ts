import { appendFileSync, closeSync, existsSync, fstatSync, mkdirSync, openSync, readSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../../../audit/domain/errors.js';
import { refuseNewerFormat } from '../../../audit/domain/format-version.js';
import { jsonLine } from '../../../audit/domain/json.js';
import { LEDGER_FORMAT, LedgerEntry } from '../../../audit/release/distill/ledger.js';
import { Teacher, TEACHER_FORMAT } from '../../../audit/release/distill/teacher.js';
import { readJsonLines } from '../json-lines.js';
import { refuseIfAny } from '../messages.js';
import { checkAgentFiles, withAbsolutePaths } from '../plan/agents.js';
import { explainWriteFailure } from '../write-file.js';
import { openVersioned } from './open-versioned.js';

export async function loadTeacher(path: string): Promise<Teacher> {
  const { written, context } = await openVersioned(path, Teacher, TEACHER_FORMAT);
  await checkAgentFiles(written.agent, ['agent'], context);
  refuseIfAny(context.problems);
  return withAbsolutePaths(written, context);
}

/** A line that is no JSON was torn by a crash. It is passed over, and its text is asked again. */
export async function* readLedger(path: string): AsyncGenerator<LedgerEntry> {
  if (!existsSync(path)) return;
  for await (const entry of readJsonLines(path, LedgerEntry)) {
    if ('value' in entry) yield entry.value;
    else if (entry.json !== undefined) {
      refuseNewerFormat(entry.json, LEDGER_FORMAT, path);
      throw new InputError(entry.problem);
    }
  }
}

/** The lines are in the file when this returns, and never joined to an unfinished last line. */
export function appendLines(path: string, values: readonly object[]): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(
      path,
      (endsMidLine(path) ? '\n' : '') + values.map((value) => `${jsonLine(value)}\n`).join(''),
    );
  } catch (error) {
    throw explainWriteFailure(path, error);
  }
}

function endsMidLine(path: string): boolean {
  const file = openSync(path, 'a+');
  try {
    const last = Buffer.from('\n');
    readSync(file, last, 0, 1, Math.max(0, fstatSync(file).size - 1));
    return last.toString() !== '\n';
  } finally {
    closeSync(file);
  }
}
