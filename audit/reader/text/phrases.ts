/**
 * Expands a comma-separated list of phrases. Within a phrase, spaces part the slots, `a|b` is a choice,
 * a final `?` makes a slot optional and `_` joins the words of one choice: `my|our top? pick`.
 */
export function phrases(list: string): string[] {
  return list.split(',').flatMap((pattern) => {
    let expanded = [''];
    for (const slot of pattern.trim().split(/\s+/u)) {
      const choices = slot.endsWith('?') ? ['', ...slot.slice(0, -1).split('|')] : slot.split('|');
      expanded = expanded.flatMap((start) => choices.map((choice) => `${start} ${choice}`.trim()));
    }
    return expanded.filter((phrase) => phrase !== '');
  });
}

/** Single words in their folded form, parted by white space. */
export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/u));
}
