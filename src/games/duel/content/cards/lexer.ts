import type { InputError } from '../../../../core/input-error.ts';
import { grouped, quote } from '../../../../core/wording.ts';
import { MAX_NESTING, MAX_NUMBER, type SourceFile } from '../source-file.ts';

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

const isReserved = (word: string): boolean => RESERVED.has(word);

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

export const isOneOf = <Word extends string>(words: readonly Word[], text: string): text is Word =>
  (words as readonly string[]).includes(text);

/** What a designer who knows other languages most likely meant by a symbol or word that is out of place. */
const HINTS = new Map([
  ['=', 'a comparison is written "=="'],
  ['//', COMMENT_HINT],
  ['and', 'did you mean "&&"?'],
  ['or', 'did you mean "||"?'],
  ['else', '"else" follows the "}" of an "if" directly, with no ";"'],
  ['return', 'a card cannot return early'],
]);

function describeToken({ kind, text }: Token): string {
  if (kind === 'end') return 'the end of the file';
  if (kind === 'string') return `the string ${quote(text)}`;
  return isReserved(text) ? `the reserved word "${text}"` : quote(text);
}

/** The parser's place in the tokens. */
export class TokenReader {
  private readonly lexer: Lexer;
  private ahead: Token | undefined;
  private depth = 0;

  constructor(readonly source: SourceFile) {
    this.lexer = new Lexer(source);
  }

  /** The next token, without taking it. */
  get next(): Token {
    return (this.ahead ??= this.lexer.next());
  }

  take(): Token {
    const token = this.next;
    this.ahead = undefined;
    return token;
  }

  sees(...symbols: readonly string[]): boolean {
    return this.next.kind === 'symbol' && symbols.includes(this.next.text);
  }

  /** Takes the next token if it is one of these symbols. */
  accept<Text extends string>(...symbols: readonly Text[]): Text | undefined {
    const { kind, text } = this.next;
    if (kind !== 'symbol' || !isOneOf(symbols, text)) return undefined;
    this.take();
    return text;
  }

  expect(symbol: string, purpose: string): void {
    if (!this.accept(symbol)) throw this.unexpected(`"${symbol}" ${purpose}`);
  }

  expectKind(kind: Token['kind'], expected: string): Token {
    if (this.next.kind !== kind) throw this.unexpected(expected);
    return this.take();
  }

  unexpected(expected: string, hint?: string): InputError {
    const { next } = this;
    const advice = hint ?? (next.kind === 'string' ? undefined : HINTS.get(next.text));
    return this.source.error(
      `expected ${expected}, but found ${describeToken(next)}${advice ? `; ${advice}` : ''}`,
      next.at,
    );
  }

  /** Reads what a block, a bracket or a prefix at `at` encloses. The limit keeps every recursion shallow. */
  nested<Part>(at: number, read: () => Part): Part {
    if (++this.depth > MAX_NESTING)
      throw this.source.error(
        `blocks, brackets and signs are nested deeper than the limit of ${MAX_NESTING}`,
        at,
      );
    const part = read();
    this.depth--;
    return part;
  }
}
