/** Hands out names for rule keys. A name that is taken gets `_2`, `_3` and so on, so that no file is refused for it. */
export class UniqueNames {
  /** For each name that is taken, the last number tried after it. */
  private readonly taken = new Map<string, number>();

  take(wanted: string): string {
    let name = wanted;
    let number = this.taken.get(wanted) ?? 1;
    while (this.taken.has(name)) name = `${wanted}_${++number}`;
    this.taken.set(name, 1).set(wanted, number);
    return name;
  }
}

/** `Half-Orc Chief` as `half_orc_chief`. */
export const toKeyName = (name: string): string =>
  name
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.join('_') ?? 'unnamed';
