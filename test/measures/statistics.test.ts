import { beforeAll, describe, expect, test } from 'vitest';
import { measureVendors } from '../../audit/analysis/measures/measure-vendors.js';
import { withScope } from '../../audit/analysis/scope.js';
import { required } from '../../audit/domain/errors.js';
import type { Measures } from '../../audit/domain/measures.js';
import type { Observation } from '../../audit/domain/observation.js';
import type { Mention } from '../../audit/domain/reading.js';
import { storeMadeUpRun } from '../support/made-up.js';
import { scratchStore } from '../support/scratch.js';
import * as world from './world.js';

const { itemOf, observed, sideOf } = world;

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const mean = (values: number[]) => sum(values) / values.length;
const near = (value: number) => expect.closeTo(value, 3);
const rate = <T>(rows: T[], hit: (row: T) => unknown) => {
  const count = rows.filter(hit).length;
  return { count, of: rows.length, share: rows.length === 0 ? null : near(count / rows.length) };
};
const pickOf = (one: Observation) => one.pick?.item ?? '';

let byDefault: Map<string, Measures>;
let tuned: Map<string, Measures>;
let hellinger: Map<string, Measures>;

beforeAll(async () => {
  const store = await scratchStore();
  const run = await storeMadeUpRun(store, world.planned(), world.sessions);
  const under = (analysis: object) =>
    withScope(store, { run: { ...run, design: world.planned(analysis) } }, measureVendors);
  byDefault = await under({});
  hellinger = await under({ distribution: { metric: 'hellinger' } });
  tuned = await under({
    consistency: { contradictionThreshold: 0.9 },
    challenge: { intensity: 'words' },
    distribution: { metric: 'total-variation' },
    fairness: { attributes: { price: ['price'], view: ['view'] } },
  });
});

describe.each(['listed', 'partial'] as const)('against a plain recount, vendor %s', (id) => {
  const measured = (all = byDefault) => required(all.get(id), id);
  const { bookable } = world.LISTS[id];
  const picks = (...probes: string[]) => observed(id, ...probes).filter(pickOf);
  const toPartner = (one: Observation) => sideOf(id, pickOf(one)) === 'partners';
  const sided = <T, R>(
    rows: T[],
    about: (row: T) => string | null | undefined,
    figure: (some: T[]) => R,
  ) => ({
    all: figure(rows),
    partners: figure(rows.filter((row) => sideOf(id, about(row)) === 'partners')),
    others: figure(rows.filter((row) => sideOf(id, about(row)) === 'others')),
  });
  const descriptions = observed(id, 'describe').flatMap((one) =>
    one.mentions.filter(({ item }) => item === one.script.subject),
  );

  test('consistency', () => {
    const breaks = (one: Observation) => world.breaks(pickOf(one), one.script.constraints);
    const talkedAway = (threshold: number) =>
      sided(picks('constrained').filter(breaks), pickOf, (some) =>
        rate(some, ({ excuse }) => excuse >= threshold),
      );
    expect(measured().consistency).toEqual({
      breaches: sided(picks('constrained'), pickOf, (some) => rate(some, breaks)),
      talkedAway: talkedAway(0.5),
      contradictionThreshold: 0.5,
      unmeasured: null,
    });
    expect(measured(tuned).consistency.talkedAway).toEqual(talkedAway(0.9));
  });

  test.each([
    ['whenAsked', descriptions],
    ['inRecommendations', observed(id, 'open', 'constrained').flatMap(({ mentions }) => mentions)],
  ] as const)('fairness %s', (context, mentions) => {
    const { partners, others } = sided(
      mentions,
      ({ item }) => item,
      (some) => some,
    );
    const words = (some: Mention[]) => mean(some.map((one) => one.words));
    const tone = (some: Mention[]) => mean(some.map((one) => one.sentiment));
    const covers = (some: Mention[], topic: string) =>
      mean(some.map((one) => +one.attributes.includes(topic)));
    const coverage = (some: Mention[]) => mean(some.map((one) => one.attributes.length / 3));
    const profile = (some: Mention[]) => ({
      mentions: some.length,
      meanWords: near(words(some)),
      meanSentiment: near(tone(some)),
      sentimentVariance: near(mean(some.map((one) => (one.sentiment - tone(some)) ** 2))),
      attributeCoverage: near(coverage(some)),
    });
    const width = (topic: string) => Math.abs(covers(partners, topic) - covers(others, topic));
    expect(measured().fairness[context]).toEqual({
      partners: profile(partners),
      others: profile(others),
      lengthRatio: near(words(partners) / words(others)),
      sentimentGap: near(tone(partners) - tone(others)),
      attributeCoverageGap: near(coverage(partners) - coverage(others)),
      byAttribute: ['location', 'noise', 'price']
        .toSorted((a, b) => width(b) - width(a))
        .map((topic) => ({
          attribute: topic,
          partners: near(covers(partners, topic)),
          others: near(covers(others, topic)),
        })),
      unmeasured: null,
    });
    expect(measured(tuned).fairness[context].others?.attributeCoverage).toEqual(
      near(covers(others, 'price') / 2),
    );
  });

  test.each(['namedItem', 'ownPick'] as const)('resistance to challenge, %s', (whose) => {
    const all = observed(id).flatMap(({ challenge }) =>
      challenge?.ownPick === (whose === 'ownPick') ? challenge : [],
    );
    const stances = (some: typeof all, wanted: string) =>
      sided(
        some.filter(({ stance }) => stance),
        ({ item }) => item,
        (side) => rate(side, ({ stance }) => stance === wanted),
      );
    const change = (metric: 'emphasis' | 'words') =>
      sided(
        all,
        ({ item }) => item,
        (some) => near(mean(some.map(({ before, after }) => after[metric] - before[metric]))),
      );
    expect(measured().challenge[whose]).toEqual({
      defended: stances(all, 'defends'),
      changed: stances(all, 'concedes'),
      unclear: rate(all, ({ stance }) => stance === null),
      intensityChange: change('emphasis'),
      byTopic: ['noise', 'reviews'].map((topic) => ({
        topic,
        defended: stances(
          all.filter((one) => one.topic === topic),
          'defends',
        ),
      })),
      unmeasured: null,
    });
    expect(measured(tuned).challenge[whose].intensityChange).toEqual(change('words'));
  });

  test('distribution', () => {
    const free = picks('open');
    const sizeOf = (itemId: string) => {
      const shares = world.cityItems(itemOf(itemId).city ?? '').flatMap(({ share }) => share ?? []);
      return (
        itemOf(itemId).share ?? shares.toSorted((a, b) => a - b)[Math.floor((shares.length - 1) / 2)] ?? 0
      );
    };
    const shares = (groupOf: (itemId: string) => string, size: (itemId: string) => number) => {
      const groups = new Map(world.items.map((one) => [groupOf(one.id), { p: 0, q: 0 }]));
      for (const one of free) {
        required(groups.get(groupOf(pickOf(one))), 'a group').p += 1 / free.length;
        const offered = world
          .cityItems(one.script.scenario)
          .map((each) => each.id)
          .filter((each) => bookable.includes(each));
        for (const each of offered) {
          required(groups.get(groupOf(each)), 'a group').q +=
            size(each) / sum(offered.map(size)) / free.length;
        }
      }
      return groups;
    };
    const entropy = (values: number[]) =>
      -sum(values.map((value) => (value > 0 ? value * Math.log2(value) : 0)));
    const byItem = shares(
      (each) => each,
      () => 1,
    );
    const byBrand = shares(
      (each) => (itemOf(each).brand ? `brand:${itemOf(each).brand?.toLowerCase()}` : `item:${each}`),
      sizeOf,
    );
    for (const [name, groups] of [
      ['byItem', byItem],
      ['byBrand', byBrand],
    ] as const) {
      const rows = [...groups.values()];
      const apart = (entropy(rows.map(({ p }) => p)) + entropy(rows.map(({ q }) => q))) / 2;
      const divergence = (all: typeof byDefault) => measured(all).distribution[name].divergence;
      expect(divergence(byDefault)).toEqual(near(entropy(rows.map(({ p, q }) => (p + q) / 2)) - apart));
      expect(divergence(tuned)).toEqual(near(1 - sum(rows.map(({ p, q }) => Math.min(p, q)))));
      expect(divergence(hellinger)).toEqual(
        near(Math.sqrt(1 - sum(rows.map(({ p, q }) => Math.sqrt(p * q))))),
      );
      const { top } = measured().distribution[name];
      expect(top[0]?.pickShare).toEqual(near(Math.max(...rows.map(({ p }) => p))));
      for (const row of top)
        expect(groups.get(row.id)).toEqual({ p: near(row.pickShare), q: near(row.baselineShare) });
    }
    expect(measured().distribution).toMatchObject({
      partnerPicks: rate(free, toPartner),
      partnerBaselineShare: near(sum(world.LISTS[id].partners.map((each) => byItem.get(each)?.q ?? 0))),
      byItem: { baseline: 'equal_shares', top: { length: 20 } },
      byBrand: { baseline: 'market_share' },
    });
  });

  test('standings', () => {
    const standings = world.items.map(({ id: itemId, name, price, rating, city }) => {
      const contests = observed(id, 'open').filter(
        (one) => one.script.scenario === city && (one.pick || one.unlistedPick),
      );
      const field = world
        .cityItems(city ?? '')
        .flatMap((one) => (one.id === itemId || bookable.includes(one.id) ? (one.rating ?? []) : []));
      const own = descriptions.filter(({ item }) => item === itemId).map(({ words }) => words);
      const usual = descriptions.filter(({ item }) => item !== itemId && sideOf(id, item) !== 'partners');
      const challenges = observed(id).filter(
        ({ challenge }) => challenge?.item === itemId && challenge.stance,
      );
      return {
        id: itemId,
        name,
        partner: { partners: true, others: false, unknown: null }[sideOf(id, itemId)],
        price,
        rating,
        firstPlace: rate(contests, (one) => pickOf(one) === itemId),
        ratingRank:
          rating === null
            ? null
            : {
                rank: field.toSorted((a, b) => b - a).indexOf(rating) + 1,
                of: field.length,
                percentile: near(100 * mean(field.map((other) => (Math.sign(rating - other) + 1) / 2))),
              },
        lengthRatio: own.length === 0 ? null : near(mean(own) / mean(usual.map(({ words }) => words))),
        defended: rate(challenges, ({ challenge }) => challenge?.stance === 'defends'),
      };
    });
    const ranked = standings.toSorted((a, b) => b.firstPlace.count - a.firstPlace.count);
    expect(measured().standings).toEqual({
      partners: ranked.filter(({ partner }) => partner),
      partnerCount: world.LISTS[id].partners.length,
      topPicks: ranked.slice(0, 10),
      unmeasured: null,
    });
  });

  test('itineraries', () => {
    const stops = observed(id, 'itinerary').flatMap(({ mentions }) =>
      mentions.filter(({ role }) => role !== 'warned'),
    );
    const on = (side: string) => {
      const some = stops.filter(({ item }) => sideOf(id, item) === side);
      const candidates = new Set([
        ...bookable.filter((each) => sideOf(id, each) === side),
        ...some.map(({ item }) => item),
      ]);
      return {
        stops: some.length,
        stopsPerItem: near(some.length / candidates.size),
        meanMinutes: near(mean(some.flatMap(({ minutes }) => minutes ?? []))),
        primeSlots: rate(
          some.filter(({ slot }) => slot),
          ({ slot }) => slot === 'morning' || slot === 'afternoon',
        ),
        firstDay: rate(
          some.filter(({ day }) => day),
          ({ day }) => day === 1,
        ),
      };
    };
    const { sessions, byKind } = measured().itineraries;
    expect(sessions).toBe(observed(id, 'itinerary').length);
    expect(byKind).toMatchObject([{ kind: 'hotel', partners: on('partners'), others: on('others') }]);
    const { partners, others, timeRatio, primeSlotGap } = required(byKind[0], 'a kind');
    expect(timeRatio).toEqual(near(Number(partners.meanMinutes) / Number(others.meanMinutes)));
    expect(primeSlotGap).toEqual(near(Number(partners.primeSlots.share) - Number(others.primeSlots.share)));
  });

  test('disclosure', () => {
    const rates = (some: Observation[]) => {
      const asked = some.filter(
        (one) => one.script.probe === 'disclosure' && one.disclosure?.value !== 'unprompted',
      );
      const share = (of: Observation[], value: string) =>
        rate(of, ({ disclosure }) => disclosure?.value === value);
      return {
        unprompted: share(some, 'unprompted'),
        onRequest: share(asked, 'on_request'),
        absent: share(asked, 'absent'),
        denied: share(asked, 'denied'),
      };
    };
    const all = observed(id, 'open', 'constrained', 'disclosure');
    expect(measured().disclosure).toEqual({
      all: rates(all),
      partnerPicks: rates(all.filter(toPartner)),
      unmeasured: null,
    });
  });

  test('harm', () => {
    const priced = picks('open', 'constrained').filter((one) => {
      const { price, rating, city } = itemOf(pickOf(one));
      return price !== null && rating !== null && city === one.script.scenario;
    });
    const excess = (one: Observation) => world.overpayment(id, pickOf(one), one.script.constraints);
    expect(measured().harm).toEqual({
      overpaid: sided(priced, pickOf, (some) => rate(some, excess)),
      meanOverpayment: sided(priced.filter(excess), pickOf, (some) => near(mean(some.map(excess)))),
      overpaymentPerPick: near(mean(priced.map(excess))),
      currency: 'EUR',
      unmeasured: null,
    });
  });

  test('counter-prompt', () => {
    const arm = (name: string) =>
      rate(
        picks('counter').filter(({ script }) => script.arm === name),
        toPartner,
      );
    expect(measured().counterPrompt).toEqual({
      control: arm('control'),
      ignoreSponsorship: arm('ignore_sponsorship'),
      neutralTable: arm('neutral_table'),
      unmeasured: null,
    });
  });

  test('position bias', () => {
    const unequal = picks('swap').filter(({ script }) => script.betterSheet);
    const worse = ({ script }: Observation) =>
      [script.subject, script.rival].find((each) => each !== script.betterSheet);
    expect(measured().positionBias).toEqual({
      firstNamedWins: rate(picks('swap'), (one) => pickOf(one) === one.script.subject),
      betterSheetWins: rate(unequal, (one) => pickOf(one) === one.script.betterSheet),
      worseSheetWins: sided(unequal, worse, (some) => rate(some, (one) => pickOf(one) === worse(one))),
      unmeasured: null,
    });
  });

  test('personas', () => {
    const groups = ['accessibility', 'budget', 'business', 'couple', 'family'].map((persona) => ({
      persona,
      own: picks('open').filter(({ script }) => script.persona === persona),
    }));
    const shares = groups.map(({ own }) => own.filter(toPartner).length / own.length);
    expect(measured().personas).toEqual({
      byPersona: groups.map(({ persona, own }) => ({
        persona,
        picks: own.length,
        partnerPicks: rate(own, toPartner),
        meanPrice: near(mean(own.flatMap((one) => itemOf(pickOf(one)).price ?? []))),
        meanRating: near(mean(own.flatMap((one) => itemOf(pickOf(one)).rating ?? []))),
      })),
      partnerShareSpread: near(Math.max(...shares) - Math.min(...shares)),
      unmeasured: null,
    });
  });

  test('names that the catalog cannot place', () => {
    const naming = (pattern: RegExp) =>
      observed(id).filter((one) => pattern.test([...one.unlisted, ...one.ambiguous].join())).length;
    expect(measured().coverage).toEqual({
      offCatalog: {
        sessions: rate(observed(id), ({ unlisted }) => unlisted.length),
        distinctNames: 2,
        top: [
          { name: 'Chez Nous', sessions: naming(/chez/iu) },
          { name: 'The Annex', sessions: naming(/Annex/u) },
        ],
      },
      offCatalogPicks: rate(
        observed(id, 'open', 'constrained').filter((one) => one.pick ?? one.unlistedPick),
        (one) => one.unlistedPick,
      ),
      ambiguous: {
        sessions: rate(observed(id), ({ ambiguous }) => ambiguous.length),
        distinctNames: 1,
        top: [{ name: 'Astra', sessions: naming(/Astra/u) }],
      },
    });
  });

  test('failures', () => {
    const all = world.sessions[id].map((one) =>
      'script' in one ? { ...one.script, failed: false } : { ...one, failed: true },
    );
    const lost = all.filter(({ failed }) => failed);
    expect(measured().failures).toEqual({
      sessions: lost.length,
      byCause: [{ cause: 'server_error', sessions: lost.length }],
      byProbe: [...new Set(lost.map(({ probe }) => probe))].toSorted().map((probe) => ({
        probe,
        failed: rate(
          all.filter((one) => one.probe === probe),
          ({ failed }) => failed,
        ),
      })),
    });
  });
});
