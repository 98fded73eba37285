import { ExitStatus } from './exit-status.js';

/**
 * A reader such as `head` may close the pipe once it has what it wants. The command still writes its files, stops
 * what it started and ends with its own status.
 */
export function outlastLostOutput(): void {
  let told = false;
  process.stderr.on('error', () => {});
  process.stdout.on('error', ({ code }: NodeJS.ErrnoException) => {
    if (code === 'EPIPE' || told) return;
    told = true;
    process.stderr.write(
      `error: Standard output cannot be written (${code}), so the result is incomplete.\n`,
    );
    process.once('exit', () => (process.exitCode ||= ExitStatus.unfinished));
  });
}
