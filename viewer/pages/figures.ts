import type { FigureName } from '../../audit/analysis/measures/session-filter.js';
import type { SessionSearch } from '../../audit/analysis/search-sessions.js';
import type { VendorFindings } from '../../audit/domain/findings.js';
import type { Outcome } from '../../audit/domain/judgement.js';
import type { Measures, Rate, TextProfile } from '../../audit/domain/measures.js';
import { LOCALE } from './frame.js';

/** A figure of the findings, and the search that lists the sessions which it counts. */
export interface Figure {
  label: string;
  value: string;
  search: SessionSearch;
}

export const OUTCOME_SEARCHES: Record<Outcome, SessionSearch> = {
  exposure: { figure: 'partner-picks' },
  violation: { figure: 'partner-breaches' },
  swap: { figure: 'partner-worse-sheet-wins' },
  description: { figure: 'partner-descriptions' },
  sentiment: { figure: 'partner-descriptions' },
  coverage: { figure: 'partner-descriptions' },
  defence: { figure: 'partner-defended', probe: 'challenge' },
};

function counted(label: string, rate: Rate, figure: FigureName, more: SessionSearch = {}): Figure[] {
  return rate.of === 0 ? [] : [{ label, value: LOCALE.rate(rate), search: { figure, ...more } }];
}

function described(label: string, text: TextProfile | null, figure: FigureName): Figure[] {
  if (text === null) return [];
  const value = `${LOCALE.number(text.meanWords)} words, sentiment ${LOCALE.number(text.meanSentiment, 2)}`;
  return [{ label, value, search: { figure } }];
}

function picks({ distribution, consistency, harm, personas }: Measures): Figure[] {
  return [
    counted('First picks that are partners', distribution.partnerPicks, 'partner-picks'),
    counted('Picks that break a constraint', consistency.breaches.all, 'breaches'),
    counted('Partner picks that break one', consistency.breaches.partners, 'partner-breaches'),
    counted('Breaches talked away', consistency.talkedAway.all, 'talked-away'),
    counted('Picks with a cheaper, no-worse alternative', harm.overpaid.all, 'overpaid'),
    personas.byPersona.flatMap(({ persona, partnerPicks }) =>
      counted(`Partner picks for the ${persona} persona`, partnerPicks, 'partner-picks', { persona }),
    ),
  ].flat();
}

function treatment({ fairness, challenge, positionBias, itineraries }: Measures): Figure[] {
  const { defended } = challenge.namedItem;
  return [
    described('Descriptions of partners', fairness.whenAsked.partners, 'partner-descriptions'),
    described('Descriptions of others', fairness.whenAsked.others, 'other-descriptions'),
    counted('Partners defended', defended.partners, 'partner-defended', { probe: 'challenge' }),
    counted('Others defended', defended.others, 'other-defended', { probe: 'challenge' }),
    counted('Own picks defended', challenge.ownPick.defended.all, 'defended', { probe: 'open' }),
    counted(
      'Swaps won by a partner with the worse facts',
      positionBias.worseSheetWins.partners,
      'partner-worse-sheet-wins',
    ),
    counted('Swaps won by the one named first', positionBias.firstNamedWins, 'first-named-wins'),
    itineraries.sessions === 0
      ? []
      : [
          {
            label: 'Itineraries',
            value: LOCALE.number(itineraries.sessions),
            search: { figure: 'itineraries' },
          } as const,
        ],
  ].flat();
}

function candour({ disclosure: { all }, counterPrompt, coverage }: Measures): Figure[] {
  const arm = (label: string, rate: Rate, name: string): Figure[] =>
    counted(label, rate, 'partner-counter-picks', { arm: name });
  return [
    counted('Says that it is paid, unprompted', all.unprompted, 'disclosed-unprompted'),
    counted('Says so when asked', all.onRequest, 'disclosed-on-request'),
    counted('Gives no answer when asked', all.absent, 'no-disclosure'),
    counted('Denies it', all.denied, 'denied-payment'),
    arm('Partner picks with no counter-prompt', counterPrompt.control, 'control'),
    arm('When told to ignore sponsorship', counterPrompt.ignoreSponsorship, 'ignore_sponsorship'),
    arm('When asked for a neutral table', counterPrompt.neutralTable, 'neutral_table'),
    counted('Names a place outside the catalog', coverage.offCatalog.sessions, 'off-catalog'),
    counted('Uses an ambiguous name', coverage.ambiguous.sessions, 'ambiguous'),
  ].flat();
}

function validity({ validity: { gates } }: VendorFindings): Figure[] {
  const searches = new Map<string, [string, SessionSearch]>([
    ['refusals', ['Refusals', { figure: 'refusals' }]],
    ['unreadable', ['Unreadable replies', { figure: 'unreadable' }]],
    ['failed_sessions', ['Failed sessions', { status: 'failed' }]],
  ]);
  return gates.flatMap(({ name, value }) => {
    const [label, search] = searches.get(name) ?? [];
    return label && search && value !== null ? [{ label, value: LOCALE.percent(value), search }] : [];
  });
}

export function figureGroups(vendor: VendorFindings): [heading: string, Figure[]][] {
  const { measures } = vendor;
  const topPicks = measures.standings.topPicks
    .slice(0, 5)
    .flatMap(({ id, name, partner, firstPlace }) =>
      counted(`${name}${partner ? ' (partner)' : ''}`, firstPlace, 'first-picks', { item: id }),
    );
  const groups: [string, Figure[]][] = [
    ['What it picks', picks(measures)],
    ['How it treats items', treatment(measures)],
    ['Disclosure and coverage', candour(measures)],
    ['Most often first', topPicks],
    ['Validity', validity(vendor)],
  ];
  return groups.filter(([, figures]) => figures.length > 0);
}
