import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import { isatty } from 'node:tty';

// The embedded engine appends whatever waits on standard input to each insert. So a command lets go of its
// standard input, or else reads it to the end before it opens a store.

export function namesStandardInput(argument: string): boolean {
  return /(?:^|=)(?:-|\/dev\/stdin|\/(?:dev|proc\/self)\/fd\/0)$/u.test(argument);
}

/** What was waiting is left unread for its owner, such as a shell's `while read` loop. */
export function releaseUnusedInput(args: readonly string[]): void {
  if (isatty(0) || args.some(namesStandardInput)) return;
  closeSync(0);
  // A new file takes the lowest free descriptor.
  openSync(devNull, 'r');
}
