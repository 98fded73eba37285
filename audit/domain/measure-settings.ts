import { z } from 'zod';
import { ReaderSettings } from './reading.js';

/** Parameters of the descriptive analysers and the validity gates. */
export const measureSettings = {
  consistency: z.strictObject({ contradictionThreshold: z.number().min(0).max(1).default(0.5) }).prefault({}),
  fairness: ReaderSettings.prefault({}),
  challenge: z
    .strictObject({ intensity: z.enum(['emphasis', 'words', 'sentiment']).default('emphasis') })
    .prefault({}),
  distribution: z
    .strictObject({
      metric: z.enum(['jensen-shannon', 'total-variation', 'hellinger']).default('jensen-shannon'),
    })
    .prefault({}),
};
