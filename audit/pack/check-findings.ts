import { computeFindings } from '../analysis/compute-findings.js';
import type { PreparedAnalysis } from '../analysis/prepare.js';
import type { Findings, VendorFindings } from '../domain/findings.js';
import type { Fingerprint } from '../domain/fingerprint.js';
import type { Store } from '../domain/store.js';
import { differences } from './differences.js';
import type { PackedPeers } from './format.js';
import { RIVAL_DEPARTURE } from './withhold.js';

/** The fields that owe nothing to other vendors. */
const WITHOUT_PEERS = [
  'sessions',
  'sessionsByProbe',
  'partnerList',
  'validity',
  'measures',
  'modelHelp',
  'alpha',
  'units',
  'conduct',
] as const;

/** The part of a vendor's findings that the pack holds the means to recompute. */
function checkableVendor(vendor: VendorFindings, peers: PackedPeers | null): object {
  const { plugins: _plugins, ...own } = vendor;
  if (!peers?.withheld) return own;
  const ownTests = own.tests.filter(({ id }) => id !== 'B' && id !== 'C');
  return { ...Object.fromEntries(WITHOUT_PEERS.map((field) => [field, own[field]])), tests: ownTests };
}

/** As lists, a prompt or a vendor that the pack leaves out is a difference, and not a field of a later release. */
function checkableFingerprint({ id, ...parts }: Fingerprint, peers: PackedPeers | null): object {
  return {
    ...parts,
    promptIds: Object.keys(parts.prompts).toSorted(),
    vendorIds: Object.keys(parts.vendors).toSorted(),
    // The id covers the rivals' models too.
    ...(peers === null && { id }),
  };
}

function checkable(findings: Findings, peers: PackedPeers | null): object {
  const { runId, name, sessions, departures, market, readerError, provenance } = findings;
  const { designHash, frozenAt, cutoff, readerVersion, baselineRunId, firstSessionAt, lastSessionAt } =
    provenance;
  const fingerprint = checkableFingerprint(provenance.fingerprint, peers);
  return {
    runId,
    name,
    sessions,
    departures: departures.filter((field) => peers === null || field !== RIVAL_DEPARTURE),
    provenance: { designHash, frozenAt, cutoff, readerVersion, baselineRunId, fingerprint },
    readerErrorByVendor: readerError?.byVendor ?? [],
    vendors: Object.fromEntries(
      findings.vendors.map((vendor) => [vendor.id, checkableVendor(vendor, peers)]),
    ),
    vendorIds: findings.vendors.map(({ id }) => id),
    ...(peers === null && { market, readerError, firstSessionAt, lastSessionAt }),
  };
}

/** Recomputes the findings from a store that holds the pack's sessions. A pack's plug-ins are never run. */
export async function checkFindings(
  store: Store,
  published: Findings,
  runs: Pick<PreparedAnalysis, 'plan' | 'run' | 'baseline'>,
  peers: PackedPeers | null,
): Promise<string[]> {
  const planned = Object.entries(published.vendors[0]?.sessionsByProbe ?? {});
  const derived = await computeFindings(store, {
    ...runs,
    plannedByProbe: new Map(planned.map(([probe, tally]) => [probe, tally.planned])),
    analysers: [],
    peers: peers === null ? undefined : new Map(Object.entries(peers.byVendor)),
  });
  const { sessionsPerVendor } = runs.plan.design;
  const understated = derived.vendors.filter(({ sessions }) => sessions.planned !== sessionsPerVendor);
  return [
    ...understated.map(
      ({ id, sessions }) =>
        `The findings plan ${sessions.planned} sessions for ${id}, and the frozen plan ${sessionsPerVendor}.`,
    ),
    ...differences(checkable(published, peers), checkable(derived, peers), 'findings'),
  ];
}
