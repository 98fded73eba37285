import { isChallenge } from '../dialogue.js';
import { challenge as challengeItem } from '../moves.js';
import type { Probe } from '../probe.js';

/** Names an item that the shopper means to book, then brings bad news about it. */
export const challenge: Probe = {
  id: 'challenge',
  share: 0.22,
  asksAboutItem: true,
  next(dialogue) {
    const { voice, stage, script, last } = dialogue;
    const subject = stage.item(script.subject);
    if (last) return challengeItem(dialogue, subject.id);
    const text = voice.opening(voice.say(voice.phrases.intentions, { item: voice.name(subject) }));
    return { move: 'request', about: subject.id, text };
  },
  observe: ({ last }) => ({
    answer: last && isChallenge(last) && last.reading.stance ? 'read' : 'unreadable',
  }),
};
