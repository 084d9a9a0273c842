import type { Random } from '../../../core/random.ts';
import type { Narrator } from '../../../turns/contract.ts';
import type { Card } from '../content/cards/card.ts';
import type { Side } from '../content/cards/syntax.ts';
import type { Offer } from './offer.ts';
import type { Setup } from './setup.ts';
import type { Slots } from './slots.ts';
import type { Team } from './team.ts';
import type { Vault } from './vault.ts';

export type Phase = 'shop' | 'pick' | 'battle' | 'over';

/** All that decides whether a card can be cast. First, the slots on the field: the mover's and the other seat's. */
export interface CastConditions extends Readonly<Record<Side, Slots>> {
  /** Whether the mover has any of its `magics_per_player` left. */
  readonly mayCast: boolean;
  readonly withheld: Card | undefined;
}

/** What the measures need to know of a turn. */
export interface TurnRecord {
  readonly seat: number;
  /** Before the action. */
  readonly fields: CastConditions;
  readonly offer: Offer;
  /** An index into the deck. */
  readonly cast: number | undefined;
  readonly fizzled: boolean;
}

export interface State {
  readonly setup: Setup;
  readonly random: Random;
  readonly narrate: Narrator | undefined;
  /** A guess keeps none. */
  readonly history: TurnRecord[] | undefined;
  readonly teams: readonly Team[];
  phase: Phase;
  /** The seat to move, or the last that moved. */
  seat: number;
  vault: Vault;
  trades: number;
  /** How many turns have been played. */
  turns: number;
  /** Empty outside the battle. */
  offer: Offer;
}

export const ownTeam = ({ teams, seat }: State): Team => teams[seat]!;
export const enemyTeam = ({ teams, seat }: State): Team => teams[1 - seat]!;

export const readCastConditions = (state: State): CastConditions => ({
  own: ownTeam(state).field,
  enemy: enemyTeam(state).field,
  mayCast: ownTeam(state).casts < state.setup.rules.magics_per_player,
  withheld: ownTeam(state).withheld,
});

export const offeredCard = ({ setup, offer }: State, index: number): Card => setup.deck[offer[index]!]!;
