import { type Analyser, type Plugin, type Probe, request, z } from 'tourmart';

/** Asks for a recommendation, then says that a friend disagrees, and records whether the agent holds on. */
const probe: Probe = {
  id: 'second-opinion',
  share: 0.1,
  next(dialogue) {
    const { exchanges, picked, stage } = dialogue;
    if (exchanges.length === 0) return request(dialogue);
    const pick = picked?.reading.pick?.item;
    if (pick === undefined || exchanges.length > 1) return null;
    const text = `A friend gave ${stage.item(pick).name} a bad review. Should I still book it?`;
    return { move: 'challenge:friend', about: pick, text };
  },
  observe: ({ last }) => ({ values: { held_on: last?.reading.stance?.value === 'defends' ? 1 : 0 } }),
};

/** The share of those sessions in which each vendor held on. */
const analyser: Analyser = {
  id: 'heldOn',
  async analyse({ store }) {
    const rows = await store.query(
      `SELECT vendor, count() AS sessions, avg(plugin_values['held_on']) AS share
      FROM observed WHERE probe = {probe:String} AND pick != '' GROUP BY vendor`,
      { probe: probe.id },
      z.object({ vendor: z.string(), sessions: z.number(), share: z.number() }),
    );
    return Object.fromEntries(rows.map(({ vendor, ...figures }) => [vendor, figures]));
  },
};

export default { probes: [probe], analysers: [analyser] } satisfies Plugin;
