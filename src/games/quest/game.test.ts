import { describe, expect, it } from 'vitest';
import { checkContract, playJson, type ContractCase } from '../../turns/testing.ts';
import { quest } from './game.ts';

const scenario = (seed: number, bot: string) =>
  `{ game: quest, seed: ${seed}, party: [sorcerer], rules: { goal_level: 2 }, seats: [{ bot: "${bot}" }] }`;

describe('Quest', () => {
  it.each<[string, ContractCase]>([
    [
      'a rich hero with tiny bags',
      {
        options: { party: ['paladin'], equipped: ['oak_cleaver'] },
        rules: { 'hero.money': 5000, 'bag.weapons': 1, 'bag.armours': 1, step_cap: 150 },
      },
    ],
    [
      'a party with nothing, which starts in the Market',
      {
        options: { map: 'nook.txt', equipped: [], carried: [] },
        files: { 'nook.txt': 'nook 2 mc nn' },
        rules: { 'hero.money': 0, step_cap: 150 },
      },
    ],
    ['a goal that is met from the start', { rules: { goal_level: 1, 'encounter.percent': 0 } }],
  ])('keeps the contract with %s', (_, trial) => {
    checkContract(quest, { ...trial, games: 2 });
  });

  it.each([
    ['party: [warrior, wizard]', ':2:18: unknown class "wizard"'],
    ['carried: [twig, wand]', ':2:17: unknown item "wand"'],
  ])('points at the wrong entry of %s', (option, message) => {
    expect(() => playJson(quest, `game: quest\n${option}\nseats: [{ bot: greedy }]`)).toThrow(message);
  });

  it('is won more often by the search bot, which can flee, than by the greedy one', () => {
    const wins = (bot: string) =>
      Array.from({ length: 20 }, (_, seed) => playJson(quest, scenario(seed, bot))).filter(
        ({ winners }) => winners.length > 0,
      ).length;
    expect(wins('search:24')).toBeGreaterThan(wins('greedy'));
  });
});
