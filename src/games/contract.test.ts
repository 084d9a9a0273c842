import { crc32 } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { Random } from '../core/random.ts';
import type { TurnGame } from '../turns/contract.ts';
import { describeTurnGame, isTurnGame } from '../turns/descriptor.ts';
import { checkClause, CLAUSES, type Clause } from '../turns/testing.ts';
import { koltsina } from './koltsina/game.ts';
import { GAMES } from './registry.ts';

const clauses = Object.keys(CLAUSES) as Clause[];

describe.each(GAMES.filter(isTurnGame))('$title', (game) => {
  const { min, max } = game.turns.seats(game.rules.defaults);

  it.each(clauses)('%s', (clause) => {
    checkClause(game, clause, { seats: min, games: 2 });
    if (max > min) checkClause(game, clause, { seats: Math.min(max, 4), games: 1 });
  });
});

const sound: TurnGame = koltsina.turns;
const flawed = (flaw: Partial<TurnGame>) => describeTurnGame({ ...sound, ...flaw });

let summaries = 0;
const dice = new Map<unknown, Random>();

const FLAWS: Record<Clause, Partial<TurnGame>> = {
  'every listed move applies, and survives print and parse': {
    parse: (state) => sound.legalMoves(state)[0],
  },
  'a move that is not listed is refused, and changes nothing': {
    parse(state, text) {
      if (text === '?') sound.apply(state, sound.legalMoves(state)[0]);
      return sound.parse(state, text);
    },
  },
  'games end, with a known reason and a result for each seat': { apply: () => undefined },
  'cards are conserved': {
    cards: (state) => sound.cards(state).slice(sound.outcome(state) ? 1 : 0),
  },
  'a guess keeps what the seat sees': {
    guess: (state, seat, random) => sound.guess(state, 1 - seat, random),
  },
  'a guess does not depend on what the seat cannot see': {
    guess(state, seat, random) {
      const secret = JSON.stringify(sound.view(state, 1 - seat));
      return sound.guess(state, seat, new Random(random.below(1000), crc32(secret)));
    },
  },
  "a bot's draws and guesses never disturb the game": {
    start(setup, random, narrate) {
      const state = sound.start(setup, random, narrate);
      dice.set(state, random);
      return state;
    },
    guess: (state, seat) => sound.guess(state, seat, dice.get(state)!),
  },
  'the moves of a report replay its game exactly': {
    summary: (state) => `${sound.summary(state)}${summaries++}`,
  },
};

describe('the check of the contract', () => {
  it.each(clauses)('catches a game that breaks the clause: %s', (clause) => {
    const trial = { rules: { rounds: 2 }, games: 1 };
    checkClause(flawed({}), clause, trial);
    expect(() => checkClause(flawed(FLAWS[clause]), clause, trial)).toThrow(
      expect.objectContaining({ name: 'AssertionError' }),
    );
  });
});
