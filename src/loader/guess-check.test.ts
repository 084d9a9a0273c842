import { describe, expect, it } from 'vitest';
import { Random } from '../core/random.ts';
import { balance, play, type GameModule } from '../index.ts';
import { loadOwnGame } from './own-game.ts';

type Draw = () => number;

const roll = (random: Draw, sides: number) => Math.floor(random() * sides);

function shuffle(cards: number[], random: Draw) {
  for (let last = cards.length - 1; last > 0; last--) {
    const other = roll(random, last + 1);
    [cards[last], cards[other]] = [cards[other]!, cards[last]!];
  }
  return cards;
}

const tryOut = (game: object) => () => loadOwnGame(game, 'game.mjs').tryOut();

interface Lock {
  waited: number;
  secret: number;
  call?: number;
}

/** After some waiting a secret number is drawn, and seat 1 wins by calling it. */
const lock = (
  more: Partial<GameModule<Lock, Record<string, number>, object>>,
  { wait = 0, sides = 2 } = {},
) =>
  ({
    name: 'lock',
    seats: 2,
    start: ({ random }) => ({ waited: 0, secret: wait === 0 ? roll(random, sides) : 0 }),
    turn: ({ call }) => (call === undefined ? 1 : undefined),
    moves: ({ waited }) => (waited < wait ? ['wait'] : [...Array(sides).keys()].map(String)),
    apply(state, move, { random }) {
      if (move !== 'wait') state.call = Number(move);
      else if (++state.waited === wait) state.secret = roll(random, sides);
    },
    winners: ({ call, secret }) => [call === secret ? 1 : 2],
    view: ({ waited }) => ({ waited }),
    guess: () => undefined,
    ...more,
  }) satisfies GameModule<Lock, Record<string, number>, object>;

interface Table {
  hands: number[][];
  deck: number[];
  played: number[];
  /** How often a seat played its highest card, which nobody is shown. */
  bold: number;
}

/** The seats play a card and draw one, by turns. The higher sum of the cards left in hand wins. */
const cards = (guess: (hand: number[], deck: number[], random: Draw) => void) =>
  ({
    name: 'cards',
    seats: 2,
    start({ random }) {
      const deck = shuffle([...Array(16).keys()], random);
      return { hands: [deck.splice(0, 3), deck.splice(0, 3)], deck, played: [], bold: 0 };
    },
    turn: ({ played }) => (played.length < 6 ? (played.length % 2) + 1 : undefined),
    moves: ({ hands, played }) => hands[played.length % 2]!.map(String),
    apply(state, move) {
      const hand = state.hands[state.played.length % 2]!;
      if (Number(move) === Math.max(...hand)) state.bold++;
      state.played.push(...hand.splice(hand.indexOf(Number(move)), 1, state.deck.pop()!));
    },
    winners: ({ hands: [one, other] }) => [
      one!.reduce((a, b) => a + b) > other!.reduce((a, b) => a + b) ? 1 : 2,
    ],
    view: ({ hands, played }, seat) => ({ hand: hands[seat - 1], played }),
    guess: ({ hands, deck }, seat, { random }) => guess(hands[2 - seat]!, deck, random),
  }) satisfies GameModule<Table, object, object>;

/** Deals the other hand and the deck afresh, but for the last `kept` cards of the deck. */
const redeal = (kept: number) => (hand: number[], deck: number[], random: Draw) => {
  const pool = shuffle([...hand.splice(0), ...deck.splice(0, deck.length - kept)], random);
  hand.push(...pool.splice(0, 3));
  deck.unshift(...pool);
};

const HANDS = ['rock', 'paper', 'scissors'];

const rockPaperScissors = (guess: (shown: number[], random: Draw) => void) =>
  ({
    name: 'hands',
    seats: 2,
    start: () => ({ shown: [] }),
    turn: ({ shown }) => (shown.length < 2 ? shown.length + 1 : undefined),
    moves: () => HANDS,
    apply: ({ shown }, move) => void shown.push(HANDS.indexOf(move)),
    winners: ({ shown }) => [1, 2].filter((seat) => shown[seat - 1] === (shown[2 - seat]! + 1) % 3),
    view: () => ({}),
    guess: ({ shown }, _, { random }) => guess(shown, random),
  }) satisfies GameModule<{ shown: number[] }, object, object>;

describe('a guess is refused', () => {
  it.each([
    ['if it does nothing', lock({}), 'state.secret, which seat 1'],
    [
      'if it returns only a part',
      lock({ guess: (_, __, { random }) => ({ secret: roll(random, 2) }) }),
      'state.secret',
    ],
    [
      'if it only turns the secret over',
      lock({ guess: (state) => void (state.secret ^= 1) }),
      'state.secret',
    ],
    ['if it keeps one of 500 numbers', lock({}, { sides: 500 }), 'state.secret'],
    ['if it keeps what is hidden only after 300 moves', lock({}, { wait: 300 }), 'state.secret'],
    ["if it keeps the other seat's move", rockPaperScissors(() => undefined), 'state.shown, which seat 2'],
    ['if it keeps the other hand', cards((_, deck, random) => shuffle(deck, random)), 'state.hands'],
    ['if it keeps the top card of the deck', cards(redeal(1)), /state\.deck\.\d/],
    [
      'if it shuffles the hand and the deck, each by itself',
      cards((hand, deck, random) => [hand, deck].map((pile) => shuffle(pile, random))),
      'the members of state.',
    ],
  ])('%s', (_, game, message) => {
    expect(tryOut(game)).toThrow(/^game.mjs: `guess` does not redraw /);
    expect(tryOut(game)).toThrow(message);
  });

  it('under the rules that hide something, once search plays by them', async () => {
    const game = lock({ rules: { blind: 0 }, view: (state, _, { rules }) => (rules.blind ? {} : state) });
    const open = await balance({ game, bots: ['search:16'], games: 10 });
    expect(open.variants[0]!.rates.seat1!.mean).toBe(1);
    await expect(balance({ game, bots: ['search:16'], rules: { blind: 1 } })).rejects.toThrow('state.secret');
    expect(() => play({ seats: [{ bot: 'search' }, {}] }, { game, rules: { blind: 1 } })).toThrow(
      'state.secret',
    );
  });
});

describe('a guess is accepted', () => {
  it.each([
    [
      'if it redraws the secret',
      lock({ guess: (state, _, { random }) => void (state.secret = roll(random, 2)) }),
    ],
    [
      'if it returns a new state',
      lock({ guess: (state, _, { random }) => ({ ...state, secret: roll(random, 2) }) }),
    ],
    [
      'if it nearly always draws the same',
      lock({ guess: (state, _, { random }) => void (state.secret = Number(random() < 0.01)) }),
    ],
    ['if nothing is hidden', lock({ view: (state) => state })],
    ['if the secret has one possibility', lock({}, { sides: 1 })],
    ['if the secret can be deduced', lock({ view: ({ secret }) => ({ other: 1 - secret }) })],
    [
      'if the seat saw the secret earlier',
      {
        ...lock({ view: ({ waited, secret }) => (waited === 0 ? { secret } : {}) }, { wait: 3 }),
        start: ({ random }: { random: Draw }) => ({ waited: 0, secret: roll(random, 2) }),
        apply(state: Lock, move: string) {
          if (move === 'wait') state.waited++;
          else state.call = Number(move);
        },
      },
    ],
    ['if it deals the unseen cards afresh, and keeps a count that no play reads', cards(redeal(0))],
    [
      "if it redraws the other seat's move",
      rockPaperScissors((shown, random) => shown.fill(roll(random, 3))),
    ],
  ])('%s', (_, game) => {
    expect(tryOut(game)).not.toThrow();
  });

  it('whatever the odds of what it redraws', () => {
    const random = new Random(1);
    for (let game = 0; game < 10; game++) {
      const odds = random.fraction() ** 2;
      const guess = (state: Lock, _: number, context: { random: Draw }) =>
        void (state.secret = Number(context.random() < odds));
      expect(tryOut(lock({ guess }))).not.toThrow();
    }
  });
});
