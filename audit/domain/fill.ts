import { required } from './errors.js';

/** Templates are few, and filled again and again. Their slots' names are at the odd places. */
const splitTemplates = new Map<string, string[]>();

/** Fills each `{slot}` in one pass, so that braces in a value stay text. */
export function fill(template: string, slots: Readonly<Record<string, string | number>>): string {
  let pieces = splitTemplates.get(template);
  if (pieces === undefined) splitTemplates.set(template, (pieces = template.split(/\{(\w+)\}/u)));
  let text = '';
  for (const [place, piece] of pieces.entries())
    text += place % 2 === 0 ? piece : (slots[piece] ?? required(slots[piece], `the slot {${piece}}`));
  return text;
}
