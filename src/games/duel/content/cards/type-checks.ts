import { unknown } from '../../../../core/wording.ts';
import { ELEMENTS } from '../monsters.ts';
import type { Formula } from './card.ts';
import type { Scope, ValueType, TypedFormula } from './scope.ts';
import { COMPARISONS, isOneOf, LOGIC, type Clause, type Expression } from './syntax.ts';

type Unary = Extract<Expression, { kind: 'unary' }>;
type Binary = Extract<Expression, { kind: 'binary' }>;

const ZERO: Formula = { op: 'constant', value: 0 };

export function checkExpression(expression: Expression, scope: Scope): TypedFormula {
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
export function checkClause(
  { expression, at }: Clause,
  wanted: ValueType,
  role: string,
  scope: Scope,
): Formula {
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
