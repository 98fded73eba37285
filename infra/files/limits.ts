const MB = 1024 * 1024;

/** Far above real use; past them a file is refused at once instead of exhausting memory. */
export const FILE_LIMITS = {
  tableBytes: 100 * MB,
  unpackedWorkbookBytes: 200 * MB,
  rows: 500_000,
  columns: 1000,
  cells: 20_000_000,
  cellCharacters: 100_000,
  nameCharacters: 500,
  yamlBytes: 2 * MB,
  jsonBytes: 100 * MB,
  nesting: 64,
  yamlAliases: 10_000,
  jsonLineCharacters: 32 * MB,
} as const;

export function inMegabytes(bytes: number): string {
  return `${Math.round(bytes / MB)} MB`;
}
