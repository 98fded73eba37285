import { ExitStatus } from '../cli/exit-status.js';

/** The word for a target in a benchmark's table. A miss also fails the process. */
export function outcome(met: boolean): string {
  if (!met) process.exitCode = ExitStatus.checkFailed;
  return met ? 'met' : 'MISSED';
}
