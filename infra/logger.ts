import { destination, type Logger, pino, stdTimeFunctions } from 'pino';
import { z } from 'zod';
import { InputError } from '../audit/domain/errors.js';

export type { Logger } from 'pino';

const Level = z.enum(['debug', 'info', 'warn', 'error', 'silent']);

/** JSON Lines on standard error, written at once so that a kill loses none. */
export function createLogger(name: string): Logger {
  const level = Level.safeParse(process.env.TOURMART_LOG_LEVEL || 'info').data;
  if (level === undefined)
    throw new InputError(`TOURMART_LOG_LEVEL must be one of: ${Level.options.join(', ')}.`);
  return pino(
    {
      name,
      level,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    destination({ dest: 2, sync: true }),
  );
}
