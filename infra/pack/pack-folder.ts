import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { messageOf } from '../../audit/domain/errors.js';
import { PACK_FILES } from '../../audit/pack/format.js';

/** Left behind by file managers, and read by nothing. */
const LITTER = new Set(['.DS_Store', 'Thumbs.db', 'desktop.ini']);

/** A file of the pack is absent or malformed, so checking cannot go on. */
export class BrokenPack extends Error {}

async function hashFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

/** A pack on disk. It reads only regular files that it has found inside the folder, whatever the pack's text names. */
export class PackFolder {
  private constructor(
    private readonly root: string,
    private readonly paths: ReadonlySet<string>,
  ) {}

  static async open(root: string): Promise<PackFolder> {
    const walk = async (folder: string): Promise<string[]> => {
      const found: string[] = [];
      for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
        if (entry.isDirectory()) found.push(...(await walk(`${folder}${entry.name}/`)));
        else if (entry.isFile() && !LITTER.has(entry.name)) found.push(folder + entry.name);
      }
      return found;
    };
    return new PackFolder(root, new Set((await walk('')).toSorted()));
  }

  has(path: string): boolean {
    return this.paths.has(path);
  }

  /** Of every file that the manifest covers. */
  async hashes(): Promise<Record<string, string>> {
    const hashes: [string, string][] = [];
    for (const path of this.paths) {
      if (path !== PACK_FILES.manifest && path !== PACK_FILES.signature)
        hashes.push([path, await hashFile(this.#locate(path))]);
    }
    return Object.fromEntries(hashes);
  }

  bytes(path: string): Promise<Buffer> {
    return readFile(this.#locate(path));
  }

  async json<T>(path: string, schema: z.ZodType<T>): Promise<T> {
    const text = (await this.bytes(path)).toString();
    try {
      return schema.parse(JSON.parse(text));
    } catch (error) {
      throw new BrokenPack(
        `${path} is malformed: ${error instanceof z.ZodError ? z.prettifyError(error).slice(0, 300) : messageOf(error)}`,
      );
    }
  }

  /** No lines, when the file is absent. */
  async *lines(path: string): AsyncIterable<string> {
    if (!this.has(path)) return;
    yield* createInterface({ input: createReadStream(this.#locate(path)), crlfDelay: Infinity });
  }

  #locate(path: string): string {
    if (!this.has(path)) throw new BrokenPack(`${path} is missing.`);
    return join(this.root, path);
  }
}
