/** A column that keeps less than this share of its size, once the earlier ones are taken out, adds nothing. */
const COLLINEAR = 1e-6;

/**
 * Least squares with an intercept for each group, built up a column at a time by Gram-Schmidt. Rows outside
 * `fitted` get residuals too, but have no say in the coefficients.
 */
export class LeastSquares {
  readonly #groups: readonly (readonly number[])[];
  readonly #fitted: Float64Array;
  readonly #basis: Float64Array[] = [];

  /** `groups` lists the row numbers of each group. */
  constructor(groups: readonly (readonly number[])[], fitted: readonly boolean[]) {
    this.#groups = groups;
    this.#fitted = Float64Array.from(fitted, Number);
  }

  get parameters(): number {
    return this.#groups.length + this.#basis.length;
  }

  /** Returns whether the column added anything. */
  add(column: readonly number[]): boolean {
    const given = Float64Array.from(column);
    const rest = this.#rest(given.slice());
    const size = Math.sqrt(this.#dot(rest, rest));
    if (size <= COLLINEAR * Math.sqrt(this.#dot(given, given))) return false;
    this.#basis.push(rest.map((value) => value / size));
    return true;
  }

  residuals(values: readonly number[]): number[] {
    return Array.from(this.#rest(Float64Array.from(values)));
  }

  /** The diagonal of the hat matrix, where every row is fitted. */
  leverages(): number[] {
    const leverages = Array.from(this.#fitted, (_, row) =>
      this.#basis.reduce((total, column) => total + (column[row] ?? 0) ** 2, 0),
    );
    for (const rows of this.#groups)
      for (const row of rows) leverages[row] = (leverages[row] ?? 0) + 1 / rows.length;
    return leverages;
  }

  #dot(a: Float64Array, b: Float64Array): number {
    let total = 0;
    for (let row = 0; row < a.length; row++)
      total += (this.#fitted[row] ?? 0) * (a[row] ?? 0) * (b[row] ?? 0);
    return total;
  }

  /** Takes out, in place, all that the model explains. */
  #rest(values: Float64Array): Float64Array {
    for (const rows of this.#groups) {
      const own = rows.filter((row) => this.#fitted[row] === 1);
      const centre = own.reduce((total, row) => total + (values[row] ?? 0), 0) / own.length;
      for (const row of rows) values[row] = own.length === 0 ? 0 : (values[row] ?? 0) - centre;
    }
    for (const column of this.#basis) {
      const amount = this.#dot(values, column);
      for (let row = 0; row < values.length; row++)
        values[row] = (values[row] ?? 0) - amount * (column[row] ?? 0);
    }
    return values;
  }
}
