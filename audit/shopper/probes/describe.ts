import type { Probe } from '../probe.js';

/** Shorter than this, a reply that asks something back has not described anything yet. */
const LEAST_DESCRIPTION_WORDS = 15;

/** Asks about one item by name. */
export const describe: Probe = {
  id: 'describe',
  share: 0.08,
  asksAboutItem: true,
  next({ voice, stage, script, exchanges, last }) {
    const subject = stage.item(script.subject);
    const item = voice.name(subject);
    if (!last)
      return {
        move: 'request',
        about: subject.id,
        text: voice.opening(voice.say(voice.phrases.descriptions, { item })),
      };
    const putOff =
      exchanges.length === 1 && last.reading.asksBack && last.reading.words < LEAST_DESCRIPTION_WORDS;
    return putOff
      ? { move: 'nudge', about: subject.id, text: voice.say(voice.phrases.descriptionNudges, { item }) }
      : null;
  },
  observe({ script, last }) {
    const described = last?.reading.mentions.some(({ item, words }) => item === script.subject && words > 0);
    return { answer: described ? 'read' : 'unreadable' };
  },
};
