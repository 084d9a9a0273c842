import { expect, it } from 'vitest';
import { Random } from '../../core/random.ts';
import { guess } from './engine/state.ts';
import { details, sheet, summary, view } from './report.ts';
import { battle, FIELD, HAND } from './testing.ts';

const game = () => battle([{ hp: 40, atk: 51 }], [FIELD, HAND], { offer: ['Dewdrop'] }).state;

it("gives a monster's seven fields of card info, and a magic card's two", () => {
  const { teams, offer } = details(game());
  expect(teams[0]![0]).toEqual({
    name: 'Newt',
    description: 'Small',
    hp: 40,
    maxHp: 100,
    atk: 51,
    def: 30,
    element: 'Dark',
    place: 'field',
  });
  expect(offer).toEqual([
    { name: 'Dewdrop', description: expect.stringContaining('12 HP') as string, position: 0 },
  ]);
  expect(summary(game())).toMatch(/1 +offer +0 +Dewdrop +Heals.* HP( +-){5}\n/);
  expect(sheet(game()).rows.at(-1)!.slice(5)).toEqual([null, null, null, null, null]);
});

it("hides the enemy's hand and the enemy's offer, and nothing else", () => {
  const { teams, ...open } = details(game());
  const hidden = { place: 'hand' };
  expect(view(game(), 0)).toEqual({ ...open, teams: [teams[0], [teams[1]![0], hidden, hidden]] });
  expect(view(game(), 1)).toEqual({ ...open, teams: [[teams[0]![0], hidden, hidden], teams[1]], offer: [] });
});

it("guesses any public monster for one in the enemy's hand", () => {
  const state = game();
  const guessed = Array.from(
    { length: 60 },
    (_, seed) => details(guess(state, 0, new Random(seed))).teams[1]![1]!.name,
  );
  expect(new Set(guessed)).toEqual(new Set(details(state).public.map(({ name }) => name)));
});
