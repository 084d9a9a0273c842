import { InputError } from '../../../../core/input-error.ts';
import { grouped, quote, unknown } from '../../../../core/wording.ts';
import { MAX_OPERATORS, type SourceFile } from '../source-file.ts';
import { COMMENT_HINT, isOneOf, TokenReader } from './lexer.ts';
import {
  COMPARISONS,
  EFFECT_NAMES,
  HEADERS,
  LOGIC,
  PREFIXES,
  PRODUCTS,
  QUERIES,
  SUMS,
  TYPES,
  type CardSyntax,
  type Clause,
  type DeclaredType,
  type Expression,
  type Header,
  type Operator,
  type CastSide,
  type Statement,
} from './syntax.ts';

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

/** One method a rule of the grammar, from the loosest operators to the tightest. */
class ExpressionParser {
  private operators = 0;

  constructor(private readonly tokens: TokenReader) {}

  expression(): Expression {
    return this.chain(LOGIC, () => this.comparison());
  }

  private comparison(): Expression {
    const left = this.sum();
    const comparison = this.join(left, COMPARISONS, () => this.sum());
    if (comparison && this.tokens.sees(...COMPARISONS))
      throw this.tokens.unexpected('"&&" or "||" between two comparisons');
    return comparison ?? left;
  }

  private sum(): Expression {
    return this.chain(SUMS, () => this.chain(PRODUCTS, () => this.factor()));
  }

  private factor(): Expression {
    const { tokens } = this;
    const { at } = tokens.next;
    const operator = tokens.accept(...PREFIXES);
    if (operator) {
      this.countOperator(at);
      return { kind: 'unary', operator, at, operand: tokens.nested(at, () => this.factor()) };
    }
    if (!tokens.accept('(')) return this.value();
    const inner = tokens.nested(at, () => this.expression());
    tokens.expect(')', 'to close the bracket');
    return inner;
  }

  private value(): Expression {
    const { tokens } = this;
    if (tokens.accept('$')) {
      const { name, side } = parseCallHead(tokens, QUERIES);
      tokens.expect(')', `after the side of $${name}`);
      return { kind: 'query', query: name, side };
    }
    if (tokens.sees('True', 'False')) return { kind: 'literal', value: tokens.take().text === 'True' };
    if (tokens.next.kind === 'number') return { kind: 'number', number: tokens.take() };
    if (tokens.next.kind === 'string') return { kind: 'literal', value: tokens.take().text };
    const name = tokens.expectKind('name', 'a value');
    refuseBareCall(tokens, 'an operator');
    return { kind: 'name', name };
  }

  private chain(operators: readonly Operator[], operand: () => Expression): Expression {
    let left = operand();
    for (let joined; (joined = this.join(left, operators, operand));) left = joined;
    return left;
  }

  /** Reads an operator and its right operand, if one of these operators is next. */
  private join(
    left: Expression,
    operators: readonly Operator[],
    operand: () => Expression,
  ): Expression | undefined {
    const { at } = this.tokens.next;
    const operator = this.tokens.accept(...operators);
    if (!operator) return undefined;
    this.countOperator(at);
    return { kind: 'binary', operator, at, left, right: operand() };
  }

  private countOperator(at: number): void {
    if (++this.operators <= MAX_OPERATORS) return;
    const reason = `this expression has more than the limit of ${grouped(MAX_OPERATORS)} operators; split it up`;
    throw this.tokens.source.error(reason, at);
  }
}

function parseClause(tokens: TokenReader): Clause {
  return { at: tokens.next.at, expression: new ExpressionParser(tokens).expression() };
}

function describeMisuse(name: string, wanted: readonly string[]): string {
  if (isOneOf(QUERIES, name)) return `$${name} only gives a value; use it in an expression`;
  if (isOneOf(EFFECT_NAMES, name)) return `$${name} gives no value; write it as a statement of its own`;
  return unknown('function', name, wanted);
}

/** Reads what every call has after its `$`: the name of one of the wanted functions, a bracket and the side. */
function parseCallHead<Name extends string>(
  tokens: TokenReader,
  wanted: readonly Name[],
): { name: Name; side: CastSide } {
  const { text: name, at } = tokens.expectKind('name', 'the name of a function after "$"');
  if (!isOneOf(wanted, name)) throw tokens.source.error(describeMisuse(name, wanted), at);
  tokens.expect('(', `after $${name}`);
  const { kind, text } = tokens.next;
  if (kind !== 'number' || (text !== '1' && text !== '2'))
    throw tokens.unexpected("a side, 1 (the caster's monster) or 2 (the enemy's)");
  tokens.take();
  return { name, side: text === '1' ? 'own' : 'enemy' };
}

/** Refuses a bracket after a name, which is a call that lacks its `$`. */
function refuseBareCall(tokens: TokenReader, expected: string): void {
  if (tokens.sees('(')) throw tokens.unexpected(expected, 'a call starts with "$", as in $GetHP(1)');
}
