import {
  fraction,
  getDefault,
  whole,
  type NumberRule,
  type RuleValues,
} from '../../../../core/rule-table.ts';
import { nearMiss, quote, unknown } from '../../../../core/wording.ts';
import { printable } from '../../../../reports/printable.ts';
import { ELEMENTS } from '../monsters.ts';
import { MAX_NUMBER, UniqueNames, type SourceFile } from '../source-file.ts';
import { isOneOf, type Token } from './lexer.ts';
import {
  ANY_SLOT,
  COMPARISONS,
  EFFECTS,
  HEADERS,
  KNOWN_STRINGS,
  LOGIC,
  type Block,
  type Card,
  type CardSyntax,
  type Clause,
  type Code,
  type DeclaredType,
  type Expression,
  type Formula,
  type Header,
  type Instruction,
  type CastSide,
  type Statement,
} from './syntax.ts';

/** Checks names, types and headers without running anything, and turns the card into code that needs no check. */
export function checkCard(
  source: SourceFile,
  card: CardSyntax,
  numbers: CardNumbers,
): Omit<Card, 'id' | 'name'> {
  const headers = numbers.headers(readHeaders(card));
  const scope = new Scope(source, headers, numbers);
  const code = checkBlock(card.body, card, scope);
  if (card.fault) throw card.fault;
  const unread = [...scope.variables.values()].filter(({ read }) => !read).map(({ name }) => name);
  checkMissingHeaders(source, card, unread);
  return { ...headers, needs: scope.needs, variables: scope.variables.size, code, rules: numbers.rules };
}

const checkBlock = (block: Block, card: CardSyntax, scope: Scope): Code =>
  block.flatMap((statement) => checkStatement(statement, card, scope) ?? []);

/**
 * Names a statement for the rule keys of its numbers: an assignment by its variable, an effect as in `increment_hp`,
 * and any other by its first word.
 */
function nameStatement(statement: Statement): string {
  if (statement.kind === 'assign') return statement.name.text;
  return statement.kind === 'effect' ? statement.effect.replace(/(?<=[a-z])(?=[A-Z])/, '_') : statement.kind;
}

/** Checks a statement and compiles it. A header or a declaration gives no instruction. */
function checkStatement(statement: Statement, card: CardSyntax, scope: Scope): Instruction | undefined {
  scope.statement = nameStatement(statement);
  switch (statement.kind) {
    case 'header':
      checkHeader(scope.source, card, statement);
      return undefined;
    case 'declare':
      for (const name of statement.names) scope.introduce(name, statement.type);
      return undefined;
    case 'assign':
      return checkAssignment(statement.name, statement.value, scope);
    case 'effect': {
      const { effect, side } = statement;
      scope.needs[side] = true;
      return {
        op: 'effect',
        side,
        ...EFFECTS[effect],
        amount: checkClause(statement.amount, 'number', 'an amount', scope),
      };
    }
    case 'if':
      return {
        op: 'if',
        condition: checkClause(statement.condition, 'bool', 'a condition', scope),
        body: checkBlock(statement.body, card, scope),
        otherwise: checkBlock(statement.otherwise, card, scope),
      };
    case 'while':
      return {
        op: 'while',
        condition: checkClause(statement.condition, 'bool', 'a condition', scope),
        body: checkBlock(statement.body, card, scope),
      };
  }
}

function checkAssignment(name: Token, clause: Clause, scope: Scope): Instruction {
  const known = scope.variables.get(name.text);
  if (known) {
    const value = checkClause(clause, known.type, `a value for ${quote(name.text)}`, scope);
    return { op: 'assign', index: known.index, whole: known.whole, value };
  }
  const { type, formula } = checkExpression(clause.expression, scope);
  return { op: 'assign', index: scope.introduce(name, type).index, whole: false, value: formula };
}

type Unary = Extract<Expression, { kind: 'unary' }>;
type Binary = Extract<Expression, { kind: 'binary' }>;

const ZERO: Formula = { op: 'constant', value: 0 };

function checkExpression(expression: Expression, scope: Scope): TypedFormula {
  switch (expression.kind) {
    case 'literal':
      return scope.constant(expression.value);
    case 'number':
      return scope.constant(scope.numbers.literal(expression.number, scope.statement));
    case 'name':
      return scope.read(expression.name);
    case 'query': {
      const { query, side } = expression;
      scope.needs[side] = true;
      return { type: query === 'GetType' ? 'string' : 'number', formula: { op: 'query', query, side } };
    }
    case 'unary':
      return checkUnary(expression, scope);
    case 'binary':
      return checkBinary(expression, scope);
  }
}

/** `role` names the clause in the error, as in `a condition`. */
function checkClause({ expression, at }: Clause, wanted: ValueType, role: string, scope: Scope): Formula {
  const { type, formula } = checkExpression(expression, scope);
  if (type !== wanted) throw scope.source.error(`${role} must be a ${wanted}, but this is a ${type}`, at);
  return formula;
}

/** `-x` is `0 - x`, `+x` is `0 + x` and `!x` is `False == x`. */
function checkUnary({ operator, at, operand }: Unary, scope: Scope): TypedFormula {
  const { type, formula } = checkExpression(operand, scope);
  const wanted = operator === '!' ? 'bool' : 'number';
  if (type !== wanted) throw scope.source.error(`"${operator}" needs a ${wanted}, but has a ${type}`, at);
  return { type, formula: { op: operator === '!' ? '==' : operator, left: ZERO, right: formula } };
}

function checkBinary(binary: Binary, scope: Scope): TypedFormula {
  const { operator, at } = binary;
  const left = checkExpression(binary.left, scope);
  const right = checkExpression(binary.right, scope);
  const equality = operator === '==' || operator === '!=';
  const logic = isOneOf(LOGIC, operator);
  const wanted = equality ? left.type : logic ? 'bool' : 'number';
  if (left.type !== wanted || right.type !== wanted) {
    const needed = equality ? 'two values of one type' : `two ${wanted}s`;
    throw scope.source.error(`"${operator}" needs ${needed}, but has a ${left.type} and a ${right.type}`, at);
  }
  if (equality) warnOfUnknownElement(binary, scope);
  return {
    type: logic || isOneOf(COMPARISONS, operator) ? 'bool' : 'number',
    formula: { op: operator, left: left.formula, right: right.formula },
  };
}

/** `$GetType(2) == 'fire'` is legal, but never true. */
function warnOfUnknownElement({ left, right, at }: Binary, { source }: Scope): void {
  const [query, literal] = left.kind === 'query' ? [left, right] : [right, left];
  if (query.kind !== 'query' || literal.kind !== 'literal' || typeof literal.value !== 'string') return;
  if (!isOneOf(ELEMENTS, literal.value)) source.warn(unknown('element', literal.value, ELEMENTS), at);
}

export type Headers = Pick<Card, Header>;
type HeaderStatement = Extract<Statement, { kind: 'header' }>;

/** The statement that sets a header. Any other that tries to is an error. */
export const findHeader = ({ body }: CardSyntax, header: Header): HeaderStatement | undefined =>
  body.find(
    (statement): statement is HeaderStatement => statement.kind === 'header' && statement.header === header,
  );

/** Headers are constants, so code may read one above the line that sets it. */
const readHeaders = (card: CardSyntax): Headers => ({
  description: String(findHeader(card, 'description')?.value ?? ''),
  image: String(findHeader(card, 'image')?.value ?? ''),
  price: Number(findHeader(card, 'price')?.value ?? 0),
  position: Number(findHeader(card, 'position')?.value ?? ANY_SLOT),
});

function checkHeader(source: SourceFile, card: CardSyntax, statement: HeaderStatement): void {
  const { header, at, value } = statement;
  if (!card.body.includes(statement))
    throw source.error(`the ${header} cannot be set inside "if" or "while"`, at);
  const first = findHeader(card, header)!;
  if (first !== statement)
    throw source.error(`the ${header} is already set on line ${source.lineAt(first.at)}`, at);
  if (header === 'position' && Number(value) < ANY_SLOT)
    throw source.error(`the position is a slot from 0, or ${ANY_SLOT} to let the caster choose`, at);
}

/**
 * Refuses a missing header, and points out a misspelt one, which parses as an assignment to a variable that nothing
 * reads.
 */
function checkMissingHeaders(source: SourceFile, card: CardSyntax, unread: readonly Token[]): void {
  const headers = readHeaders(card);
  for (const header of HEADERS) {
    const slip = findHeader(card, header) ? undefined : unread.find(({ text }) => nearMiss(text, [header]));
    const hint = slip && `${quote(slip.text)} is a variable that is never read; did you mean "${header}"?`;
    const value = headers[header];
    if (typeof value === 'string' && value.trim() === '') {
      const advice = hint ?? `set one, as in ${header} = '...'`;
      throw source.error(`the card ${quote(card.name.text)} has no ${header}: ${advice}`, card.at);
    }
    if (slip && hint) source.warn(hint, slip.at);
  }
}

export type ValueType = 'number' | 'bool' | 'string';

export interface TypedFormula {
  readonly type: ValueType;
  readonly formula: Formula;
}

export interface Variable {
  readonly name: Token;
  readonly index: number;
  readonly type: ValueType;
  readonly whole: boolean;
  read: boolean;
}

/** All that one card's code has named so far. */
class Scope {
  readonly variables = new Map<string, Variable>();
  readonly needs: Record<CastSide, boolean> = { own: false, enemy: false };
  /** What the keys of the numbers in the present statement are called. */
  statement = '';
  private readonly strings = new Map(KNOWN_STRINGS.map((text, index) => [text, index]));

  constructor(
    readonly source: SourceFile,
    private readonly headers: Headers,
    readonly numbers: CardNumbers,
  ) {}

  introduce(name: Token, declared: DeclaredType | ValueType): Variable {
    const { source, variables } = this;
    if (isOneOf(HEADERS, name.text))
      throw source.error(`"${name.text}" is a header, so no variable can have that name`, name.at);
    const earlier = variables.get(name.text);
    if (earlier)
      throw source.error(
        `${quote(name.text)} is already a variable, since line ${source.lineAt(earlier.name.at)}`,
        name.at,
      );
    const type = declared === 'int' || declared === 'float' ? 'number' : declared;
    const variable: Variable = { name, index: variables.size, type, whole: declared === 'int', read: false };
    variables.set(name.text, variable);
    return variable;
  }

  read({ text, at }: Token): TypedFormula {
    if (text === 'position') return { type: 'number', formula: { op: 'slot' } };
    if (isOneOf(HEADERS, text)) return this.constant(this.headers[text]);
    const variable = this.variables.get(text);
    if (!variable) {
      const known = [...this.variables.keys(), ...HEADERS, 'True', 'False'];
      const near = nearMiss(text, known);
      const advice = near ? `did you mean "${near}"?` : 'declare it or assign to it before it is read';
      throw this.source.error(`unknown variable ${quote(text)}; ${advice}`, at);
    }
    variable.read = true;
    return { type: variable.type, formula: { op: 'variable', index: variable.index } };
  }

  constant(value: number | boolean | string): TypedFormula {
    if (typeof value !== 'string')
      return {
        type: typeof value === 'number' ? 'number' : 'bool',
        formula: { op: 'constant', value: Number(value) },
      };
    if (!this.strings.has(value)) this.strings.set(value, this.strings.size);
    return { type: 'string', formula: { op: 'constant', value: this.strings.get(value)! } };
  }
}

/** How much of a number's statement its description shows on each side. */
const CONTEXT = 40;

/** The statement around a number, with the number in brackets. */
function quoteStatement({ text }: SourceFile, number: Token): string {
  const end = number.at + number.text.length;
  const before = text
    .slice(Math.max(0, number.at - CONTEXT), number.at)
    .split(/[;{}\n]/)
    .at(-1)!;
  const after = text.slice(end, end + CONTEXT).split(/[;{}\n]/, 1)[0]!;
  return printable(`${before}[${number.text}]${after}`.trim());
}

/** Makes a rule of each number in one card's text, and gives its value under the rules in force. */
export class CardNumbers {
  readonly rules: Record<string, NumberRule> = {};
  private readonly names = new UniqueNames();

  constructor(
    private readonly source: SourceFile,
    private readonly card: { readonly id: string; readonly name: string },
    private readonly values: RuleValues,
  ) {}

  headers(written: Headers): Headers {
    const { name } = this.card;
    const slots = { min: ANY_SLOT, max: MAX_NUMBER };
    return {
      ...written,
      price: this.add(
        'price',
        whole(written.price, `The price of ${name}, a label that its code can read`, { max: MAX_NUMBER }),
      ),
      position: this.add(
        'position',
        whole(written.position, `The slot on which ${name} acts; ${ANY_SLOT}: the caster chooses`, slots),
      ),
    };
  }

  /** A number of the code. `statement` names its key. It may be a fraction if it is written as one. */
  literal(number: Token, statement: string): number {
    const description = `In ${this.card.name}: ${quoteStatement(this.source, number)}`;
    const make = number.text.includes('.') ? fraction : whole;
    return this.add(statement, make(Number(number.text), description, { max: MAX_NUMBER }));
  }

  private add(name: string, rule: NumberRule): number {
    const key = `${this.card.id}.${this.names.take(name.toLowerCase())}`;
    this.rules[key] = rule;
    return Number(this.values[key] ?? getDefault(rule));
  }
}
