import type { Host } from '../../../core/game-input.ts';
import { InputError } from '../../../core/input-error.ts';
import { counted } from '../../../core/wording.ts';
import type { TurnConfig } from '../../../turns/contract.ts';
import {
  buildDeck,
  countKey,
  isFate,
  loadCards,
  type Card,
  type CardNumber,
  type DynastyCard,
  type FateCard,
  type PrintedCard,
} from '../content/cards.ts';
import type { Options, Rules } from '../rules.ts';

export interface SeatSetup {
  readonly name: string;
  readonly honour: number;
  /** The seat's entry in the option `decks`. */
  readonly deck: string | undefined;
  /** Unshuffled, as is `fateDeck`. */
  readonly dynastyDeck: readonly DynastyCard[];
  readonly fateDeck: readonly FateCard[];
}

export interface Setup {
  readonly rules: Rules;
  readonly seats: readonly SeatSetup[];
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
  for (const option of ['honours', 'decks'] as const) {
    const { length } = options[option] ?? seats;
    if (length === seats.length) continue;
    const reason = `${option} takes one value for each of the ${seats.length} seats, not ${counted(length, 'value')}`;
    throw new InputError(reason, placeOf(option));
  }
  const cards = loadCards({ options, host }).map((printed, index) => buildCard(rules, printed, index));
  const dynastyCards = cards.filter((card) => !isFateCard(card));
  const fateCards = cards.filter(isFateCard);
  const setUpSeat = (name: string, seat: number): SeatSetup => {
    const countCopies = (card: Card): number => rules[countKey(card.name, options.decks && seat)]!;
    return {
      name,
      honour: options.honours?.[seat] ?? rules.stronghold_honour,
      deck: options.decks?.[seat],
      dynastyDeck: buildDeck(dynastyCards, countCopies),
      fateDeck: buildDeck(fateCards, countCopies),
    };
  };
  return { rules, seats: seats.map(setUpSeat), dynastyCards, fateCards, cards };
}
