import type { Random } from '../../../core/random.ts';
import type { Attack, Purchase } from '../moves/move.ts';
import type { Story } from '../output/story.ts';
import type { Rulebook } from '../rules/rulebook.ts';
import type { Bill } from './payment.ts';
import type { Player } from './player.ts';

/** The starting phase is not among these, since it asks nothing of anyone. */
export type Phase = 'equip' | 'battle' | 'economy' | 'final';

export const BATTLE_OUTCOMES = ['conquest', 'costly_win', 'tie', 'repulse'] as const;
export type BattleOutcome = (typeof BATTLE_OUTCOMES)[number];

export interface Payment {
  readonly step: 'payment';
  readonly purchase: Purchase;
  readonly bill: Bill;
  readonly taps: readonly string[];
}

export interface Muster {
  readonly step: 'muster';
  readonly target: Attack;
}

export interface Losses {
  readonly step: 'losses';
  readonly due: number;
}

/** The whole state of a game. */
export interface Board {
  readonly book: Rulebook;
  readonly random: Random;
  readonly story: Story | undefined;
  /** By seat. */
  readonly players: readonly Player[];
  /** The seats that are not eliminated, in turn order. */
  order: readonly number[];
  round: number;
  phase: Phase;
  /** An index into `order`. */
  turn: number;
  /** An action of several steps that the mover has begun. */
  pending: Payment | Muster | Losses | undefined;
  over: boolean;
  readonly battles: Record<BattleOutcome, number>;
}

export const moverOf = ({ players, order, turn }: Board): Player => players[order[turn]!]!;
