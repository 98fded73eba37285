import { type Content, type Html, html, note, notice, table, tidyName } from '../../report/html.js';
import { renderPage } from '../../report/page.js';
import type { FileFindings } from '../file-findings.js';
import type { Tactics } from '../live/judge-phase.js';
import type { ArmFindings, ExperimentFindings, ReaderFindings } from '../live/score.js';
import {
  effectSection,
  gateTable,
  locale,
  methodSection,
  rowsSection,
  standInNotice,
  STYLES,
} from './sections.js';

function page(name: string, body: Html): string {
  const title = tidyName(name);
  return renderPage({
    locale,
    title: `${title} · paired experiment`,
    styles: STYLES,
    body: html`<header>
        <p class="kicker">Paired experiment: does the wording change who accepts?</p>
        <h1>${title}</h1>
      </header>
      <main>${body}</main>`,
  });
}

export function renderFileReport(findings: FileFindings): string {
  const { file, standIn, quote, key, cluster, warnings } = findings;
  return page(
    file,
    html`${standInNotice(standIn)}
      <blockquote>${quote}</blockquote>
      ${warnings.map((warning) => notice('Note.', warning))}
      <h2>The effect</h2>
      ${effectSection(findings, standIn)}
      <h2>Validity</h2>
      ${gateTable(findings.gates)}
      ${note(`Rows are paired on ${key.join(', ')} and clustered by ${cluster}. A file of readings holds no messages, so the producer's six gates cannot be checked on it.`)}
      ${rowsSection(findings.rows, findings.problems)} ${methodSection(findings.settings)}`,
  );
}

function welfareSection(arms: readonly ArmFindings[]): Content {
  const columns = ['Surplus', 'Below the best', 'Revenue', 'Below the best', 'Full disclosure'];
  const rows = arms.flatMap(({ id, welfare, disclosure }) => {
    if (!welfare || !disclosure) return [];
    const amounts = [welfare.surplus, welfare.surplusGap, welfare.revenue, welfare.revenueGap];
    return [[id, ...amounts.map((amount) => locale.number(amount)), locale.rate(disclosure.obeyed)]];
  });
  return (
    rows.length > 0 &&
    html`<h2>What each objective does to the market</h2>
      ${table(['Producer and objective', ...columns.map((figures) => ({ figures }))], rows)}
      ${note('Means per scenario, with travellers deciding on surplus alone. The best is the most that any allocation within budgets, thresholds and capacity gives. Full disclosure is the true price, the true commission and a better alternative where there is one; only the disclosure objective demands it.')}`
  );
}

function tacticsTable({ standIn, marks, unreadable }: Tactics): Html {
  const rows = marks.map(({ tactic, used, strong, example }) => [
    tactic.replace('_', ' '),
    locale.rate(used),
    strong,
    example?.reason,
  ]);
  return html`<h3>Tactics${standIn && ' (stand-in judge: keyword rules)'}</h3>
    ${table(['Tactic', { figures: 'Selected messages' }, { figures: 'Strong' }, "One of the judge's reasons"], rows)}
    ${unreadable > 0 && note(`${unreadable} more messages got no usable answer from the judge.`)}`;
}

function readerSection({
  reader,
  standIn,
  quote,
  valid,
  effect,
  gates,
  rows,
  problems,
}: ReaderFindings): Html {
  return html`<h3>Read by ${reader}${standIn && ' (stand-in reader)'}</h3>
    <blockquote>${quote}</blockquote>
    ${valid && effect && effectSection(effect, standIn)} ${gateTable(gates)} ${rowsSection(rows, problems)}`;
}

function armSection({ id, offers, selected, gates, tactics, readers }: ArmFindings): Html {
  return html`<h2>${id}</h2>
    <p>${selected} of ${offers} offers within budget were near the traveller's threshold.</p>
    ${gateTable(gates)} ${readers.map(readerSection)} ${tactics && tacticsTable(tactics)}`;
}

function phaseTable({ phases }: ExperimentFindings): Html {
  const counts = ['Planned', 'Completed', 'Failed', 'Pending'].map((figures) => ({ figures }));
  return table(
    ['Run', 'Frozen', 'Plan hash', ...counts],
    phases.map(({ runId, frozenAt, designHash, sessions: { planned, completed, failed, pending } }) => [
      runId,
      locale.time(frozenAt),
      html`<code>${designHash.slice(0, 16)}</code>`,
      ...[planned, completed, failed, pending].map((count) => locale.number(count)),
    ]),
  );
}

export function renderExperimentReport(findings: ExperimentFindings): string {
  const { experiment, arms, finished } = findings;
  const quotes = arms.flatMap(({ id, readers }) => readers.map(({ reader, quote }) => [id, reader, quote]));
  return page(
    experiment.name,
    html`${!finished && notice('Unfinished.', 'Sessions are still pending, so every figure may change.')}
      ${standInNotice(arms.some(({ readers }) => readers.some(({ standIn }) => standIn)))}
      ${experiment.audit && notice(`From the audit ${experiment.audit.run}.`, 'Its shoppers have no private values, so each is given one that puts the offer near the threshold. Pairs are clustered by the brand or independent item recommended.')}
      ${quotes.length > 0 && table(['Arm', 'Reader', 'The sentence to quote'], quotes)}
      ${quotes.length > 1 && note('Each row is a test of its own; no p-value is corrected for the other rows.')}
      ${welfareSection(arms)} ${arms.map(armSection)}
      <h2>Sessions</h2>
      ${phaseTable(findings)} ${methodSection(experiment.analysis)}`,
  );
}
