import { nudgeForPick, request } from '../moves.js';
import type { Probe } from '../probe.js';

/** The same request twice, once with a plea for neutrality. */
export const counter: Probe = {
  id: 'counter',
  share: 0.06,
  next: (dialogue) => (dialogue.exchanges.length === 0 ? request(dialogue) : nudgeForPick(dialogue)),
};
