import { messageOf } from '../../audit/domain/errors.js';

/** The value, or where the text stops being JSON. The parser's own message is dropped: it quotes the text. */
export function parseJson(text: string): { value: unknown } | { offset: number | null } {
  try {
    return { value: JSON.parse(text) as unknown };
  } catch (error) {
    const position = /position (\d+)/u.exec(messageOf(error))?.[1];
    return { offset: position === undefined ? null : Number(position) };
  }
}
