import { InputError, type Place } from '../../../core/input-error.ts';
import { placeAt, withLineFeeds, type TextFile } from '../../../core/text-file.ts';

/** A piece of a file. Its place is worked out only for an error. */
export interface Token {
  readonly text: string;
  /** The place of the character at this index of the text. */
  placeOf(index: number): Place;
}

export const faultIn = (token: Token, reason: string, index = 0): InputError =>
  new InputError(reason, token.placeOf(index));

const WORD = /\S+/g;
const LISTED_WORD = /[^\s,]+/g;

/** The match of this number, from 0, of a pattern in a line. */
class Word implements Token {
  constructor(
    readonly text: string,
    private readonly line: Token,
    private readonly pattern: RegExp,
    private readonly number: number,
  ) {}

  placeOf(index: number): Place {
    return this.line.placeOf([...this.line.text.matchAll(this.pattern)][this.number]!.index + index);
  }
}

export class Span implements Token {
  constructor(
    private readonly file: TextFile,
    private readonly offset: number,
    readonly text: string,
  ) {}

  placeOf(index: number): Place {
    return placeAt(this.file, this.offset + index);
  }

  /** The pieces between white space. With `commasToo`, commas also part them. */
  words(commasToo = false): Token[] {
    const pattern = commasToo ? LISTED_WORD : WORD;
    return (this.text.match(pattern) ?? []).map((text, number) => new Word(text, this, pattern, number));
  }
}

/** Hands out a file's lines that are not empty, without the white space around them. */
export class Lines {
  private offset = 0;
  private readonly file: TextFile;

  constructor(file: TextFile) {
    this.file = withLineFeeds(file);
  }

  next(): Span | undefined {
    const { text } = this.file;
    while (this.offset < text.length) {
      const start = this.offset;
      const lineFeed = text.indexOf('\n', start);
      const end = lineFeed === -1 ? text.length : lineFeed;
      this.offset = end + 1;
      const line = text.slice(start, end).trimStart();
      if (line !== '') return new Span(this.file, end - line.length, line.trimEnd());
    }
    return undefined;
  }

  /** The next line, which must be there. `what` is called only to name a missing one. */
  expect(what: () => string): Span {
    const line = this.next();
    if (line) return line;
    const end = this.file.text.trimEnd().length;
    const reason = `the file ${end === 0 ? 'is empty' : 'ends here'}; expected ${what()}`;
    throw new InputError(reason, placeAt(this.file, end));
  }
}
