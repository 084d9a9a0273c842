import type { Host } from '../../../core/game-input.ts';
import { InputError } from '../../../core/input-error.ts';
import { counted } from '../../../core/wording.ts';
import type { Factions, TurnConfig } from '../../../turns/contract.ts';
import { checkFactionNames } from '../../../turns/factions.ts';
import {
  buildDeck,
  countKey,
  isFate,
  listDecks,
  loadCards,
  type Card,
  type CardNumber,
  type DynastyCard,
  type FateCard,
  type PrintedCard,
} from '../content/cards.ts';
import type { Options, Rules } from '../rules.ts';

export interface Decks {
  /** Unshuffled, as is `fateDeck`. */
  readonly dynastyDeck: readonly DynastyCard[];
  readonly fateDeck: readonly FateCard[];
}

export interface SeatSetup extends Decks {
  readonly name: string;
  readonly honour: number;
  /** The seat's entry in the option `decks`. */
  readonly deck: string | undefined;
}

export interface Setup {
  readonly rules: Rules;
  /** With factions, each seat has the first one's decks until it is assigned its own. */
  readonly seats: readonly SeatSetup[];
  readonly factions: ReadonlyMap<string, Decks>;
  readonly dynastyCards: readonly DynastyCard[];
  readonly fateCards: readonly FateCard[];
  readonly cards: readonly Card[];
}

/** Gathers a card's numbers from the rule table. */
function buildCard(rules: Rules, { id: name, type }: PrintedCard, index: number): Card {
  const readValue = (statistic: CardNumber): number => rules[`${name}.${statistic}`]!;
  const cost = readValue('cost');
  if (type === 'holding') return { name, index, cost, type, harvest: readValue('harvest') };
  const [attack, defence] = [readValue('attack'), readValue('defence')];
  if (type === 'personality')
    return { name, index, cost, type, attack, defence, honour: readValue('honour') };
  return {
    name,
    index,
    cost,
    type,
    attack,
    defence,
    minHonour: readValue('min_honour'),
    effectBonus: readValue('effect_bonus'),
    effectCost: readValue('effect_cost'),
    durability: type === 'item' ? readValue('durability') : undefined,
  };
}

const isFateCard = (card: Card): card is FateCard => isFate(card.type);

export function setUp({ rules, options, seats, placeOf }: TurnConfig<Rules, Options>, host: Host): Setup {
  if (options.factions) {
    if (options.decks)
      throw new InputError('factions deals the decks to the seats, so leave out decks', placeOf('decks'));
    checkFactionNames(Object.keys(options.factions), placeOf('factions'));
  }
  for (const option of ['honours', 'decks'] as const) {
    const { length } = options[option] ?? seats;
    if (length === seats.length) continue;
    const reason = `${option} takes one value for each of the ${seats.length} seats, not ${counted(length, 'value')}`;
    throw new InputError(reason, placeOf(option));
  }
  const cards = loadCards({ options, host }).map((printed, index) => buildCard(rules, printed, index));
  const dynastyCards = cards.filter((card) => !isFateCard(card));
  const fateCards = cards.filter(isFateCard);
  const buildDecks = (owner: string | undefined): Decks => {
    const countCopies = (card: Card): number => rules[countKey(card.name, owner)]!;
    return { dynastyDeck: buildDeck(dynastyCards, countCopies), fateDeck: buildDeck(fateCards, countCopies) };
  };
  const owners = listDecks(options).map(([owner]) => owner);
  const setUpSeat = (name: string, seat: number): SeatSetup => ({
    name,
    honour: options.honours?.[seat] ?? rules.stronghold_honour,
    deck: options.decks?.[seat],
    ...buildDecks(owners[options.factions ? 0 : seat]),
  });
  const factions = new Map(options.factions && owners.map((name) => [name, buildDecks(name)]));
  return { rules, seats: seats.map(setUpSeat), factions, dynastyCards, fateCards, cards };
}

export const factions: Factions<Setup> = {
  listNames: (setup) => [...setup.factions.keys()],
  assign: (setup, names) => ({
    ...setup,
    seats: setup.seats.map((seat, at) => ({ ...seat, ...setup.factions.get(names[at]!)! })),
  }),
};
