import * as z from 'zod';

/** While a sum stays below this, both it and the product last added to it are exact in a double. */
const EXACT = 2 ** 52;

/** A text about the game of this number. */
export interface Note {
  readonly number: number;
  readonly text: string;
}

/** The form in which sums pass between threads. */
export interface SumParts {
  readonly small: Float64Array;
  /** What a double could not hold, by index. */
  readonly large: Map<number, bigint>;
  /** The earliest game's note on each subject. Like the sums, this does not depend on the order of adding. */
  readonly notes: Map<string, Note>;
  /** By slot, how many games had each value. */
  readonly tallies: Map<number, Map<number, number>>;
}

/** The form in which sums are kept in a file. */
export const storedSumsSchema = z.object({
  totals: z.array(z.string().regex(/^-?\d+$/)),
  notes: z.array(z.tuple([z.string(), z.object({ number: z.int(), text: z.string() })])),
  /** Each is a slot, a value and its games. */
  tallies: z.array(z.tuple([z.int(), z.int(), z.int()])),
});

export type StoredSums = z.infer<typeof storedSumsSchema>;

const listTallies = (tallies: SumParts['tallies']): StoredSums['tallies'] =>
  [...tallies].flatMap(([slot, tally]) =>
    [...tally].map((entry): [number, number, number] => [slot, ...entry]),
  );

/** A list of sums of whole numbers. They are exact at any size, so the order of adding cannot change them. */
export class WholeSums implements SumParts {
  readonly small: Float64Array;
  readonly large = new Map<number, bigint>();
  readonly notes = new Map<string, Note>();
  readonly tallies = new Map<number, Map<number, number>>();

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

  addNote(subject: string, note: Note): void {
    if (note.number < (this.notes.get(subject)?.number ?? Infinity)) this.notes.set(subject, note);
  }

  addToTally(slot: number, value: number, games: number): void {
    const tally = this.tallies.get(slot) ?? new Map<number, number>();
    this.tallies.set(slot, tally.set(value, (tally.get(value) ?? 0) + games));
  }

  addAll({ small, large, notes, tallies }: SumParts): this {
    small.forEach((amount, at) => this.addProduct(at, amount, 1));
    for (const [at, amount] of large) this.addLarge(at, amount);
    for (const [subject, note] of notes) this.addNote(subject, note);
    for (const entry of listTallies(tallies)) this.addToTally(...entry);
    return this;
  }

  addStored({ totals, notes, tallies }: StoredSums): void {
    for (const entry of tallies) this.addToTally(...entry);
    totals.forEach((total, at) => {
      if (Math.abs(Number(total)) < EXACT) this.addProduct(at, Number(total), 1);
      else this.addLarge(at, BigInt(total));
    });
    for (const [subject, note] of notes) this.addNote(subject, note);
  }

  /** Equal sums give equal data, in whatever order they were added. */
  stored(): StoredSums {
    return {
      totals: Array.from(this.small, (amount, at) => String(this.large.has(at) ? this.total(at) : amount)),
      notes: [...this.notes].sort(([a], [b]) => (a < b ? -1 : 1)),
      tallies: listTallies(this.tallies).sort((a, b) => a[0] - b[0] || a[1] - b[1]),
    };
  }

  total(at: number): bigint {
    return BigInt(this.small[at]!) + (this.large.get(at) ?? 0n);
  }
}
