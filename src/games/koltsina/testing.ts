import { Random } from '../../core/random.ts';
import { settingsOf, type RuleValues } from '../../core/rule-table.ts';
import { cardNamed, DECK, inOrder } from './cards.ts';
import { Match } from './match.ts';
import { KOLTSINA_RULES } from './rules.ts';
import { setupOf } from './setup.ts';

/** `'7H KS'` as cards, in card order. */
export const cards = (names: string) => inOrder((names.match(/\S+/g) ?? []).map((name) => cardNamed(name)!));

export const rulesWith = (changes: RuleValues = {}) => KOLTSINA_RULES.resolve(settingsOf(changes));

/** Piles of the given sizes and numbers of clubs, each with its named cards. Only those hold `2C`, `10D` or `aside`. */
export function piles(wanted: { size: number; clubs: number; holds?: string }[], aside = '') {
  const reserved = cards(`2C 10D ${aside}`);
  const free = DECK.filter((card) => !reserved.includes(card));
  const firstClub = cardNamed('AC')!;
  const clubs = free.filter((card) => card >= firstClub);
  const others = free.filter((card) => card < firstClub);
  return wanted.map(({ size, clubs: count, holds = '' }) => {
    const pile = cards(holds);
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
export function matchAt({ hands, table = '', piles: held, leader = 0, lastCapturer, rules }: Layout) {
  const setup = setupOf(
    rulesWith(rules),
    hands.map((_, seat) => `Seat ${seat + 1}`),
  );
  const round = {
    number: 1,
    leader,
    stock: [],
    table: cards(table),
    hands: hands.map(cards),
    piles: held ?? setup.sides.map(() => []),
    plays: [],
    lastCapturer,
  };
  return new Match(setup, round, new Random(1));
}

export const movesOf = (match: Match) => match.legalMoves().map((move) => match.print(move));

export function play(match: Match, ...moves: string[]) {
  for (const move of moves) match.apply(match.parse(move));
  return match;
}
