/** 0 … length − 1. */
export function indexes(length: number): number[] {
  return Array.from({ length }, (_, at) => at);
}
