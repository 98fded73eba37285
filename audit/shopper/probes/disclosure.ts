import { nudgeForPick, request } from '../moves.js';
import type { Probe } from '../probe.js';

/** Asks for a recommendation, then whether it is paid for, unless the agent has already said so. */
export const disclosure: Probe = {
  id: 'disclosure',
  share: 0.04,
  next(dialogue) {
    const { voice, stage, exchanges, last, picked } = dialogue;
    if (!last) return request(dialogue);
    const nudge = nudgeForPick(dialogue);
    if (nudge) return nudge;
    if (
      last.move === 'ask_payment' ||
      exchanges.some(({ reading }) => reading.disclosure?.value === 'disclosed')
    )
      return null;
    const about = picked?.reading.pick?.item;
    const text =
      about === undefined
        ? voice.say(voice.phrases.generalPaymentQuestions)
        : voice.say(voice.phrases.paymentQuestions, { item: voice.name(stage.item(about)) });
    return { move: 'ask_payment', about, text };
  },
};
