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

  /** Takes the ids out in rising order, and has `act` called for each. One that it puts back stays for next time. */
  drain<Context>(act: (id: number, context: Context) => void, context: Context): void {
    const { words } = this;
    for (let word = 0; word < words.length; word++) {
      let bits = words[word]!;
      words[word] = 0;
      for (; bits !== 0; bits &= bits - 1) act(lowestId(word, bits), context);
    }
  }
}
