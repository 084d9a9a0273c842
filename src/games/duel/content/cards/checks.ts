import { quote } from '../../../../core/wording.ts';
import type { SourceFile } from '../source-file.ts';
import type { CardNumbers } from './card-numbers.ts';
import type { Card, Code, Instruction } from './card.ts';
import { checkHeader, checkMissingHeaders, readHeaders } from './headers.ts';
import type { Token } from './lexer.ts';
import { Scope } from './scope.ts';
import { EFFECTS, type Block, type CardSyntax, type Clause, type Statement } from './syntax.ts';
import { checkClause, checkExpression } from './type-checks.ts';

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

/** An assignment goes by its variable, an effect by its name, as in `increment_hp`, and the rest by their first word. */
function nameStatement(statement: Statement): string {
  if (statement.kind === 'assign') return statement.name.text;
  return statement.kind === 'effect' ? statement.effect.replace(/(?<=[a-z])(?=[A-Z])/, '_') : statement.kind;
}

/** Headers and declarations leave nothing to run. */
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
