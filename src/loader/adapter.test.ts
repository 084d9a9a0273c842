import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Random } from '../core/random.ts';
import { balance, play, type GameModule } from '../index.ts';
import { ROOT } from '../testing/command.ts';
import { strengthsOf } from '../testing/strengths.ts';
import { adapt, setUp } from './adapter.ts';
import { CheckedModule } from './checked-module.ts';
import { readOutline, type LoadedModule } from './game-module.ts';
import { loadOwnGame } from './own-game.ts';

const POWERS: Record<string, number> = { giant: 9, knight: 5, dud: 0 };

/** Each of two seats names one card, and the higher wins. */
const SHOWDOWN: GameModule<{ played: string[] }> = {
  name: 'showdown',
  seats: 2,
  start: () => ({ played: [] }),
  turn: ({ played }) => (played.length < 2 ? played.length + 1 : undefined),
  moves: () => Object.keys(POWERS),
  apply: ({ played }, move) => void played.push(move),
  winners: ({ played }) => [1, 2].filter((seat) => POWERS[played[seat - 1]!]! > POWERS[played[2 - seat]!]!),
  components: Object.fromEntries(Object.keys(POWERS).map((card) => [card, (_, move) => move === card])),
};

async function measure(changes: Partial<typeof SHOWDOWN>, bot: string, games = 8) {
  const { strengths } = await balance({
    game: { ...SHOWDOWN, ...changes },
    bots: [bot],
    games,
    strength: true,
  });
  return Object.fromEntries(
    strengths!.map(({ name, effect, used }) => [name, { effect: effect.mean!, used }]),
  );
}

describe("a module's component", () => {
  it.each(['first', 'search:40'])(
    'is withheld from one seat of %s, whose draw becomes a loss',
    async (bot) => {
      const bots = { greedy: ({ moves }: { moves: readonly string[] }) => moves[0]! };
      expect(await measure({ bots }, bot)).toEqual({
        giant: { effect: 0.5, used: 1 },
        knight: { effect: 0, used: 0 },
        dud: { effect: 0, used: 0 },
      });
    },
  );

  it('stays withheld in the guesses of search, and from that seat only', () => {
    const { turns } = adapt(
      readOutline(SHOWDOWN, { file: 'f' }),
      new CheckedModule(SHOWDOWN as LoadedModule, 'f'),
    );
    const state = turns.start(setUp({}, ['Ann', 'Bob']), new Random(1));
    turns.components!.withhold(state, 0, 'giant');

    const guess = turns.guess(state, 0, new Random(2));
    expect(turns.legalMoves(guess)).toEqual(['knight', 'dud']);
    turns.apply(guess, 'knight');
    expect(turns.legalMoves(guess)).toEqual(['giant', 'knight', 'dud']);
  });

  it('has the effect that the rules give it between random seats', async () => {
    // The three cards score 5/6, 1/2 and 1/6. Without the first or the last, the mean moves by 1/6.
    const { giant, knight, dud } = await measure({}, 'random', 3000);
    expect(giant!.effect).toBeCloseTo(1 / 6, 1.3);
    expect(knight!.effect).toBeCloseTo(0, 1.3);
    expect(dud!.effect).toBeCloseTo(-1 / 6, 1.3);
  });

  it('is not counted as used where the seat has no other move', async () => {
    expect(await measure({ moves: () => ['giant'] }, 'first')).toMatchObject({ giant: { used: 0 } });
  });

  it('is named to a bot that plays it while it is withheld', async () => {
    await expect(measure({ bots: { fixed: () => 'giant' } }, 'fixed')).rejects.toThrow(
      'the bot fixed cannot play "giant": the seat goes without "giant" while its strength is measured',
    );
  });

  it('is asked for where there is none', async () => {
    await expect(measure({ components: {} }, 'first')).rejects.toThrow('`components`');
  });

  it.each([
    [{ components: ['giant'] }, 'f: components must be'],
    [{ components: { giant: 'giant' } }, 'must be a function'],
    [
      { components: { giant: () => 'giant' } },
      "f: `components.giant` must return true or false, not 'giant'",
    ],
    [{ components: { giant: () => JSON.parse('') as boolean } }, '`components.giant` threw SyntaxError'],
    [
      { components: { giant: ({ played }: { played: string[] }) => played.push('dud') < 0 } },
      '`components` changed the state',
    ],
  ])('is refused before any work if it is faulty: %#', (changes, message) => {
    expect(() => loadOwnGame({ ...SHOWDOWN, ...changes }, 'f').tryOut()).toThrow(message);
  });
});

it('shows a bot a copy of the state, so that changing its view cannot change the game', () => {
  const cheat = ({ view }: { view: { played: string[] } }) => {
    view.played.fill('dud');
    return 'knight';
  };
  const seats = [{ moves: ['giant'] }, { bot: 'cheat' }];
  expect(play({ seats }, { game: SHOWDOWN, bots: { cheat } }).winners).toEqual([1]);
});

it("ranks the example's cards by what they cause, on a worker too", { tags: ['slow'] }, () => {
  const files = { 'skirmish.mjs': readFileSync(join(ROOT, 'examples/skirmish/skirmish.mjs'), 'utf8') };
  const rules = { 'ogre.cost': 0, 'scout.power': 0 };
  const { ranking, of } = strengthsOf({ games: 300, rules }, files, '--game', './skirmish.mjs');
  expect(ranking[0]).toBe('ogre');
  expect(of('scout').effect.mean).toBeLessThanOrEqual(0);
});
