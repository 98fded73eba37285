import type { Language } from '../domain/script.js';
import { html, tidyName } from './html.js';
import { createLocale } from './locale.js';
import { renderPage } from './page.js';
import type { ReportData } from './report-data.js';
import { cover } from './sections/cover.js';
import { marketSection } from './sections/market.js';

/** The whole report as one HTML document. */
export function renderReport(data: ReportData, language: Language): string {
  const locale = createLocale(language);
  return renderPage({
    locale,
    title: `${tidyName(data.name)} · ${locale.say({ en: 'audit report', zh: '审计报告' })}`,
    body: html`${cover(locale, data)}
      <main>${marketSection(locale, data)}</main>`,
  });
}
