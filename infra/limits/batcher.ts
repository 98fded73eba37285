interface Batch<Item> {
  items: Item[];
  written: Promise<void>;
  /** Ends the wait for more items. */
  seal(): void;
}

/** Gathers items into batches and writes them one batch at a time, in order. */
export class Batcher<Item> {
  #gathering: Batch<Item> | null = null;
  #previous: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly write: (items: Item[]) => Promise<void>,
    /** A batch is due after `waitMs` or at `size` items, and goes on growing while an earlier one is written. */
    private readonly due: { waitMs: number; size: number },
  ) {}

  /** Settles as the write of the item's batch does. */
  add(item: Item): Promise<void> {
    const batch = (this.#gathering ??= this.#open());
    if (batch.items.push(item) === this.due.size) batch.seal();
    return batch.written;
  }

  /** Writes what there is without waiting for more. */
  hurry(): void {
    this.#gathering?.seal();
  }

  #open(): Batch<Item> {
    const items: Item[] = [];
    let seal = (): void => {};
    const sealed = new Promise<void>((resolve) => (seal = resolve));
    const timer = setTimeout(seal, this.due.waitMs);
    const written = Promise.all([sealed, this.#previous]).then(() => {
      clearTimeout(timer);
      this.#gathering = null;
      return this.write(items);
    });
    this.#previous = written.catch(() => {});
    return { items, written, seal };
  }
}
