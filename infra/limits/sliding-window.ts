/** The sum of what was added in the last `spanMs`. Entries leave up to a hundredth of the span late, never early. */
export class SlidingWindow {
  readonly #entries: { leavesAt: number; amount: number }[] = [];
  #total = 0;

  constructor(private readonly spanMs: number) {}

  add(now: number, amount: number): void {
    if (amount <= 0) return;
    const step = this.spanMs / 100;
    const leavesAt = Math.ceil(now / step) * step + this.spanMs;
    const last = this.#entries.at(-1);
    if (last?.leavesAt === leavesAt) last.amount += amount;
    else this.#entries.push({ leavesAt, amount });
    this.#total += amount;
  }

  total(now: number): number {
    while (this.#entries[0] !== undefined && this.#entries[0].leavesAt <= now) {
      this.#total -= this.#entries[0].amount;
      this.#entries.shift();
    }
    return this.#total;
  }

  /** Milliseconds until the total next falls; 0 if it is empty. */
  untilRoom(now: number): number {
    return (this.#entries[0]?.leavesAt ?? now) - now;
  }
}
