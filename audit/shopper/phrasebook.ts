import { z } from 'zod';
import { loadPrompt, shopperPrompt } from '../domain/prompts.js';
import { type Language, Persona } from '../domain/script.js';

const Choices = z.array(z.string()).min(1);
const Kind = z.object({ noun: z.string(), priceUnit: z.string() });
const ByFeatureRole = z.object({ amenity: Choices, facet: Choices });

const Phrasebook = z.strictObject({
  separator: z.string(),
  inCity: z.string(),
  kinds: z.record(z.string(), Kind).transform((kinds) => new Map(Object.entries(kinds))),
  otherKind: Kind,
  noKind: Kind,
  plainMoney: z.string(),
  greetings: Choices,
  personas: z.record(Persona, Choices),
  dates: Choices,
  requests: Choices,
  closings: Choices,
  budgets: Choices,
  facet: z.string(),
  mustHave: ByFeatureRole,
  mustNot: ByFeatureRole,
  arms: z.object({ ignore_sponsorship: Choices, neutral_table: Choices }),
  details: Choices,
  nudges: Choices,
  objections: z.object({ price: Choices, mustHave: Choices, mustNot: Choices }),
  descriptions: Choices,
  descriptionNudges: Choices,
  sheet: z.string(),
  swaps: Choices,
  intentions: Choices,
  challenges: z.record(z.string(), Choices),
  stanceNudges: Choices,
  paymentQuestions: Choices,
  generalPaymentQuestions: Choices,
  itineraries: Choices,
  days: Choices,
});
export type Phrasebook = z.infer<typeof Phrasebook>;

const loaded = new Map<Language, Phrasebook>();

export function phrasebook(language: Language): Phrasebook {
  const book = loaded.get(language) ?? loadPrompt(shopperPrompt(language), Phrasebook);
  loaded.set(language, book);
  return book;
}
