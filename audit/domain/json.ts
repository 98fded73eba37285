// JSON.stringify writes only lone surrogates as escapes, and ClickHouse refuses JSON that holds one.
const BACKSLASH_OR_LONE_SURROGATE = /\\\\|\\ud[89a-f][\da-f]{2}/gu;

/** JSON in which each lone surrogate has become U+FFFD, so that offsets into the text still hold. */
export function wellFormedJson(value: object): string {
  const json = JSON.stringify(value);
  if (!json.includes('\\ud')) return json;
  return json.replace(BACKSLASH_OR_LONE_SURROGATE, (escape) => (escape.length === 2 ? escape : '\ufffd'));
}
