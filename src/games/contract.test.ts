import { describe, expect, it } from 'vitest';
import type { Random } from '../core/random.ts';
import type { AnyPosition } from '../turns/contract.ts';
import { describeTurnGame, isTurnGame } from '../turns/describe.ts';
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

/** Replaces some of a sound position's members. It gets the game's own stream too. */
type Flaw = (sound: AnyPosition, random: Random) => Partial<AnyPosition>;

function flawed(flaw: Flaw) {
  const spoil = (sound: AnyPosition, random: Random) => {
    const members = flaw(sound, random);
    return new Proxy(sound, {
      get: (target, key, self): unknown => Reflect.get(key in members ? members : target, key, self),
    });
  };
  return describeTurnGame({
    ...koltsina.turns,
    setTable(order, host) {
      const table = koltsina.turns.setTable(order, host);
      return { ...table, start: (random, narrate) => spoil(table.start(random, narrate), random) };
    },
  });
}

let summaries = 0;

const FLAWS: Record<Clause, Flaw> = {
  'every listed move applies, and survives print and parse': (sound) => ({
    parse: () => sound.legalMoves()[0],
  }),
  'a move that is not listed is refused, and changes nothing': (sound) => ({
    parse(text) {
      if (text === '?') sound.apply(sound.legalMoves()[0]);
      return sound.parse(text);
    },
  }),
  'games end, with a known reason and a result for each seat': () => ({ apply: () => undefined }),
  'cards are conserved': (sound) => ({
    cards: () => sound.cards().slice(sound.outcome() ? 1 : 0),
  }),
  'a guess keeps what the seat sees': (sound) => ({
    guess: (seat, random) => sound.guess(1 - seat, random),
  }),
  'a guess does not depend on what the seat cannot see': (sound) => ({
    guess(seat, random) {
      if (JSON.stringify(sound.view(1 - seat)).includes('H"')) random.fraction();
      return sound.guess(seat, random);
    },
  }),
  "a bot's draws and guesses never disturb the game": (sound, dice) => ({
    guess: (seat) => sound.guess(seat, dice),
  }),
  'the moves of a report replay its game exactly': (sound) => ({
    summary: () => `${sound.summary()}${summaries++}`,
  }),
};

describe('the check of the contract', () => {
  it.each(clauses)('catches a game that breaks the clause: %s', (clause) => {
    const trial = { rules: { rounds: 2 }, games: 1 };
    checkClause(
      flawed(() => ({})),
      clause,
      trial,
    );
    expect(() => checkClause(flawed(FLAWS[clause]), clause, trial)).toThrow(
      expect.objectContaining({ name: 'AssertionError' }),
    );
  });
});
