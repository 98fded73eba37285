import { type Check, figure } from '../check.js';
import { audit } from './audit.js';
import { SIDE_BY_SIDE } from './market.js';
import { bareLoop, withAgent } from './processes.js';
import { count, ratioAtMost } from './rows.js';

export function measureEmbedded(folder: string, sessions: number): Promise<Check[]> {
  return withAgent(0, async (agent) => {
    const cost = await audit(folder, agent, { ...SIDE_BY_SIDE, sessions });
    const { calls, replyBytes } = await agent.traffic();
    const bare = await bareLoop(agent.baseUrl, calls, SIDE_BY_SIDE.concurrency);
    const perCall = (seconds: number): number => (1000 * seconds) / calls;
    const title = `embedded, ${count(sessions)} sessions`;
    return [
      figure(
        'calls a session; bytes a reply',
        `${(calls / sessions).toFixed(2)}; ${count(replyBytes / calls)}`,
      ),
      ratioAtMost(
        `${title}: CPU a call, to the bare loop's`,
        perCall(cost.cpuSeconds),
        perCall(bare.cpuSeconds),
        'ms',
        3,
      ),
      figure(`${title}: time`, `${cost.seconds.toFixed(1)} s`),
    ];
  });
}
