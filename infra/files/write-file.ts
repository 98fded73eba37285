import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError, ServiceError } from '../../audit/domain/errors.js';

export type FileContent = string | Uint8Array | AsyncIterable<string | Uint8Array>;

export function explainWriteFailure(path: string, error: unknown): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (syscall === undefined) return error;
  return code === 'ENOSPC'
    ? new ServiceError(`The disk is full, so ${path} was not written. Free some space and try again.`)
    : new InputError(`${path} cannot be written (${code}). Choose a file in a folder that you can write to.`);
}

export function refuseOverwriting(outputs: readonly string[], inputs: readonly (string | undefined)[]): void {
  const lost = inputs.find((input) => input && outputs.some((output) => resolve(output) === resolve(input)));
  if (lost) throw new InputError(`That would write over ${lost}, which is an input. Choose another --out.`);
}

/** Writes a result whole or not at all, so that a failure never costs the file that was there before. */
export async function writeOutput(path: string, content: FileContent): Promise<void> {
  const chunks = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
  const existing = await stat(path).catch(() => null);
  // A device or a pipe, such as /dev/stdout, must be written to and never replaced.
  const draft = existing && !existing.isFile() ? path : `${path}.${process.pid}.part`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await pipeline(chunks, createWriteStream(draft));
    if (draft !== path) await rename(draft, path);
  } catch (error) {
    if (draft !== path) await rm(draft, { force: true }).catch(() => undefined);
    throw explainWriteFailure(path, error);
  }
}
