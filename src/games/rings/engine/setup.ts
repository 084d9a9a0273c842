import type { Host } from '../../../core/game-input.ts';
import { InputError } from '../../../core/input-error.ts';
import { counted } from '../../../core/wording.ts';
import type { TurnConfig } from '../../../turns/contract.ts';
import type { PrintedCard, Statistic } from '../content/card-file.ts';
import { cardsIn, countKey } from '../content/card-rules.ts';
import { deckOf, isFate, type Card, type DynastyCard, type FateCard } from '../content/cards.ts';
import type { Options, Rules } from '../rules.ts';

export interface Seat {
  readonly name: string;
  readonly honour: number;
  /** As the option `decks` names it. */
  readonly deck: string | undefined;
  /** Unshuffled, as is `fateDeck`. */
  readonly dynastyDeck: readonly DynastyCard[];
  readonly fateDeck: readonly FateCard[];
}

export interface Setup {
  readonly rules: Rules;
  readonly seats: readonly Seat[];
  readonly dynastyCards: readonly DynastyCard[];
  readonly fateCards: readonly FateCard[];
  readonly cards: readonly Card[];
}

/** Gathers a card's numbers from the rule table. */
function cardUnder(rules: Rules, { id: name, type }: PrintedCard, index: number): Card {
  const valueOf = (statistic: Statistic): number => rules[`${name}.${statistic}`]!;
  const cost = valueOf('cost');
  if (type === 'holding') return { name, index, cost, type, harvest: valueOf('harvest') };
  const [attack, defence] = [valueOf('attack'), valueOf('defence')];
  if (type === 'personality') return { name, index, cost, type, attack, defence, honour: valueOf('honour') };
  return {
    name,
    index,
    cost,
    type,
    attack,
    defence,
    minHonour: valueOf('min_honour'),
    effectBonus: valueOf('effect_bonus'),
    effectCost: valueOf('effect_cost'),
    durability: type === 'item' ? valueOf('durability') : undefined,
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
  const cards = cardsIn({ options, host }).map((printed, index) => cardUnder(rules, printed, index));
  const dynastyCards = cards.filter((card) => !isFateCard(card));
  const fateCards = cards.filter(isFateCard);
  const seatOf = (name: string, seat: number): Seat => {
    const countOf = (card: Card): number => rules[countKey(card.name, options.decks && seat)]!;
    return {
      name,
      honour: options.honours?.[seat] ?? rules.stronghold_honour,
      deck: options.decks?.[seat],
      dynastyDeck: deckOf(dynastyCards, countOf),
      fateDeck: deckOf(fateCards, countOf),
    };
  };
  return { rules, seats: seats.map(seatOf), dynastyCards, fateCards, cards };
}
