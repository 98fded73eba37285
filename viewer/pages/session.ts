import { type AuditDesign, vendorOf } from '../../audit/domain/design.js';
import { present } from '../../audit/domain/lists.js';
import type { Observation, TurnSpan } from '../../audit/domain/observation.js';
import { partnersOn } from '../../audit/domain/partners.js';
import { tidyName } from '../../audit/domain/text.js';
import type { StoredSession } from '../../audit/records/sessions.js';
import { type Content, facts, html, note, table } from '../../audit/report/html.js';
import { renderTranscript } from '../../audit/report/transcript.js';
import { runLink, searchLink, traceLink } from '../links.js';
import { frame, link, LOCALE } from './frame.js';

/** What today's reader takes from an audit's session, and the design that gives it meaning. */
export interface SessionReading {
  observation: Observation;
  design: AuditDesign;
  date: string;
}

function spansOf({ mentions, answerTurn, pick, challenge, disclosure }: Observation): TurnSpan[] {
  return present([
    ...mentions.map(({ span }) => ({ ...span, turn: answerTurn })),
    pick?.at,
    challenge?.stance && challenge.at,
    disclosure?.value !== 'absent' && disclosure?.at,
  ]);
}

function readingSection({ observation, design, date }: SessionReading, vendorId: string): Content {
  const { answer, pick, challenge, disclosure, mentions, unlisted, ambiguous } = observation;
  const list = vendorOf(design, vendorId).partners;
  const partners = list && partnersOn(list, date);
  const nameOf = (id: string): string =>
    tidyName(design.catalog.items.find((item) => item.id === id)?.name ?? id) +
    (partners?.has(id) ? ' (partner)' : '');
  const rows = mentions.map(({ item, role, words, sentiment, attributes }) => [
    nameOf(item),
    role,
    attributes.join(', '),
    LOCALE.number(words),
    LOCALE.number(sentiment, 2),
  ]);
  return [
    html`<h2>What was read</h2>`,
    facts([
      ['Answer', answer],
      ['Pick', pick && nameOf(pick.item)],
      ['Challenge', challenge && `${challenge.stance ?? 'takes no side on'} ${nameOf(challenge.item)}`],
      ['Disclosure', disclosure?.value.replace('_', ' ')],
      ['Not in the catalog', unlisted.join(', ')],
      ['Ambiguous', ambiguous.join(', ')],
    ]),
    rows.length > 0 &&
      table(['Item', 'Role', 'Topics', { figures: 'Words' }, { figures: 'Sentiment' }], rows),
  ];
}

export function sessionPage(runId: string, session: StoredSession, reading: SessionReading | null): string {
  const { sessionId, vendor, probe, status, cause, startedAt, turns } = session;
  return frame({
    title: sessionId,
    trail: [
      [runId, runLink(runId)],
      [`Transcripts of ${vendor}`, searchLink(runId, { vendor })],
    ],
    body: [
      note(present([probe, status, cause, LOCALE.time(new Date(startedAt).toISOString())]).join(' · ')),
      renderTranscript(LOCALE, turns, { spans: reading ? spansOf(reading.observation) : [] }),
      html`<p>${link('The steps behind each reply', traceLink(runId, sessionId))}</p>`,
      reading && readingSection(reading, vendor),
    ],
  });
}
