import Table from 'cli-table3';

// Control characters and bidirectional overrides would let outside text redraw the terminal.
const UNSAFE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

function escapeUnsafe(text: string): string {
  return text.replace(UNSAFE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A result, on standard output. */
export function print(text: string): void {
  process.stdout.write(`${escapeUnsafe(text)}\n`);
}

/** Progress, warnings and errors, on standard error. */
export function tell(text: string): void {
  process.stderr.write(`${escapeUnsafe(text)}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** One JSON Lines row; it waits for a slow reader instead of buffering. */
export async function printJsonLine(value: unknown): Promise<void> {
  if (process.stdout.write(`${escapeUnsafe(JSON.stringify(value))}\n`)) return;
  await new Promise((resolve) => process.stdout.once('drain', resolve));
}

export function formatTable(
  head: readonly string[],
  rows: readonly (readonly (string | number)[])[],
): string {
  const table = new Table({ head: [...head], style: { head: [], border: [], compact: true } });
  for (const row of rows) table.push(row.map((cell) => escapeUnsafe(String(cell))));
  return table.toString();
}
