import { packagePath } from '../audit/domain/package.js';

export const COMMAND_FILE = packagePath('dist', 'bin', 'tourmart.js');

/** With this much room most sessions end before the collector copies their objects. The command's first line asks for it. */
export const NODE_FLAGS = ['--max-semi-space-size=64'];

/** What to give Node to run `tourmart` as a shell would. */
export function nodeArgsFor(...args: readonly string[]): string[] {
  return [...NODE_FLAGS, COMMAND_FILE, ...args];
}
