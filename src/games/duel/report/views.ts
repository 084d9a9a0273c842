import type { Card } from '../content/cards/card.ts';
import { createMonster, type Element, type Monster, type MonsterTemplate } from '../content/monsters.ts';
import { evaluation } from '../engine/evaluation.ts';
import type { Phase, State } from '../engine/state.ts';
import type { Zone } from '../engine/team.ts';
import { NO_LIMIT } from '../rules.ts';

/** What a player may ask of any card at no cost. A magic card has only a name and a description. */
export interface CardInfo {
  readonly name: string;
  readonly description: string;
  readonly hp?: number;
  readonly maxHp?: number;
  readonly atk?: number;
  readonly def?: number;
  readonly element?: Element;
}

const viewMagic = ({ name, description }: Card): CardInfo => ({ name, description });

const viewMonster = ({ template, hp, atk, def }: Monster): CardInfo => ({
  name: template.species.name,
  description: template.species.description,
  hp,
  maxHp: template.hp,
  atk,
  def,
  element: template.element,
});

type VaultMonster = CardInfo & { readonly price: number };
type TeamMonster = CardInfo & { readonly place: Zone };

/** The whole state as plain data. In every list, an entry's index is its number in moves. */
export interface DuelDetails {
  readonly phase: Phase;
  readonly turns: number;
  readonly trades: number;
  readonly coins: number;
  readonly public: readonly VaultMonster[];
  readonly market: readonly VaultMonster[];
  readonly teams: readonly (readonly TeamMonster[])[];
  /** That of the seat to move. */
  readonly offer: readonly (CardInfo & { readonly position: number })[];
  /** One a seat. */
  readonly evaluation: readonly number[];
  /** One a seat, where `magics_per_player` sets a limit. */
  readonly castsLeft?: readonly number[];
}

export function details(state: State): DuelDetails {
  const { phase, turns, trades, vault, teams, offer } = state;
  const { deck, rules } = state.setup;
  const entry = (template: MonsterTemplate): VaultMonster => ({
    ...viewMonster(createMonster(template)),
    price: template.price,
  });
  return {
    phase,
    turns,
    trades,
    coins: vault.coins,
    public: vault.public.map(entry),
    market: vault.market.map(entry),
    teams: teams.map((team) =>
      team.monsters.map((monster, slot) => ({ ...viewMonster(monster), place: team.zoneOf(slot) })),
    ),
    offer: offer.map((card) => ({ ...viewMagic(deck[card]!), position: deck[card]!.position })),
    evaluation: teams.map((_, seat) => evaluation(state, seat)),
    ...(rules.magics_per_player < NO_LIMIT && {
      castsLeft: teams.map(({ casts }) => rules.magics_per_player - casts),
    }),
  };
}

/** The details without the enemy's monsters in hand and the enemy's offer. */
export function view(state: State, viewer: number): object {
  const whole = details(state);
  return {
    ...whole,
    teams: whole.teams.map((team, seat) =>
      team.map((entry) => (seat !== viewer && entry.place === 'hand' ? { place: 'hand' } : entry)),
    ),
    offer: state.seat === viewer ? whole.offer : [],
  };
}
