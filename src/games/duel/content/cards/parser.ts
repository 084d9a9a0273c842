import { InputError } from '../../../../core/input-error.ts';
import { quote } from '../../../../core/wording.ts';
import type { SourceFile } from '../source-file.ts';
import { parseCallHead, refuseBareCall } from './call-parser.ts';
import { parseClause } from './expression-parser.ts';
import { COMMENT_HINT } from './lexer.ts';
import { EFFECT_NAMES, HEADERS, isOneOf, PRODUCTS, SUMS, TYPES } from './syntax.ts';
import type { CardSyntax, Clause, DeclaredType, Header, Statement } from './syntax.ts';
import { TokenReader } from './token-reader.ts';

/** Yields each card before it reads the next, so that the cards are checked in the file's order. */
export function* parseCards(source: SourceFile): Generator<CardSyntax> {
  const tokens = new TokenReader(source);
  do {
    const syntax = parseCard(tokens);
    yield syntax;
    if (syntax.fault) return;
    tokens.expect(';', `after the "}" of the card ${quote(syntax.name.text)}`);
  } while (tokens.next.kind !== 'end');
}

function parseCard(tokens: TokenReader): CardSyntax {
  const { at } = tokens.next;
  tokens.expect('Card', 'to start a card');
  const name = tokens.expectKind('string', "the card's name in single quotes");
  const body: Statement[] = [];
  try {
    parseBlock(tokens, body);
    return { at, name, body };
  } catch (fault) {
    if (!(fault instanceof InputError)) throw fault;
    return { at, name, body, fault };
  }
}

/** Each statement joins the tree before any block of its own is read, so a fault leaves all above it to be checked. */
function parseBlock(tokens: TokenReader, statements: Statement[]): void {
  const { at } = tokens.next;
  tokens.expect('{', 'to open a block');
  tokens.nested(at, () => {
    do {
      if (tokens.next.kind === 'end' || tokens.sees('Card'))
        throw tokens.unexpected(`"}" to close the block that opens on line ${tokens.source.lineAt(at)}`);
      if (tokens.accept('if')) parseBranch(tokens, statements);
      else if (tokens.accept('while')) parseLoop(tokens, statements);
      else if (!tokens.sees(';', '}')) statements.push(parsePlainStatement(tokens));
    } while (tokens.accept(';'));
    if (!tokens.accept('}')) throw tokens.unexpected('";" or "}" to end the statement before this');
  });
}

function parsePlainStatement(tokens: TokenReader): Statement {
  if (tokens.accept('$')) return parseEffect(tokens);
  const type = tokens.accept(...TYPES);
  if (type) return parseDeclaration(tokens, type);

  if (tokens.sees('/')) throw tokens.unexpected('a statement', COMMENT_HINT);
  const name = tokens.expectKind('name', 'a statement');
  refuseBareCall(tokens, `"=" after ${quote(name.text)}`);
  if (tokens.sees(...SUMS, ...PRODUCTS)) {
    const longhand = `${name.text} = ${name.text} ${tokens.next.text} ...`;
    throw tokens.unexpected(`"=" after ${quote(name.text)}`, `write it out: ${longhand}`);
  }
  tokens.expect('=', `after ${quote(name.text)}`);
  if (!isOneOf(HEADERS, name.text)) return { kind: 'assign', name, value: parseClause(tokens) };
  return { kind: 'header', header: name.text, at: name.at, value: parseHeaderValue(tokens, name.text) };
}

function parseEffect(tokens: TokenReader): Statement {
  const { name, side } = parseCallHead(tokens, EFFECT_NAMES);
  tokens.expect(',', `and an amount after the side of $${name}`);
  const amount = parseClause(tokens);
  tokens.expect(')', `after the amount of $${name}`);
  return { kind: 'effect', effect: name, side, amount };
}

function parseBranch(tokens: TokenReader, statements: Statement[]): void {
  const body: Statement[] = [];
  const otherwise: Statement[] = [];
  statements.push({ kind: 'if', condition: parseCondition(tokens), body, otherwise });
  parseBlock(tokens, body);
  if (!tokens.accept('else')) return;
  if (tokens.sees('if')) throw tokens.unexpected('"{" after "else"', 'write else { if (...) { ... } }');
  parseBlock(tokens, otherwise);
}

function parseLoop(tokens: TokenReader, statements: Statement[]): void {
  const body: Statement[] = [];
  statements.push({ kind: 'while', condition: parseCondition(tokens), body });
  parseBlock(tokens, body);
}

function parseCondition(tokens: TokenReader): Clause {
  tokens.expect('(', 'before the condition');
  const clause = parseClause(tokens);
  tokens.expect(')', 'after the condition');
  return clause;
}

function parseDeclaration(tokens: TokenReader, type: DeclaredType): Statement {
  const names = [];
  do names.push(tokens.expectKind('name', 'the name of a variable'));
  while (tokens.accept(','));
  if (tokens.sees('=')) throw tokens.unexpected('"," or ";"', 'declare first, then assign: int n; n = 1');
  return { kind: 'declare', type, names };
}

function parseHeaderValue(tokens: TokenReader, header: Header): number | string {
  if (header === 'description' || header === 'image')
    return tokens.expectKind('string', `the ${header} in single quotes`).text;
  const negative = header === 'position' && tokens.accept('-');
  const expected = `a whole number as the ${header}`;
  if (tokens.next.text.includes('.')) throw tokens.unexpected(expected);
  const value = Number(tokens.expectKind('number', expected).text);
  // Subtracting, unlike negating, never makes -0.
  return negative ? 0 - value : value;
}
