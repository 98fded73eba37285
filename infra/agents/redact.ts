const HIDDEN = '[secret]';

/** This many characters in a row give a secret away, and prose does not hold them by chance. */
const FRAGMENT = 12;
const LONG_RUN = /[!-~]{12,}/gu;
const MASK = /\*{3,}|\.{3,}|[…•]+|[xX]{4,}/gu;
const KEY_CHARACTER = /[\w-]/u;

export type Redact = (text: string) => string;

/** Base64 spells a secret in three ways, by where it falls in the encoded text. */
function base64Forms(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const inner = [0, 1, 2].map((skip) =>
    bytes.toString('base64', skip, bytes.length - ((bytes.length - skip) % 3)),
  );
  return [bytes.toString('base64'), ...inner].flatMap((form) => [
    form,
    form.replaceAll('+', '-').replaceAll('/', '_'),
  ]);
}

function spellings(secret: string): string[] {
  const encoded = encodeURIComponent(secret.toWellFormed());
  const forms = [
    secret,
    encoded,
    encoded.replace(/%[\dA-F]{2}/gu, (escape) => escape.toLowerCase()),
    new URLSearchParams({ '': secret }).toString().slice(1),
    JSON.stringify(secret).slice(1, -1).replaceAll('/', '\\/'),
    ...base64Forms(secret),
  ];
  return forms.filter((form) => form.length >= Math.min(secret.length, 8));
}

function fragmentsOf(form: string): string[] {
  return Array.from({ length: form.length - FRAGMENT + 1 }, (_, at) => form.slice(at, at + FRAGMENT));
}

function hideFragments(run: string, fragments: ReadonlySet<string>): string {
  let result = '';
  let copied = 0;
  for (let at = 0; at + FRAGMENT <= run.length; at++) {
    if (!fragments.has(run.slice(at, at + FRAGMENT))) continue;
    if (at >= copied) result += run.slice(copied, at) + HIDDEN;
    copied = at + FRAGMENT;
  }
  return result + run.slice(copied);
}

/** How many key characters, up to a fragment's worth, stand in a row from `from` in a direction. */
function keyRun(text: string, from: number, step: 1 | -1): number {
  let length = 0;
  while (length < FRAGMENT && KEY_CHARACTER.test(text.charAt(from + step * length))) length++;
  return length;
}

/** Hides the ends that a vendor leaves around its own mask, as in `sk-ab***wxyz`. */
function hideMasked(text: string, secrets: readonly string[]): string {
  let result = '';
  let copied = 0;
  for (const { 0: mask, index } of text.matchAll(MASK)) {
    const after = index + mask.length;
    const start = Math.max(copied, index - keyRun(text, index - 1, -1));
    const end = after + keyRun(text, after, 1);
    const [head, tail] = [text.slice(start, index), text.slice(after, end)];
    if (index < copied || head.length + tail.length < 4) continue;
    if (!secrets.some((secret) => secret.startsWith(head) && secret.endsWith(tail))) continue;
    result += text.slice(copied, start) + HIDDEN;
    copied = end;
  }
  return result + text.slice(copied);
}

/** Local servers take stand-ins such as `none` or `123`. Hiding those would rewrite honest replies. */
function isStandIn(secret: string): boolean {
  return /^(?:[A-Za-z]{0,7}|\d{1,5}|.{1,3})$/u.test(secret);
}

/** Builds the function that takes these secrets out of any text: whole, in part, masked or encoded. */
export function createRedact(values: readonly string[]): Redact {
  const secrets = values.filter((secret) => !isStandIn(secret));
  if (secrets.length === 0) return (text) => text;
  const forms = [...new Set(secrets.flatMap(spellings))].toSorted((a, b) => b.length - a.length);
  const fragments = new Set(forms.flatMap(fragmentsOf));
  const beyondFragments = forms.filter((form) => !/^[!-~]{12,}$/u.test(form));
  return (text) => {
    const rest = beyondFragments.reduce((left, form) => left.replaceAll(form, HIDDEN), text);
    return hideMasked(
      rest.replace(LONG_RUN, (run) => hideFragments(run, fragments)),
      secrets,
    );
  };
}
