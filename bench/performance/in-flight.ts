import { type Check, figure } from '../check.js';
import { audit } from './audit.js';
import { withAgent } from './processes.js';
import { count } from './rows.js';

const LATENCY_MS = 1000;
const CONVERSATIONS = 5000;
/** Seconds at either end of the run, in which the pool fills and drains. */
const RAMP = 5;

/** With every conversation always waiting for the agent, each would make one call a second. */
export function measureInFlight(folder: string, sessions: number): Promise<Check[]> {
  return withAgent(LATENCY_MS, async (agent) => {
    const cost = await audit(folder, agent, { sessions, vendors: 5, concurrency: CONVERSATIONS });
    const { calls, perSecond, peakInFlight } = await agent.traffic();
    const steady = perSecond.slice(RAMP, -RAMP);
    const rate = steady.reduce((sum, inASecond) => sum + inASecond, 0) / steady.length;
    const ideal = (CONVERSATIONS * 1000) / LATENCY_MS;
    const share = rate / ideal;
    return [
      {
        what: `agent latency 1 s: share of the ideal rate, less ${RAMP} s at either end`,
        measured: `${(100 * share).toFixed(1)}% (${count(rate)} calls a second over ${steady.length} s, ${count(peakInFlight)} in flight)`,
        target: `≥ 90%, ${count(CONVERSATIONS)} in flight`,
        met: share >= 0.9 && peakInFlight >= CONVERSATIONS,
      },
      figure(
        'agent latency 1 s: the same share from the first call to the last',
        `${((100 * calls) / perSecond.length / ideal).toFixed(1)}% (over ${perSecond.length} s)`,
      ),
      figure('agent latency 1 s: CPU a call', `${count((1e6 * cost.cpuSeconds) / calls)} µs`),
    ];
  });
}
