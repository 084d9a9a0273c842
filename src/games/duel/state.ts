import type { Random } from '../../core/random.ts';
import type { Narrator } from '../../turns/contract.ts';
import type { Card } from './cards/card.ts';
import { hatch, type Species } from './monster.ts';
import { drawOffer, type Offer } from './offer.ts';
import type { DuelRules } from './rules.ts';
import { holds, type Slots } from './slots.ts';
import { Team } from './team.ts';
import { openVault, type Vault } from './vault.ts';

/** All that the games of one table share. */
export interface Content {
  readonly rules: DuelRules;
  readonly monsters: readonly Species[];
  readonly deck: readonly Card[];
}

export type Phase = 'shop' | 'pick' | 'battle' | 'over';

/** What the balance report needs to know of a turn. The fields are as they were before the action. */
export interface TurnRecord {
  readonly seat: number;
  readonly ownField: Slots;
  readonly enemyField: Slots;
  readonly offer: Offer;
  /** An index into the deck. */
  readonly cast: number | undefined;
  readonly fizzled: boolean;
}

export interface State extends Content {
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

export const offeredCard = ({ deck, offer }: State, index: number): Card => deck[offer[index]!]!;

export function startState({ rules, monsters, deck }: Content, random: Random, narrate?: Narrator): State {
  return {
    rules,
    monsters,
    deck,
    random,
    narrate,
    history: [],
    teams: [new Team(), new Team()],
    phase: rules.shop_cap > 0 ? 'shop' : 'pick',
    seat: 0,
    vault: openVault(monsters, rules, random),
    trades: 0,
    turns: 0,
    offer: [],
  };
}

/** A copy in which the enemy's monsters in hand and the enemy's offer are drawn afresh. */
export function guessState(state: State, viewer: number, random: Random): State {
  const { rules, deck, vault } = state;
  const teams = state.teams.map(({ monsters, hand, field }, seat) => {
    const copies = monsters.map((monster, slot) =>
      seat !== viewer && holds(hand, slot)
        ? hatch(random.pick(vault.public), rules.monster_hp)
        : { ...monster },
    );
    return new Team(copies, hand, field);
  });
  const offer =
    state.phase === 'battle' && state.seat !== viewer ? drawOffer(deck, rules, random) : state.offer;
  return { ...state, random, narrate: undefined, history: undefined, teams, offer };
}
