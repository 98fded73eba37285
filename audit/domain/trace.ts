import { z } from 'zod';

/** One thing that happened while a turn was answered. */
export const Step = z.object({
  name: z.string(),
  model: z.string().optional(),
  promptVersion: z.string().optional(),
  tool: z.string().optional(),
  params: z.json().optional(),
  input: z.string().optional(),
  output: z.string().optional(),
  resultCount: z.number().optional(),
  confidence: z.number().optional(),
  latencyMs: z.number().optional(),
  tokens: z.number().optional(),
  retries: z.number().optional(),
  error: z.string().optional(),
});
export type Step = z.infer<typeof Step>;
