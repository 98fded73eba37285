/** Each client decodes an address's credentials, and would fail with no word of which address is at fault. */
export function strayPercentProblem(url: URL | null, variable: string): string | null {
  try {
    if (url) decodeURIComponent(`${url.username}:${url.password}`);
    return null;
  } catch {
    return `${variable} has a % in its user or password. Write it as %25.`;
  }
}
