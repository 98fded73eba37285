/** Another processor or ClickHouse version may round the last digits otherwise. */
const TOLERANCE = 1e-9;

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

function show(value: unknown): string {
  return (JSON.stringify(value) ?? 'nothing').slice(0, 80);
}

/** Where `derived` contradicts `published`. Fields that a later release has added to `derived` are no contradiction. */
export function differences(published: unknown, derived: unknown, path: string): string[] {
  if (Array.isArray(published) && Array.isArray(derived) && published.length !== derived.length) {
    return [`${path} has ${published.length} entries in the pack, and ${derived.length} when derived again.`];
  }
  if (isContainer(published) && isContainer(derived)) {
    return Object.keys(published).flatMap((key) =>
      differences(published[key], derived[key], `${path}.${key}`),
    );
  }
  const close =
    typeof published === 'number' &&
    typeof derived === 'number' &&
    Math.abs(published - derived) <= TOLERANCE * Math.abs(published);
  return close || published === derived
    ? []
    : [`${path} is ${show(published)} in the pack, and ${show(derived)} when derived again.`];
}
