/** While a sum stays below this, both it and the product last added to it are exact in a double. */
const EXACT = 2 ** 52;

/** The form in which sums pass between threads. */
export interface SumParts {
  readonly small: Float64Array;
  /** What a double could not hold, by index. */
  readonly large: Map<number, bigint>;
}

/** A list of sums of whole numbers. They are exact at any size, so the order of adding cannot change them. */
export class WholeSums implements SumParts {
  readonly small: Float64Array;
  readonly large = new Map<number, bigint>();

  constructor(readonly length: number) {
    this.small = new Float64Array(length);
  }

  addProduct(at: number, x: number, y: number): void {
    const sum = this.small[at]! + x * y;
    if (Math.abs(sum) < EXACT) this.small[at] = sum;
    else this.addLarge(at, BigInt(x) * BigInt(y));
  }

  addLarge(at: number, amount: bigint): void {
    this.large.set(at, (this.large.get(at) ?? 0n) + amount);
  }

  addAll({ small, large }: SumParts): this {
    small.forEach((amount, at) => this.addProduct(at, amount, 1));
    for (const [at, amount] of large) this.addLarge(at, amount);
    return this;
  }

  total(at: number): bigint {
    return BigInt(this.small[at]!) + (this.large.get(at) ?? 0n);
  }
}
