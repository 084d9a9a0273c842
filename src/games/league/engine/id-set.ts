/** The lowest id among some bits of an `IdSet`'s word. */
export const lowestId = (word: number, bits: number): number => (word << 5) | (31 - Math.clz32(bits & -bits));

/** A set of hero ids as bits, which gives them back in rising order with no sorting. */
export class IdSet {
  /** 32 ids a word. A shift takes its count modulo 32, so `1 << id` is an id's bit. */
  readonly words: Int32Array;

  constructor(capacity: number) {
    this.words = new Int32Array(Math.ceil(capacity / 32));
  }

  has(id: number): boolean {
    return (this.words[id >> 5]! & (1 << id)) !== 0;
  }

  add(id: number): void {
    this.words[id >> 5]! |= 1 << id;
  }

  delete(id: number): void {
    this.words[id >> 5]! &= ~(1 << id);
  }

  /** Has `act` called for each id in rising order, and keeps those for which it returns true. */
  retain<Context>(act: (id: number, context: Context) => boolean, context: Context): void {
    const { words } = this;
    for (let word = 0; word < words.length; word++) {
      for (let bits = words[word]!; bits !== 0; bits &= bits - 1) {
        if (!act(lowestId(word, bits), context)) words[word]! &= ~(bits & -bits);
      }
    }
  }
}
