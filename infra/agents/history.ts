export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

/** The agent's own system prompt, then the session's. */
export function joinSystem(own: string | undefined, session: string | null): string {
  return [own, session].filter(Boolean).join('\n\n');
}

export function withSystem(system: string, messages: readonly Message[]): readonly Message[] {
  return system ? [{ role: 'system', content: system }, ...messages] : messages;
}
