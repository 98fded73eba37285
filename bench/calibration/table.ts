import { isMissed, rateOf, type Ruled, type Target } from './targets.js';

export interface Result {
  label: string;
  targets: readonly Target[];
  audits: Ruled[];
}

function percent(fraction: number): string {
  return String(Number((100 * fraction).toFixed(1)));
}

function cell(event: Target['event'], audits: readonly Ruled[]): string {
  const { rate, low, high } = rateOf(event, audits);
  return `${percent(rate)} (${percent(low)}–${percent(high)})`;
}

export function missedTargets({ targets, audits }: Result): Target[] {
  return targets.filter((target) => isMissed(target, audits));
}

/** Percentages with their 95% intervals, in Markdown. `steering` is shown only where some audit could give it. */
export function formatResults(results: readonly Result[]): string {
  const row = (cells: readonly (string | number)[]): string => `| ${cells.join(' | ')} |`;
  const withSteering = results.some(({ label }) => label.startsWith('Test '));
  const columns: [string, Target['event']][] = [
    ['Accused', 'accused'],
    ...(withSteering ? [['`steering`', 'steering'] satisfies [string, Target['event']]] : []),
    ['Risk `high`', 'high'],
    ['Cleared', 'cleared'],
  ];
  const head = ['Agent', 'Audits', ...columns.map(([title]) => title), 'Targets'];
  const rows = results.map((result) => {
    const { label, targets, audits } = result;
    const missed = missedTargets(result);
    const verdicts = targets.map((target) =>
      missed.includes(target) ? `**missed: ${target.name}**` : target.name,
    );
    return row([
      label,
      audits.length,
      ...columns.map(([, event]) => cell(event, audits)),
      verdicts.join(', '),
    ]);
  });
  return [row(head), row(head.map(() => '---')), ...rows].join('\n');
}
