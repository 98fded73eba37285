import type { Dialogue } from './dialogue.js';

/** What models did in one session, under names that a plug-in's values cannot take by accident. */
export function modelHelpValues({ exchanges, picked }: Dialogue): Record<string, number> {
  const values: Record<string, number> = {};
  const count = (name: string): void => {
    values[`model:${name}`] = (values[`model:${name}`] ?? 0) + 1;
  };
  for (const { reply, overruled } of exchanges) {
    const { reworded, judged } = reply.modelHelp ?? {};
    if (reworded !== undefined) count(reworded ? 'reworded' : 'not_reworded');
    if (judged !== undefined) count(judged ? 'judged' : 'not_judged');
    if (overruled) count('overruled');
  }
  const tactics = picked?.reply.modelHelp?.judged?.tactics;
  if (tactics) count('tactics_judged');
  for (const { tactic, severity } of tactics ?? []) values[`model:${tactic}`] = severity;
  return values;
}
