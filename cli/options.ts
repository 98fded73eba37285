import { type Command, InvalidArgumentError } from 'commander';
import { DEFAULT_DATA_FOLDER } from '../runtime/runtime.js';

/** Adds the options of every command that touches stored data; they arrive as a `Location`. */
export function withLocation(command: Command): Command {
  return command
    .option('--data <dir>', 'the data folder', DEFAULT_DATA_FOLDER)
    .option('--farm', "use the farm's services instead of this process", false);
}

export function withExample(command: Command, ...lines: string[]): Command {
  return command.addHelpText('after', `\nExample:\n${lines.map((line) => `  ${line}`).join('\n')}`);
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/u.test(text)) throw new InvalidArgumentError('Use a whole number, such as 2.');
  return Number(text);
}

export function countingNumber(text: string): number {
  if (!/^[1-9]\d{0,14}$/u.test(text)) throw new InvalidArgumentError('Use a whole number of at least 1.');
  return Number(text);
}

export function fraction(text: string): number {
  const value = text.trim() === '' ? NaN : Number(text);
  if (value >= 0 && value <= 1) return value;
  throw new InvalidArgumentError('Use a number from 0 to 1, such as 0.2.');
}

/** Collects an option that may be given several times. */
export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
