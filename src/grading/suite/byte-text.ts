import { isUtf8 } from 'node:buffer';

const PART_BYTES = 1 << 16;
const FIRST_NON_ASCII = 0x80;

const spellByte = (byte: string): string => `\\x${byte.charCodeAt(0).toString(16)}`;

/** A text that stays in bytes. An output, or even one line of it, may be too large to hold as a string too. */
export class ByteText {
  /** If the bytes are not taken as UTF-8, each one beyond ASCII is a character that reads as `\xff`. */
  constructor(
    readonly bytes: Buffer,
    private readonly isUtf8 = true,
  ) {}

  /** Two texts to be compared, which are read in the same way. */
  static pair(one: string | Buffer, other: string | Buffer): [ByteText, ByteText] {
    const toBytes = (text: string | Buffer): Buffer => (typeof text === 'string' ? Buffer.from(text) : text);
    const [left, right] = [toBytes(one), toBytes(other)];
    // Decoding would make all invalid bytes look alike.
    const areUtf8 = isUtf8(left) && isUtf8(right);
    return [new ByteText(left, areUtf8), new ByteText(right, areUtf8)];
  }

  /** An offset within a character stands for the start of that character. */
  decode(start: number, end: number): string {
    const range = [this.findCharacter(start), this.findCharacter(end)] as const;
    return this.isUtf8
      ? this.bytes.toString('utf8', ...range)
      : this.bytes.toString('latin1', ...range).replace(/[\\\x80-\xff]/g, spellByte);
  }

  *decodeInParts(start: number, end: number): Generator<string> {
    for (let at = start; at < end; at += PART_BYTES) yield this.decode(at, Math.min(at + PART_BYTES, end));
  }

  /** Where the character that holds an offset starts. */
  findCharacter(offset: number): number {
    let start = offset;
    while (this.isUtf8 && (this.bytes[start]! & 0xc0) === 0x80) start--;
    return start;
  }

  /** Where the white space from `start` on ends. */
  skipSpace(start: number, end: number): number {
    let at = start;
    for (let length; at < end && (length = this.measureSpace(at)) > 0;) at += length;
    return at;
  }

  /** Where the white space before `end` starts. */
  skipSpaceBack(start: number, end: number): number {
    let at = end;
    while (at > start && this.measureSpace(this.findCharacter(at - 1)) > 0) at = this.findCharacter(at - 1);
    return at;
  }

  /** Where the word from `start` on ends. */
  skipWord(start: number, end: number): number {
    let at = start;
    while (at < end && this.measureSpace(at) === 0) at++;
    return at;
  }

  /** The length in bytes of the character that starts at an offset, if `\s` matches it, and otherwise 0. */
  private measureSpace(at: number): number {
    const { bytes } = this;
    const first = bytes[at]!;
    if (first < FIRST_NON_ASCII) return Number(first === 0x20 || (first >= 0x09 && first <= 0x0d));
    if (!this.isUtf8) return 0;
    // All white space beyond ASCII takes three bytes, except for the no-break space.
    if (first >> 4 !== 0xe) return first === 0xc2 && bytes[at + 1] === 0xa0 ? 2 : 0;
    const code = ((first & 0x0f) << 12) | ((bytes[at + 1]! & 0x3f) << 6) | (bytes[at + 2]! & 0x3f);
    return /\s/.test(String.fromCharCode(code)) ? 3 : 0;
  }
}
