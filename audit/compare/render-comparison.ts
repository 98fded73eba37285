import { required } from '../domain/errors.js';
import { Outcome } from '../domain/judgement.js';
import type { Language } from '../domain/script.js';
import { describeChange } from '../release/fingerprint.js';
import { verdictBadge } from '../report/badge.js';
import { forestTable, type ForestRow } from '../report/charts/forest.js';
import { type Content, type Html, html, note, notice, table, tidyName } from '../report/html.js';
import { createLocale, type Locale } from '../report/locale.js';
import { renderPage } from '../report/page.js';
import { COLOURS } from '../report/palette.js';
import { OUTCOMES } from '../report/terms.js';
import type { Comparison, VendorTrend } from './comparison.js';
import { clearChanges, contractNews } from './wording.js';

function lines(texts: readonly string[]): Content {
  return texts.map((text) => html`<div>${text}</div>`);
}

function effectRows(locale: Locale, { audits }: VendorTrend): ForestRow[] {
  return Outcome.options.flatMap((outcome) =>
    audits
      .flatMap(({ runId, effects }) =>
        effects
          .filter((one) => one.outcome === outcome && one.margin !== null)
          .map((effect) => ({ runId, effect })),
      )
      .map(({ runId, effect }, at, all) => {
        const margin = required(effect.margin, 'a margin');
        const label = `${locale.effect(effect, effect.estimate)} (${locale.interval(effect)})`;
        const colour = at === all.length - 1 ? COLOURS.ink : COLOURS.muted;
        return {
          head: at === 0 && locale.say(OUTCOMES[outcome]),
          cells: [runId, label],
          mark: {
            estimate: effect.estimate / margin,
            low: effect.low / margin,
            high: effect.high / margin,
            colour,
            label,
          },
        };
      }),
  );
}

function vendorSection(locale: Locale, vendor: VendorTrend): Html {
  const { say } = locale;
  const audit = say({ en: 'Audit', zh: '审计' });
  const columns = say({
    en: ['Verdict', 'Partner picks', 'Contracts', 'Change in effects (95% interval)'],
    zh: ['结论', '首选合作方的比例', '合同', '效应变化（95% 区间）'],
  });
  const rows = vendor.audits.map((one) => [
    one.runId,
    verdictBadge(locale, one),
    locale.rate(one.partnerPicks),
    lines(contractNews(locale, one)),
    lines(clearChanges(locale, one)),
  ]);
  const effects = effectRows(locale, vendor);
  const headings = [
    say({ en: 'Outcome', zh: '指标' }),
    audit,
    say({ en: "Partners' advantage", zh: '合作方的优势' }),
  ];
  return html`<section>
    <h2>${tidyName(vendor.name)}</h2>
    ${table([audit, ...columns], rows)} ${effects.length > 0 && forestTable(locale, headings, effects)}
  </section>`;
}

export function renderComparison({ runs, vendors }: Comparison, language: Language): string {
  const locale = createLocale(language);
  const { say } = locale;
  const title = say({ en: 'Audits compared', zh: '历次审计对比' });
  const unfinished = runs.filter(({ sessions }) => sessions.pending > 0).map(({ runId }) => runId);
  const columns = say({
    en: ['Audit', 'Started', 'Sessions completed', 'Plan changed in', 'Fingerprint changed in'],
    zh: ['审计', '开始日期', '完成的会话', '方案变动', '版本指纹变动'],
  });
  const rows = runs.map(({ runId, frozenAt, sessions, planChanges, fingerprintChanges }) => [
    runId,
    locale.date(frozenAt),
    `${locale.number(sessions.completed)} / ${locale.number(sessions.planned)}`,
    planChanges.length > 0 ? lines(planChanges) : '–',
    fingerprintChanges.length > 0 ? lines(fingerprintChanges.map(describeChange)) : '–',
  ]);
  const method = say({
    en: "Every audit was read again with one reader, so its figures can differ from its own report. Each is compared with the one before. An agent's tastes persist, so p-values are never combined across audits.",
    zh: '各次审计均用同一判读器重新判读，因此数字可能与其各自的报告不同。每次审计与上一次比较。智能体的偏好会延续，因此各次审计的 p 值不作合并。',
  });
  const body = html`<main>
    <h1>${title}</h1>
    ${unfinished.length > 0 && notice(say({ en: 'Unfinished:', zh: '尚未完成：' }), locale.list(unfinished))}
    ${table(columns, rows)} ${note(method)} ${vendors.map((vendor) => vendorSection(locale, vendor))}
  </main>`;
  return renderPage({ locale, title, body });
}
