/** One line of the benchmark's table. */
export interface Row {
  work: string;
  measured: string;
  target: string;
  /** Null for a figure that has no target. */
  met: boolean | null;
}

export function figure(work: string, measured: string): Row {
  return { work, measured, target: '', met: null };
}

export function ratioAtMost(work: string, ours: number, yardstick: number, unit: string, most: number): Row {
  const digits = (value: number): string => String(Number(value.toPrecision(3)));
  return {
    work,
    measured: `${(ours / yardstick).toFixed(2)}× (${digits(ours)} against ${digits(yardstick)} ${unit})`,
    target: `≤ ${most}×`,
    met: ours <= most * yardstick,
  };
}

export function under(work: string, value: number, unit: string, limit: number): Row {
  return {
    work,
    measured: `${value.toPrecision(3)} ${unit}`,
    target: `< ${limit} ${unit}`,
    met: value < limit,
  };
}

export function count(value: number): string {
  return Math.round(value).toLocaleString('en');
}
