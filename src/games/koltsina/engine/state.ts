import { InputError } from '../../../core/input-error.ts';
import { sumBy } from '../../../core/lists.ts';
import type { Random } from '../../../core/random.ts';
import type { Narrator, TurnConfig } from '../../../turns/contract.ts';
import { draw, formatCard, isClub, sortCards, TEN_OF_DIAMONDS, TWO_OF_CLUBS, type Card } from '../content.ts';
import { describeUnevenDeal, type Options, type Rules } from '../rules.ts';

export interface Setup {
  readonly rules: Rules;
  readonly seats: readonly string[];
  /** A side is a seat, or a team of two. */
  readonly sides: readonly string[];
}

export function setUp(config: TurnConfig<Rules, Options>): Setup {
  const { rules, seats } = config;
  const uneven = describeUnevenDeal(rules, [seats.length]);
  if (uneven !== undefined) throw new InputError(uneven, config.placeOf('seats'));
  return {
    rules,
    seats,
    sides: rules.teams ? [0, 1].map((side) => `${seats[side]!} & ${seats[side + 2]!}`) : seats,
  };
}

export const sides = (setup: Setup): number => setup.sides.length;

export const findSide = (setup: Setup, seat: number): number => seat % sides(setup);

export const CATEGORIES = ['cards', 'clubs', '2C', '10D'] as const;
export type Points = Readonly<Record<(typeof CATEGORIES)[number], number>>;

/** One side's score in one round. */
export interface PileScore {
  readonly cards: number;
  readonly clubs: number;
  readonly points: Points;
}

export const sumPoints = (points: Points): number =>
  points.cards + points.clubs + points['2C'] + points['10D'];

/** The side with strictly the most, unless there is a tie. */
export function findSoleLeader(counts: readonly number[]): number | undefined {
  const most = Math.max(...counts);
  const side = counts.indexOf(most);
  return side === counts.lastIndexOf(most) ? side : undefined;
}

export function scorePiles(piles: readonly (readonly Card[])[], rules: Rules): PileScore[] {
  const clubs = piles.map((pile) => pile.filter(isClub).length);
  const mostClubs = findSoleLeader(clubs);
  const mostCards = findSoleLeader(piles.map((pile) => pile.length));
  return piles.map((pile, side) => {
    const isLarge = piles.length === 2 ? pile.length > rules.cards_threshold : side === mostCards;
    const points = {
      cards: isLarge ? rules.points_cards : 0,
      clubs: side === mostClubs ? rules.points_clubs : 0,
      '2C': pile.includes(TWO_OF_CLUBS) ? rules.points_2C : 0,
      '10D': pile.includes(TEN_OF_DIAMONDS) ? rules.points_10D : 0,
    };
    return { cards: pile.length, clubs: clubs[side]!, points };
  });
}

/** One score a side. */
export type RoundScores = readonly PileScore[];

/** A side's points by category, added up over rounds. */
export function sumRounds(rounds: readonly RoundScores[], side: number): Points {
  const sum = (category: keyof Points): number => sumBy(rounds, (scores) => scores[side]!.points[category]);
  return { cards: sum('cards'), clubs: sum('clubs'), '2C': sum('2C'), '10D': sum('10D') };
}

/** A card from the hand, with the cards that it takes from the table. */
export interface CardPlay {
  readonly card: Card;
  /** In card order. A trail takes nothing. */
  readonly taken: readonly Card[];
}

/** Where the cards of one round lie. The table and the hands are kept in card order. */
export interface Round {
  /** From 1. */
  readonly number: number;
  readonly leader: number;
  /** The top card is last. */
  readonly stock: Card[];
  readonly table: Card[];
  readonly hands: readonly Card[][];
  /** One for each side. */
  readonly piles: readonly Card[][];
  readonly plays: CardPlay[];
  /** The seat that captured last. */
  lastCapturer: number | undefined;
}

export interface State {
  readonly setup: Setup;
  readonly random: Random;
  readonly narrate: Narrator | undefined;
  /** The round in play, or the last one once the game is over. */
  round: Round;
  /** The finished rounds. Replaced and never changed, like `totals`, so that guesses can share it. */
  scored: readonly RoundScores[];
  /** One for each side. */
  totals: readonly number[];
  over: boolean;
}

export const seatToPlay = ({ leader, plays, hands }: Round): number => (leader + plays.length) % hands.length;

export const handToPlay = (round: Round): Card[] => round.hands[seatToPlay(round)]!;

/** A copy in which the stock and the other hands are dealt again from the cards that `seat` has not seen. */
function guessRound(round: Round, seat: number, random: Random): Round {
  const unseen = round.stock.concat(...round.hands.filter((_, other) => other !== seat));
  const stock = random.shuffle(sortCards(unseen));
  const hands = round.hands.map((hand, other) => {
    if (other === seat) return [...hand];
    const guessed: Card[] = [];
    draw(stock, hand.length, guessed);
    return guessed;
  });
  const piles = round.piles.map((pile) => [...pile]);
  return { ...round, stock, table: [...round.table], hands, piles, plays: [...round.plays] };
}

export const guess = (state: State, seat: number, random: Random): State => ({
  ...state,
  random,
  narrate: undefined,
  round: guessRound(state.round, seat, random),
});

export const cards = ({ round: { stock, table, hands, piles } }: State): string[] =>
  [stock, table, ...hands, ...piles].flat().map(formatCard);
