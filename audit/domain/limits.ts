import { z } from 'zod';

export const Limits = z.strictObject({
  key: z.string().min(1).optional(),
  requestsPerSecond: z.number().positive().optional(),
  requestsPerMinute: z.number().positive().optional(),
  burst: z.number().int().positive().optional(),
  concurrency: z.number().int().positive().default(16),
});
export type Limits = z.infer<typeof Limits>;

export const Retries = z.strictObject({
  attempts: z.number().int().positive().default(6),
});
export type Retries = z.infer<typeof Retries>;

/** Calls a second that the limits allow. */
export function allowedRate({ requestsPerSecond, requestsPerMinute }: Limits): number {
  const rate = Math.min(requestsPerSecond ?? Infinity, (requestsPerMinute ?? Infinity) / 60);
  return rate === Infinity ? 2 : rate;
}
