import type { InputError } from '../../../../core/input-error.ts';
import type { NumberRule } from '../../../../core/rule-table.ts';
import { ELEMENTS, type Stat } from '../monsters.ts';
import type { Token } from './lexer.ts';

export const HEADERS = ['description', 'image', 'price', 'position'] as const;
export type Header = (typeof HEADERS)[number];

export const TYPES = ['int', 'float', 'bool', 'string'] as const;
export type DeclaredType = (typeof TYPES)[number];

export const EFFECTS = {
  IncrementHP: { stat: 'hp', sign: 1 },
  DecrementHP: { stat: 'hp', sign: -1 },
  IncrementATK: { stat: 'atk', sign: 1 },
  DecrementATK: { stat: 'atk', sign: -1 },
  IncrementDEF: { stat: 'def', sign: 1 },
  DecrementDEF: { stat: 'def', sign: -1 },
} as const satisfies Record<string, { stat: Stat; sign: number }>;
export type EffectName = keyof typeof EFFECTS;
export const EFFECT_NAMES = Object.keys(EFFECTS) as readonly EffectName[];

export const QUERIES = ['GetHP', 'GetMaxHP', 'GetATK', 'GetDEF', 'GetType'] as const;
export type Query = (typeof QUERIES)[number];

/** Sides 1 and 2 of the language. */
export type CastSide = 'own' | 'enemy';

export const LOGIC = ['&&', '||'] as const;
export const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='] as const;
export const SUMS = ['+', '-'] as const;
export const PRODUCTS = ['*', '/', '//', '%'] as const;
export const PREFIXES = ['+', '-', '!'] as const;
export type Operator = (typeof LOGIC | typeof COMPARISONS | typeof SUMS | typeof PRODUCTS)[number];
export type Prefix = (typeof PREFIXES)[number];

export type Expression =
  | { readonly kind: 'literal'; readonly value: string | boolean }
  | { readonly kind: 'number'; readonly number: Token }
  | { readonly kind: 'name'; readonly name: Token }
  | { readonly kind: 'query'; readonly query: Query; readonly side: CastSide }
  | { readonly kind: 'unary'; readonly operator: Prefix; readonly at: number; readonly operand: Expression }
  | {
      readonly kind: 'binary';
      readonly operator: Operator;
      readonly at: number;
      readonly left: Expression;
      readonly right: Expression;
    };

/** A whole expression, and where it starts. */
export interface Clause {
  readonly at: number;
  readonly expression: Expression;
}

export type Statement =
  | { readonly kind: 'header'; readonly header: Header; readonly at: number; readonly value: number | string }
  | { readonly kind: 'declare'; readonly type: DeclaredType; readonly names: readonly Token[] }
  | { readonly kind: 'assign'; readonly name: Token; readonly value: Clause }
  | { readonly kind: 'effect'; readonly effect: EffectName; readonly side: CastSide; readonly amount: Clause }
  | { readonly kind: 'if'; readonly condition: Clause; readonly body: Block; readonly otherwise: Block }
  | { readonly kind: 'while'; readonly condition: Clause; readonly body: Block };

export type Block = readonly Statement[];

/** A card as it is written. */
export interface CardSyntax {
  readonly at: number;
  readonly name: Token;
  readonly body: Block;
  /** An error of grammar that cut the body short. An error in the statements above it comes first. */
  readonly fault?: InputError;
}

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
  | { readonly op: 'query'; readonly query: Query; readonly side: CastSide }
  | { readonly op: Operator; readonly left: Formula; readonly right: Formula };

export type Instruction =
  | { readonly op: 'assign'; readonly index: number; readonly whole: boolean; readonly value: Formula }
  | {
      readonly op: 'effect';
      readonly side: CastSide;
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
  readonly needs: Readonly<Record<CastSide, boolean>>;
  readonly variables: number;
  readonly code: Code;
  /** A rule for each number in the card's text, with that number as its default. */
  readonly rules: Readonly<Record<string, NumberRule>>;
}
