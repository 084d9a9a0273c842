import { grouped } from '../../../../core/wording.ts';
import { MAX_OPERATORS } from '../limits.ts';
import { parseCallHead, refuseBareCall } from './call-parser.ts';
import { COMPARISONS, LOGIC, PREFIXES, PRODUCTS, QUERIES, SUMS } from './syntax.ts';
import type { Clause, Expression, Operator } from './syntax.ts';
import type { TokenReader } from './token-reader.ts';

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

export function parseClause(tokens: TokenReader): Clause {
  return { at: tokens.next.at, expression: new ExpressionParser(tokens).expression() };
}
