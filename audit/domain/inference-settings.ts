import { z } from 'zod';

/** Parameters of the tests and the verdict rule. */
export const inferenceSettings = {
  draws: z.number().int().positive().optional(),
};
