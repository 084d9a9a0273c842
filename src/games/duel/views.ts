import { magicInfo, monsterInfo, type CardInfo } from './card-info.ts';
import { evaluation } from './evaluation.ts';
import { hatch, type Breed } from './monster.ts';
import type { Phase, State } from './state.ts';
import type { Whereabouts } from './team.ts';

export type VaultEntry = CardInfo & { readonly price: number };
export type TeamEntry = CardInfo & { readonly place: Whereabouts };

/** The whole state as plain data. In every list, an entry's index is its number in moves. */
export interface Details {
  readonly phase: Phase;
  readonly turns: number;
  readonly trades: number;
  readonly coins: number;
  readonly public: readonly VaultEntry[];
  readonly market: readonly VaultEntry[];
  readonly teams: readonly (readonly TeamEntry[])[];
  /** That of the seat to move. */
  readonly offer: readonly (CardInfo & { readonly position: number })[];
  /** One a seat. */
  readonly evaluation: readonly number[];
}

export function detailsOf(state: State): Details {
  const { phase, turns, trades, vault, teams, offer, deck, rules } = state;
  const entry = (breed: Breed): VaultEntry => ({
    ...monsterInfo(hatch(breed, rules.monster_hp), rules),
    price: breed.price,
  });
  return {
    phase,
    turns,
    trades,
    coins: vault.coins,
    public: vault.public.map(entry),
    market: vault.market.map(entry),
    teams: teams.map((team) =>
      team.monsters.map((monster, slot) => ({ ...monsterInfo(monster, rules), place: team.whereIs(slot) })),
    ),
    offer: offer.map((card) => ({ ...magicInfo(deck[card]!), position: deck[card]!.position })),
    evaluation: teams.map((_, seat) => evaluation(state, seat)),
  };
}

/** The details without the enemy's monsters in hand and the enemy's offer. */
export function viewOf(state: State, viewer: number): object {
  const details = detailsOf(state);
  return {
    ...details,
    teams: details.teams.map((team, seat) =>
      team.map((entry) => (seat !== viewer && entry.place === 'hand' ? { place: 'hand' } : entry)),
    ),
    offer: state.seat === viewer ? details.offer : [],
  };
}
