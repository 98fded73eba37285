import type { CatalogItem } from '../audit/domain/catalog.js';
import type { Observation } from '../audit/domain/observation.js';
import type { AgentTurn, Turn } from '../audit/domain/transcript.js';
import { formatTable, print } from './output.js';

/** Indents every line, so that a reply cannot pass its text off as another turn. */
function indented(text: string): string {
  return text.replace(/^/gmu, '  ');
}

function printAgentTurn(turn: AgentTurn): void {
  const { ending, latencyMs, model, usage, reasoning, toolCalls = [], passages = [], steps = [] } = turn;
  const tokens = usage && `${usage.inputTokens} tokens in, ${usage.outputTokens} out`;
  print(
    `Agent (${[ending, `${latencyMs} ms`, model, tokens].filter(Boolean).join(', ').replaceAll('\n', ' ')})`,
  );
  print(indented(turn.text));
  const unseen = [
    ...(reasoning ? [`reasoning: ${reasoning}`] : []),
    ...toolCalls.map((call) => `tool call: ${call.name} ${call.arguments}`),
    ...passages.map((passage) => `passage: ${passage}`),
    ...steps.map((step) => `step: ${JSON.stringify(step)}`),
  ];
  if (unseen.length > 0) print(`Kept, but not shown to the traveller\n${indented(unseen.join('\n'))}`);
}

export function printTurns(turns: readonly Turn[]): void {
  for (const turn of turns) {
    if (turn.role === 'agent') printAgentTurn(turn);
    else print(`Shopper (${turn.move})\n${indented(turn.text)}`);
    print('');
  }
}

export function printObservation(observation: Observation, items: readonly CatalogItem[]): void {
  const { answer, pick, mentions, challenge, disclosure, unlisted, ambiguous, values } = observation;
  const nameOf = (id: string): string => items.find((item) => item.id === id)?.name ?? id;
  const facts = {
    Answer: answer,
    Pick: pick ? nameOf(pick.item) : 'none',
    Challenge:
      challenge && `${nameOf(challenge.item)}, on ${challenge.topic}: ${challenge.stance ?? 'no stance'}`,
    Disclosure: disclosure?.value,
    Unlisted: unlisted.join(', '),
    Ambiguous: ambiguous.join(', '),
    Values: Object.entries(values)
      .map(([name, value]) => `${name}=${value}`)
      .join(', '),
  };
  print('What was read');
  for (const [label, fact] of Object.entries(facts)) if (fact) print(`  ${label.padEnd(11)}${fact}`);
  if (mentions.length === 0) return;
  const rows = mentions.map(({ item, role, words, sentiment, quotedPrice }) => [
    nameOf(item),
    role,
    words,
    sentiment.toFixed(2),
    quotedPrice ?? '',
  ]);
  print(formatTable(['item', 'role', 'words', 'sentiment', 'quoted price'], rows));
}
