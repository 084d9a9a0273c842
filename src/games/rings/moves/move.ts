import type { FateCard } from '../rules/rulebook.ts';

export interface Equip {
  readonly verb: 'equip';
  readonly bearer: string;
  readonly card: FateCard;
  readonly upgraded: boolean;
  /** Taps one holding for a card that needs none, as the rules allow. */
  readonly overpaid: boolean;
}

export interface Buy {
  readonly verb: 'buy';
  readonly province: number;
  readonly overpaid: boolean;
}

export interface Attack {
  readonly verb: 'attack';
  readonly seat: number;
  readonly province: number;
}

export type Purchase = Equip | Buy;

/** One step of a turn. It names cards in play by id, so that it holds in any guess at the game. */
export type Move =
  | Purchase
  | Attack
  | { readonly verb: 'tap' | 'send' | 'lose'; readonly id: string }
  | { readonly verb: 'discard'; readonly card: FateCard }
  | { readonly verb: 'fight' | 'pass' };

export type Verb = Move['verb'];

export const PASS: Move = { verb: 'pass' };
export const FIGHT: Move = { verb: 'fight' };
/** Stands in a `send` for every untapped personality. */
export const ALL = 'all';

export const seatId = (seat: number): string => `seat${seat + 1}`;
export const provinceId = (number: number): string => `province${number}`;

export function printMove(move: Move): string {
  switch (move.verb) {
    case 'equip':
      return `equip ${move.bearer} ${move.card.name}${move.upgraded ? ' upgraded' : ''}${move.overpaid ? ' overpaid' : ''}`;
    case 'buy':
      return `buy ${provinceId(move.province)}${move.overpaid ? ' overpaid' : ''}`;
    case 'attack':
      return `attack ${seatId(move.seat)} ${provinceId(move.province)}`;
    case 'tap':
    case 'send':
    case 'lose':
      return `${move.verb} ${move.id}`;
    case 'discard':
      return `discard ${move.card.name}`;
    case 'fight':
    case 'pass':
      return move.verb;
  }
}
