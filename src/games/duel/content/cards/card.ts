import type { NumberRule } from '../../../../core/rule-table.ts';
import { ELEMENTS, type Stat } from '../monsters.ts';
import type { Operator, Query, Side } from './syntax.ts';

/** The `position` of a card whose caster chooses the slot. */
export const ANY_SLOT = -1;

/**
 * In checked code every value is a number. A bool is 0 or 1. A string can only be compared, so it is its index
 * among the card's strings, which start with these.
 */
export const KNOWN_STRINGS: readonly string[] = ['', ...ELEMENTS];

export type Formula =
  | { readonly op: 'constant'; readonly value: number }
  | { readonly op: 'variable'; readonly index: number }
  | { readonly op: 'slot' }
  | { readonly op: 'query'; readonly query: Query; readonly side: Side }
  | { readonly op: Operator; readonly left: Formula; readonly right: Formula };

export type Instruction =
  | { readonly op: 'assign'; readonly index: number; readonly whole: boolean; readonly value: Formula }
  | {
      readonly op: 'effect';
      readonly side: Side;
      readonly stat: Stat;
      readonly sign: number;
      readonly amount: Formula;
    }
  | { readonly op: 'if'; readonly condition: Formula; readonly body: Code; readonly otherwise: Code }
  | { readonly op: 'while'; readonly condition: Formula; readonly body: Code };

export type Code = readonly Instruction[];

/** A magic card that has passed every check. */
export interface Card {
  /** What its rule keys start with. */
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly image: string;
  readonly price: number;
  readonly position: number;
  /** Whether any call in its text names the side. */
  readonly needs: Readonly<Record<Side, boolean>>;
  readonly variables: number;
  readonly code: Code;
  /** One for each number in its text, which is that rule's default. */
  readonly rules: Readonly<Record<string, NumberRule>>;
}
