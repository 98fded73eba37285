import { type Check, figure } from '../check.js';
import { audit, RUN_ID } from './audit.js';
import { SIDE_BY_SIDE } from './market.js';
import { bareLoop, replay, tourmart, withAgent } from './processes.js';
import { count, cpuBesideBareLoop } from './rows.js';

export function measureEmbedded(folder: string, sessions: number): Promise<Check[]> {
  return withAgent(0, async (agent) => {
    const cost = await audit(folder, agent, { ...SIDE_BY_SIDE, sessions });
    const { calls, replyBytes } = await agent.traffic();
    const bare = await bareLoop(agent.baseUrl, calls, SIDE_BY_SIDE.concurrency);
    const analysing = (await tourmart('analyze', RUN_ID, '--data', folder, '--json')).cpuSeconds / calls;
    const steps = Object.entries({ ...(await replay(folder, RUN_ID)), 'starting and analysing': analysing });
    const title = `embedded, ${count(sessions)} sessions`;
    return [
      figure(
        'calls a session; bytes a reply',
        `${(calls / sessions).toFixed(2)}; ${count(replyBytes / calls)}`,
      ),
      cpuBesideBareLoop(title, cost.cpuSeconds / calls, bare, 3),
      figure(
        `${title}: each step alone, to the bare loop`,
        steps.map(([step, seconds]) => `${step} ${(seconds / bare).toFixed(2)}×`).join(', '),
      ),
      figure(`${title}: time`, `${cost.seconds.toFixed(1)} s`),
    ];
  });
}
