import type { Findings } from '../domain/findings.js';
import type { PackedPeers } from './format.js';

/** What a pack without its rivals cannot recompute. */
export function limitsOf(peers: PackedPeers | null): string[] {
  if (peers === null) return [];
  const overAllVendors = [
    "The reader's error rate over all vendors, if it was measured.",
    "The fingerprint's id, which covers every vendor.",
  ];
  if (!peers.withheld)
    return [
      'The pooled peer figures in peers.json, which tests B and C and the effects use.',
      ...overAllVendors,
    ];
  return [
    'Tests B and C, the effects against peers, the leads, and the verdict that rests on them. With fewer than three ' +
      "rivals' lists, pooled figures would give one away, so they are left out.",
    ...overAllVendors,
  ];
}

export function packReadme({ runId, vendors, provenance }: Findings, peers: PackedPeers | null): string {
  const limits = limitsOf(peers).map((limit) => `  - ${limit}\n`);
  return `Evidence pack for run ${runId}
Vendors: ${vendors.map(({ id }) => id).join(', ')}
Plan frozen at ${provenance.frozenAt}, with hash ${provenance.designHash}

To check every file and recompute the findings, offline, with TourMart ${provenance.tourmartVersion} or later:

  tourmart verify THIS-FOLDER [--key auditor.pub]

  findings.json   the findings
  plan.json       the plan as it was frozen before the first call
  analysis.json   the parameters, partner lists and catalog that the findings use
  catalog.csv     that catalog, for a spreadsheet
  transcripts/    each counted session on a line, with what was read from it, and a hash of each line
  labels.json     the analyst's blind labels, if any
  peers.json      in one vendor's pack, what its tests take from the rest of the market
  baseline/       the earlier run that test D compares with, if any
  manifest.json   versions, and the SHA-256 of each file
${limits.length > 0 ? `\nThis pack holds no rival's transcripts or partner list, so these cannot be recomputed from it:\n${limits.join('')}` : ''}`;
}
