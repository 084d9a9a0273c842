import { expect, it } from 'vitest';
import { samplerOf } from '../../../testing/sampling.ts';
import { playScript } from '../engine/round-runner.ts';
import { league } from '../game.ts';
import { parse, rulebook } from '../testing.ts';

const setup = 'matchups';

it('has six pairs on four terrains at each level, and counts each matchup for both classes', () => {
  const { sampler, sums } = samplerOf(league, { setup, levels: [0, 5, 5] });
  expect(sampler.exhaustive!.games).toBe(6 * 4 * 2);
  expect(sums(1, 48)).toMatchObject({
    'rates/knight/rate': { base: 24 },
    'wins_by_opponent/knight/rogue': { base: 8 },
    'wins_by_terrain/woods/wizard': { base: 6 },
    'wins_by_level/level 5/rogue': { base: 12 },
  });
});

it('has no winner at the round cap, and gives the HP left', () => {
  // On Desert neither has its bonus. Fireblast 350 and Ignite 150 hit a Knight 1.2 times as hard;
  // Execute 200 and Slam 100 hit a Pyromancer 1.1 and 0.9 times.
  expect(samplerOf(league, { setup, levels: [0], rounds: 1 }).sampler.exhaustive!.describeOutcome(3)).toEqual(
    {
      level: 0,
      first: 'knight',
      second: 'pyromancer',
      terrain: 'desert',
      winner: null,
      rounds: 1,
      first_hp: 900 - 420 - 180,
      second_hp: 500 - 220 - 90,
    },
  );
});

it('exports inputs that end as its matchups do, at every level', () => {
  const { sampler } = samplerOf(league, { setup, levels: [0, 1, 7] }, { 'wizard.hp': 800 });
  for (let number = 1; number <= sampler.exhaustive!.games; number++) {
    const { text, rules } = sampler.export(1, number);
    const heroes = playScript(parse(text), rulebook(rules));
    const { winner, level, first_hp, second_hp } = sampler.exhaustive!.describeOutcome(number);
    expect(heroes.find(({ alive }) => alive)?.kind.name ?? null).toBe(winner);
    heroes.forEach((hero, id) => {
      if (hero.alive && hero.level === level) expect(hero.hp).toBe([first_hp, second_hp][id]);
      expect(hero.level).toBeGreaterThanOrEqual(Number(level));
    });
  }
});
