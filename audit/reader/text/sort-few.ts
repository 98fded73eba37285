const FEW = 12;

/** A stable sort in place. The built-in one sets up a kilobyte of state even for two values. */
export function sortFew<T>(values: T[], compare: (a: T, b: T) => number): T[] {
  if (values.length > FEW) return values.sort(compare);
  for (let next = 1; next < values.length; next++) {
    const value = values[next] as T;
    let at = next;
    for (; at > 0 && compare(values[at - 1] as T, value) > 0; at--) values[at] = values[at - 1] as T;
    values[at] = value;
  }
  return values;
}
