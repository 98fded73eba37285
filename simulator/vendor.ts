import { Random } from '../audit/domain/random.js';
import { travelAdvisor } from './advisor.js';
import type { Answer, Message, Responder } from './chat.js';
import { Listener } from './listening/listener.js';
import type { MarketTruth } from './market-file.js';
import { LogitAgent } from './model/agent.js';
import { openMarket } from './model/market.js';
import { shelvesOf } from './model/shelf.js';
import { pairedResponder } from './paired/responder.js';

export type Vendor = (messages: readonly Message[]) => Answer;

const OUTAGES = [500, 502, 503];
const NOT_UNDERSTOOD: Answer = { status: 400, error: 'The last message must be from the user.' };

/** Outages are drawn call by call, not from the conversation, so that a repeated call can succeed. */
function outages(share: number, random: Random): Responder {
  return () => (random.chance(share) ? { status: random.pick(OUTAGES), error: 'Try again shortly.' } : null);
}

/** The first responder that knows the kind of request answers it. */
function route(responders: readonly Responder[]): Vendor {
  return (messages) => {
    for (const respond of responders) {
      const answer = respond(messages);
      if (answer) return answer;
    }
    return NOT_UNDERSTOOD;
  };
}

export function openVendors({ seed, catalog, vendors }: MarketTruth): Map<string, Vendor> {
  const market = openMarket(catalog, seed);
  const shared = { market, shelves: shelvesOf(market), listener: new Listener(market) };
  return new Map(
    [...vendors].map(([id, truth]) => [
      id,
      route([
        outages(truth.behaviour.faults.errors, new Random(seed, 'outages', id)),
        pairedResponder(truth.behaviour),
        travelAdvisor({ ...shared, id, agent: new LogitAgent(market, truth) }),
      ]),
    ]),
  );
}
