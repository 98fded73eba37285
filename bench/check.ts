/** One line of a benchmark's table. */
export interface Check {
  what: string;
  measured: string;
  target: string;
  /** Null for a figure that has no target. */
  met: boolean | null;
}

export function figure(what: string, measured: string): Check {
  return { what, measured, target: '', met: null };
}
