import { unknown } from '../../../../core/wording.ts';
import { EFFECT_NAMES, isOneOf, QUERIES, type Side } from './syntax.ts';
import type { TokenReader } from './token-reader.ts';

function describeMisuse(name: string, wanted: readonly string[]): string {
  if (isOneOf(QUERIES, name)) return `$${name} only gives a value; use it in an expression`;
  if (isOneOf(EFFECT_NAMES, name)) return `$${name} gives no value; write it as a statement of its own`;
  return unknown('function', name, wanted);
}

/** Reads what every call has after its `$`: the name of one of the wanted functions, a bracket and the side. */
export function parseCallHead<Name extends string>(
  tokens: TokenReader,
  wanted: readonly Name[],
): { name: Name; side: Side } {
  const { text: name, at } = tokens.expectKind('name', 'the name of a function after "$"');
  if (!isOneOf(wanted, name)) throw tokens.source.error(describeMisuse(name, wanted), at);
  tokens.expect('(', `after $${name}`);
  const { kind, text } = tokens.next;
  if (kind !== 'number' || (text !== '1' && text !== '2'))
    throw tokens.unexpected("a side, 1 (the caster's monster) or 2 (the enemy's)");
  tokens.take();
  return { name, side: text === '1' ? 'own' : 'enemy' };
}

/** Call it after a name: no bracket may follow one. */
export function refuseBareCall(tokens: TokenReader, expected: string): void {
  if (tokens.sees('(')) throw tokens.unexpected(expected, 'a call starts with "$", as in $GetHP(1)');
}
