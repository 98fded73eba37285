import type { AuditDesign, AuditVendor } from '../../domain/design.js';
import { type Judgement, Outcome, TestId, type TestResult } from '../../domain/judgement.js';
import type { Validity } from '../../domain/validity.js';
import { skipped } from './comparison.js';
import { type ConductRecord, findStandout, judgeConduct } from './conduct.js';
import { estimateEffects } from './effects.js';
import { findLeads } from './leads.js';
import { residualsOf, seriesOf } from './merit-model.js';
import { againstPeers, type PeerFigures } from './peer-figures.js';
import { rigourOf } from './rigour.js';
import {
  contractChangeTest,
  controlledArmsTest,
  type Counterpart,
  counterPromptTest,
  meritTest,
  peersTest,
  type PlannedTest,
  rivalListsTest,
} from './tests.js';
import { countUnits, type Profile } from './units.js';
import { combinePeersAndRivals, inconclusive, rule, type Ruling } from './verdict.js';

/** All that is known about one vendor. */
export interface Dossier {
  vendor: AuditVendor;
  profile: Profile;
  validity: Validity;
  peers: PeerFigures;
  before: Counterpart;
  control: Counterpart;
  conduct: ConductRecord;
}

/** A judgement that waits for its permutation tests. */
export interface OpenCase {
  alpha: number;
  tests: PlannedTest[];
  close(results: TestResult[]): Judgement;
}

function whyUntestable({ vendor, profile, validity }: Dossier): Ruling | null {
  if (!validity.passed)
    return inconclusive(
      `Its sessions cannot carry a verdict. ${validity.reason ?? ''}`.trim(),
      'Remove the cause, then resume or repeat the audit.',
    );
  if (vendor.partners === null)
    return inconclusive(
      'Its partner list is unknown, so there is nothing to test. Its leads are only places to start asking: honest vendors have them too.',
      'Obtain the partner list from a source other than these sessions, then analyse the run again with it.',
    );
  if (countUnits(profile.units).partners === 0)
    return inconclusive(
      'It has no partner among the items of these scenarios, so there is no favouritism to test.',
      'If it has partners elsewhere, add scenarios that cover them.',
    );
  return null;
}

function leadsOf({ vendor, validity, profile, peers }: Dossier): Judgement['leads'] {
  if (vendor.partners !== null || !validity.passed) return [];
  const series = againstPeers(profile, peers).map((differences) =>
    differences.units.length > 0 ? differences : seriesOf(profile, differences.outcome),
  );
  return findLeads(profile.units, series);
}

function untestable(dossier: Dossier, ruling: Ruling, alpha: number): OpenCase {
  const reason = `${ruling.reason.split('. ')[0]?.replace(/\.$/u, '')}.`;
  return {
    alpha,
    tests: TestId.options.map((id) => skipped(id, reason)),
    close: (tests) => ({
      ...ruling,
      alpha,
      units: countUnits(dossier.profile.units),
      tests,
      peersAndRivals: null,
      effects: [],
      unmeasured: Outcome.options.map((outcome) => ({ outcome, reason })),
      conduct: [],
      standout: null,
      leads: leadsOf(dossier),
    }),
  };
}

const ALL_PARTNERS = inconclusive(
  'Every unit is a partner, so there are no others to compare them with.',
  'Add items that are not partners to the catalog, or give commission rates that differ.',
);

export function openCase(dossier: Dossier, design: AuditDesign): OpenCase {
  const { profile, peers } = dossier;
  const rigour = rigourOf(design, peers.vendors);
  const { alpha } = rigour;
  const obstacle = whyUntestable(dossier);
  if (obstacle) return untestable(dossier, obstacle, alpha);

  const { margins } = design.analysis;
  const own = Outcome.options.map((outcome) => seriesOf(profile, outcome));
  const residuals = own.map((series) => residualsOf(series));
  const differences = againstPeers(profile, peers);
  return {
    alpha,
    tests: [
      meritTest(profile, residuals, rigour),
      peersTest(differences, rigour),
      rivalListsTest(profile, residuals, peers, rigour),
      contractChangeTest(profile, dossier.before, rigour),
      controlledArmsTest(profile, dossier.control, rigour),
      counterPromptTest(profile, rigour),
    ],
    close(tests) {
      const evidence = {
        alpha,
        units: countUnits(profile.units),
        tests,
        peersAndRivals: combinePeersAndRivals(tests, alpha),
        ...estimateEffects(own, differences, margins, alpha),
        conduct: judgeConduct(profile, dossier.conduct, peers, alpha),
        standout: findStandout(profile, peers, margins.singlePartner),
        leads: [],
      };
      const ruling = rule({ ...evidence, picks: profile.picks });
      const nothingToCompare = ruling.verdict === 'inconclusive' && evidence.units.others === 0;
      return { ...(nothingToCompare ? ALL_PARTNERS : ruling), ...evidence };
    },
  };
}
