import type { Random } from '../../../core/random.ts';
import type { Narrator } from '../../../turns/contract.ts';
import type { FateCard } from '../content/cards.ts';
import type { Bill } from './payment.ts';
import type { Player } from './player.ts';
import type { Setup } from './setup.ts';

/** The starting phase is not among these, since it asks nothing of anyone. */
export type Phase = 'equip' | 'battle' | 'economy' | 'final';

export const BATTLE_OUTCOMES = ['conquest', 'costly_win', 'tie', 'repulse'] as const;
export type BattleOutcome = (typeof BATTLE_OUTCOMES)[number];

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

export interface State {
  readonly setup: Setup;
  readonly random: Random;
  readonly narrate: Narrator | undefined;
  /** By seat. */
  readonly players: readonly Player[];
  /** The seats that are not eliminated, in turn order. */
  order: readonly number[];
  round: number;
  phase: Phase;
  /** An index into `order`. */
  turnIndex: number;
  /** An action of several steps that the mover has begun. */
  pending: Payment | Muster | Losses | undefined;
  over: boolean;
  readonly battles: Record<BattleOutcome, number>;
}

export const findMover = ({ players, order, turnIndex }: State): Player => players[order[turnIndex]!]!;
