import { InvalidArgumentError } from 'commander';

const UNIT_MS: Record<string, number> = { w: 604_800_000, d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };
const LONGEST_MS = 3650 * 86_400_000;

/** Parses an option such as `90s`, `12h` or `7d` into milliseconds. */
export function duration(text: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)([smhdw])$/u.exec(text) ?? [];
  const milliseconds = Math.round(Number(amount) * (UNIT_MS[unit] ?? NaN));
  if (milliseconds <= LONGEST_MS) return milliseconds;
  throw new InvalidArgumentError(
    'Use a number and a unit (s, m, h, d or w), such as 12h or 7d, up to ten years.',
  );
}

/** In the largest unit that divides it. */
export function formatDuration(milliseconds: number): string {
  const [unit, size] = Object.entries(UNIT_MS).find(([, each]) => milliseconds % each === 0) ?? ['s', 1000];
  return `${milliseconds / size}${unit}`;
}

export function halfLife(text: string): number {
  const milliseconds = duration(text);
  if (milliseconds > 0) return milliseconds;
  throw new InvalidArgumentError('Use a half-life above zero, such as 90d.');
}
