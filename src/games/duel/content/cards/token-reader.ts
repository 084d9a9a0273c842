import type { InputError } from '../../../../core/input-error.ts';
import { quote } from '../../../../core/wording.ts';
import { MAX_NESTING } from '../limits.ts';
import type { SourceFile } from '../source-file.ts';
import { COMMENT_HINT, isReserved, Lexer, type Token } from './lexer.ts';
import { isOneOf } from './syntax.ts';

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

  /** The next token, which stays the next. */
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
