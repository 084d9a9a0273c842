import { grouped, quote } from '../../../../core/wording.ts';
import { MAX_NUMBER } from '../limits.ts';
import type { SourceFile } from '../source-file.ts';

export interface Token {
  /** A `symbol` is a reserved word, an operator or punctuation. */
  readonly kind: 'name' | 'number' | 'string' | 'symbol' | 'end';
  /** A string's is without its quotes. */
  readonly text: string;
  readonly at: number;
}

const RESERVED = new Set('Card int float bool string if else while True False return'.split(' '));

const SPACE = /\s*/y;
// Marks belong to the letter before them: some systems save an accent apart from its letter.
const WORD = /\p{L}[\p{L}\p{M}\p{Nd}]*/uy;
const NUMBER = /\d+(\.\d+)?/y;
const SYMBOL = /&&|\|\||\/\/|[=!<>]=?|[-+*/%$(){},;]/y;
const STRING_BODY = /[^'\n]*/y;

export const COMMENT_HINT = 'a comment is written [< like this >]';

const STRAY_HINTS: readonly (readonly [string, string])[] = [
  ['"‘’“”`', "a string stands between straight single quotes: 'like this'"],
  ['_', 'a name has only letters and digits'],
  ['&', 'did you mean "&&"?'],
  ['|', 'did you mean "||"?'],
  ['.', 'a decimal point needs a digit on each side'],
  ['#[]', COMMENT_HINT],
];

export const isReserved = (word: string): boolean => RESERVED.has(word);

/** Cuts tokens on demand, so that the earliest fault is the one reported and the rest is never read. */
export class Lexer {
  private at = 0;

  constructor(private readonly source: SourceFile) {}

  next(): Token {
    const previousEnd = this.at;
    this.skipBlanks();
    const { at, source } = this;
    // The end stands right after the last token, which is where something is missing.
    if (at === source.text.length) return { kind: 'end', text: '', at: previousEnd };
    if (source.text[at] === "'") return this.string();

    const word = this.take(WORD);
    if (word)
      return { kind: isReserved(word) ? 'symbol' : 'name', text: source.normalise('name', word, at), at };
    const number = this.take(NUMBER);
    if (Number(number) > MAX_NUMBER)
      throw source.error(`this number is above the limit of ${grouped(MAX_NUMBER)}`, at);
    if (number) return { kind: 'number', text: number, at };
    const symbol = this.take(SYMBOL);
    if (symbol) return { kind: 'symbol', text: symbol, at };

    const stray = String.fromCodePoint(source.text.codePointAt(at)!);
    const hint = STRAY_HINTS.find(([characters]) => characters.includes(stray))?.[1];
    throw source.error(`unknown character ${quote(stray)}${hint ? `; ${hint}` : ''}`, at);
  }

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const text = pattern.exec(this.source.text)?.[0] ?? '';
    this.at += text.length;
    return text;
  }

  private skipBlanks(): void {
    const { text } = this.source;
    for (this.take(SPACE); text.startsWith('[<', this.at); this.take(SPACE)) {
      const close = text.indexOf('>]', this.at + 2);
      if (close === -1) throw this.source.error('this comment is never closed; expected ">]"', this.at);
      this.at = close + 2;
    }
  }

  private string(): Token {
    const at = this.at++;
    let text = this.take(STRING_BODY);
    if (this.source.text[this.at] === "'") {
      this.at++;
    } else {
      // The original game's own cards lack a quote in this way.
      if (!text.trimEnd().endsWith(';'))
        throw this.source.error("this string is not closed on its line; expected a ' after it", at);
      this.source.warn('this string has no closing quote, so it ends before the last ";" of its line', at);
      text = text.slice(0, text.lastIndexOf(';'));
      this.at = at + 1 + text.length;
    }
    return { kind: 'string', text: this.source.normalise('text', text, at), at };
  }
}
