import type { Host } from '../../../core/game-input.ts';
import type { Random } from '../../../core/random.ts';
import type { Narrator, Outcome, TurnConfig } from '../../../turns/contract.ts';
import type { Card, CastSide } from '../content/cards/syntax.ts';
import { loadContent } from '../content/load.ts';
import {
  copyMonster,
  createMonster,
  ELEMENTS,
  type Monster,
  type MonsterTemplate,
  type Species,
} from '../content/monsters.ts';
import type { Options, Rules } from '../rules.ts';

export interface Setup {
  readonly rules: Rules;
  readonly monsters: readonly Species[];
  readonly deck: readonly Card[];
}

export const setUp = ({ rules, options }: TurnConfig<Rules, Options>, host: Host): Setup => ({
  rules,
  ...loadContent(rules, options, host),
});

/** A set of slots, as the bits of an integer: slot 0 is the lowest bit. */
export type Slots = number;

export const NO_SLOTS: Slots = 0;

const toSlots = (slot: number): Slots => 1 << slot;

export const holds = (slots: Slots, slot: number): boolean => (slots & toSlots(slot)) !== 0;

export const lowestSlot = (slots: Slots): number => 31 - Math.clz32(slots & -slots);

/** In rising order. */
export function listSlots(slots: Slots): number[] {
  const list: number[] = [];
  for (let rest = slots; rest !== NO_SLOTS; rest &= rest - 1) list.push(lowestSlot(rest));
  return list;
}

export type Zone = 'hand' | 'field' | 'dead';

/** One seat's monsters, by slot. A monster that is neither in hand nor on the field is dead. */
export class Team {
  constructor(
    readonly monsters: Monster[] = [],
    public hand: Slots = NO_SLOTS,
    public field: Slots = NO_SLOTS,
    /** The magic cards that its seat has cast, whether or not they fizzled. */
    public casts = 0,
    /** The card that its seat goes without, while that card's strength is measured. */
    public withheld?: Card,
  ) {}

  get beaten(): boolean {
    return (this.hand | this.field) === NO_SLOTS;
  }

  findZone(slot: number): Zone {
    if (holds(this.hand, slot)) return 'hand';
    return holds(this.field, slot) ? 'field' : 'dead';
  }

  add(monster: Monster): void {
    this.hand |= toSlots(this.monsters.length);
    this.monsters.push(monster);
  }

  summon(slot: number): void {
    this.hand &= ~toSlots(slot);
    this.field |= toSlots(slot);
  }

  /** Takes the slot's monster off the field if it has just died, and tells whether it has. */
  removeIfDead(slot: number): boolean {
    if (this.monsters[slot]!.hp > 0 || !holds(this.field, slot)) return false;
    this.field &= ~toSlots(slot);
    return true;
  }
}

/** The coins and the monsters to pick from. A trade makes a new vault, so that copies of a game can share one. */
export interface Vault {
  readonly coins: number;
  /** What both seats pick from. */
  readonly public: readonly MonsterTemplate[];
  readonly market: readonly MonsterTemplate[];
}

/** Recorded seeds depend on the order of these draws. A fixed stat is drawn too, so that it changes no other roll. */
function rollTemplate(species: Species, rules: Rules, random: Random): MonsterTemplate {
  const price = random.between(rules.price_min, rules.price_max);
  const atk = random.between(rules.attack_min, rules.attack_max);
  const def = random.between(rules.defense_min, rules.defense_max);
  const element = random.pick(ELEMENTS);
  const { fixed } = species;
  return {
    species,
    hp: fixed.hp ?? rules.monster_hp,
    price: fixed.price ?? price,
    atk: fixed.atk ?? atk,
    def: fixed.def ?? def,
    element: fixed.element ?? element,
  };
}

export function openVault(monsters: readonly Species[], rules: Rules, random: Random): Vault {
  const templates = monsters.map((species) => rollTemplate(species, rules, random));
  return {
    coins: rules.start_coins,
    public: templates.slice(0, rules.public_monsters),
    market: templates.slice(rules.public_monsters),
  };
}

export function buy(vault: Vault, index: number): Vault {
  const template = vault.market[index]!;
  return {
    coins: vault.coins - template.price,
    public: [...vault.public, template],
    market: vault.market.toSpliced(index, 1),
  };
}

export function sell(vault: Vault, index: number, rules: Rules): Vault {
  const template = vault.public[index]!;
  return {
    coins: vault.coins + Math.floor((template.price * rules.sell_percent) / 100),
    public: vault.public.toSpliced(index, 1),
    market: [...vault.market, template],
  };
}

/** Different cards, as rising indices into the deck. */
export type Offer = readonly number[];

export const offerSize = (deck: readonly Card[], rules: Rules): number =>
  Math.min(rules.magics_offered, deck.length);

/** Each draw is a rank among the cards not yet drawn. Stepping over the drawn cards avoids a copy of the deck. */
export function drawOffer(deck: readonly Card[], rules: Rules, random: Random): Offer {
  const offer = new Array<number>(offerSize(deck, rules));
  for (let drawn = 0; drawn < offer.length; drawn++) {
    const rank = random.below(deck.length - drawn);
    let at = drawn;
    for (; at > 0 && offer[at - 1]! >= rank + at; at--) offer[at] = offer[at - 1]!;
    offer[at] = rank + at;
  }
  return offer;
}

export type Phase = 'shop' | 'pick' | 'battle' | 'over';

/** All that decides whether a card can be cast. First, the slots on the field: the mover's and the other seat's. */
export interface CastConditions extends Readonly<Record<CastSide, Slots>> {
  /** Whether the mover has any of its `magics_per_player` left. */
  readonly mayCast: boolean;
  readonly withheld: Card | undefined;
}

/** What the measures need to know of a turn. */
export interface TurnRecord {
  readonly seat: number;
  /** The conditions before the turn's action. */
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
  /** The turns played. A guess keeps no history. */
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

export const ENDS = ['knockout', 'double_knockout', 'turn_cap'] as const;
export const CAPS = ['turn_cap'];

export function outcome({ setup, teams, turns }: State): Outcome | undefined {
  // Before the first turn, a team without monsters has yet to pick them.
  if (turns === 0) return undefined;
  const firstBeaten = teams[0]!.beaten;
  const secondBeaten = teams[1]!.beaten;
  if (firstBeaten && secondBeaten) return { end: 'double_knockout', results: ['draw', 'draw'] };
  if (firstBeaten) return { end: 'knockout', results: ['loss', 'win'] };
  if (secondBeaten) return { end: 'knockout', results: ['win', 'loss'] };
  return turns === setup.rules.turn_cap ? { end: 'turn_cap', results: ['draw', 'draw'] } : undefined;
}

/** A copy in which the enemy's monsters in hand and the enemy's offer are drawn afresh. */
export function guess(state: State, viewer: number, random: Random): State {
  const { rules, deck } = state.setup;
  const teams = state.teams.map(({ monsters, hand, field, casts, withheld }, seat) => {
    const copies = monsters.map((monster, slot) =>
      seat !== viewer && holds(hand, slot)
        ? createMonster(random.pick(state.vault.public))
        : copyMonster(monster),
    );
    return new Team(copies, hand, field, casts, withheld);
  });
  const offer =
    state.phase === 'battle' && state.seat !== viewer ? drawOffer(deck, rules, random) : state.offer;
  return {
    setup: state.setup,
    random,
    narrate: undefined,
    history: undefined,
    teams,
    phase: state.phase,
    seat: state.seat,
    vault: state.vault,
    trades: state.trades,
    turns: state.turns,
    offer,
  };
}

/** The vault's monsters. Teams hold copies of them, and the magic deck is never used up. */
export const cards = ({ vault }: State): string[] =>
  [...vault.public, ...vault.market].map(({ species }) => species.name);
