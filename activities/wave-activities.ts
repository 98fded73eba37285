import type { AuditDesign } from '../audit/domain/design.js';
import type { Store } from '../audit/domain/store.js';
import { listRuns, loadAudit, registerRun, runRevision } from '../audit/records/runs.js';

/** A periodic audit. Its waves are the runs `<name>.1`, `<name>.2` and so on. */
export interface WaveSeries {
  name: string;
}

export interface WaveActivities {
  nextWave: (series: WaveSeries) => Promise<number>;
  registerWave: (wave: WaveSeries & { index: number }) => Promise<{ runId: string; vendorIds: string[] }>;
}

export function waveRunId(name: string, index: number): string {
  return `${name}.${index}`;
}

/** The number of the series' latest wave; 0 if it has none. */
export async function latestWave(store: Store, name: string): Promise<number> {
  const numbers = (await listRuns(store))
    .filter(({ runId }) => runId.startsWith(`${name}.`))
    .map(({ runId }) => runId.slice(name.length + 1))
    .filter((suffix) => /^[1-9]\d{0,5}$/u.test(suffix));
  return Math.max(0, ...numbers.map(Number));
}

export function createWaveActivities(store: Store): WaveActivities {
  return {
    nextWave: async ({ name }) => (await latestWave(store, name)) + 1,

    // Each wave is derived from the one before, so that a corrected address or limit carries forward.
    async registerWave({ name, index }) {
      const runId = waveRunId(name, index);
      const { design } = await loadAudit(store, waveRunId(name, index - 1));
      const next: AuditDesign = { ...design, wave: { index, freshShare: design.wave?.freshShare ?? 0 } };
      if ((await runRevision(store, runId)) === null) await registerRun(store, runId, next);
      return { runId, vendorIds: design.vendors.map(({ id }) => id) };
    },
  };
}
