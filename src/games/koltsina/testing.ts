import { Random } from '../../core/random.ts';
import { toSettings, type RuleValues } from '../../core/rule-table.ts';
import { seatName } from '../../turns/match.ts';
import { DECK, findCard, sortCards } from './content.ts';
import { legalMoves } from './engine/moves.ts';
import { apply, start } from './engine/play.ts';
import { setUp, type State } from './engine/state.ts';
import { parse, print } from './notation.ts';
import { RULES } from './rules.ts';

/** `'7H KS'` as cards, in card order. */
export const cardsNamed = (names: string) =>
  sortCards((names.match(/\S+/g) ?? []).map((name) => findCard(name)!));

export const rulesWith = (changes: RuleValues = {}) => RULES.resolve(toSettings(changes));

export const setupWith = (rules?: RuleValues, seats = 2) =>
  setUp({
    rules: rulesWith(rules),
    options: {},
    seats: Array.from({ length: seats }, (_, seat) => seatName(seat)),
    placeOf: () => undefined,
  });

/** Piles of the given sizes and numbers of clubs, each with its named cards. Only those hold `2C`, `10D` or `aside`. */
export function piles(wanted: { size: number; clubs: number; holds?: string }[], aside = '') {
  const reserved = cardsNamed(`2C 10D ${aside}`);
  const free = DECK.filter((card) => !reserved.includes(card));
  const firstClub = findCard('AC')!;
  const clubs = free.filter((card) => card >= firstClub);
  const others = free.filter((card) => card < firstClub);
  return wanted.map(({ size, clubs: count, holds = '' }) => {
    const pile = cardsNamed(holds);
    pile.push(...clubs.splice(0, count - pile.filter((card) => card >= firstClub).length));
    return [...pile, ...others.splice(0, size - pile.length)];
  });
}

interface Layout {
  readonly hands: string[];
  readonly table?: string;
  readonly piles?: number[][];
  readonly leader?: number;
  readonly lastCapturer?: number;
  readonly rules?: RuleValues;
}

/** A first round in its last deal. */
export function stateAt({ hands, table = '', piles: held, leader = 0, lastCapturer, rules }: Layout): State {
  const state = start(setupWith(rules, hands.length), new Random(1));
  const round = {
    ...state.round,
    leader,
    stock: [],
    table: cardsNamed(table),
    hands: hands.map(cardsNamed),
    piles: held ?? state.round.piles,
    lastCapturer,
  };
  return { ...state, round };
}

export const listMoves = (state: State) => legalMoves(state).map((move) => print(state, move));

export function play(state: State, ...moves: string[]) {
  for (const move of moves) apply(state, parse(state, move));
  return state;
}
