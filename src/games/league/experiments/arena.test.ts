import { describe, expect, it } from 'vitest';
import type { RuleValues } from '../../../core/rule-table.ts';
import { samplerOf } from '../../../testing/sampling.ts';
import { strengthsOf } from '../../../testing/strengths.ts';
import { STANDARD_KINDS } from '../angels.ts';
import { playScript } from '../engine/round-runner.ts';
import { league } from '../game.ts';
import { parse, rulebook } from '../testing.ts';
import { HERO_CLASSES } from '../vocabulary.ts';

const exportGame = (number: number, options = {}, rules?: RuleValues, files?: Record<string, string>) =>
  parse(samplerOf(league, options, rules, files).sampler.export(1, number).text);

it('gives the rates of a separate model of the arena', { tags: ['slow'] }, () => {
  const means = samplerOf(league).means(1, 10_000);
  const expected = { knight: 0.549, pyromancer: 0.43, rogue: 0.429, wizard: 0.405 };
  // The model is good to 0.002, and this many games to 0.003.
  for (const [name, rate] of Object.entries(expected))
    expect(means[`rates/${name}/rate`], name).toBeCloseTo(rate, 2);
});

it('plays a game alike whatever was played before it', () => {
  const used = samplerOf(league);
  used.sums(1, 20);
  expect(used.sums(7)).toEqual(samplerOf(league).sums(7));
});

it('counts the survivors, levels, kills and deaths of the game that it exports', () => {
  const rules = { 'knight.hp': 500 };
  const { sampler, sums } = samplerOf(league, { rows: 7, cols: 11, heroes: 30 }, rules);
  for (let number = 1; number <= 20; number++) {
    const events: string[] = [];
    const heroes = playScript(parse(sampler.export(1, number).text), rulebook(rules), {
      killedInFight: ({ hero, killer }) =>
        events.push(`${hero.kind.name} fight`, `${killer.kind.name} kills`),
      killedByEffect: ({ hero }) => events.push(`${hero.kind.name} effect`),
      killedByAngel: ({ hero }) => events.push(`${hero.kind.name} angel`),
    });
    const counted = sums(number);
    for (const name of HERO_CLASSES) {
      const own = heroes.filter(({ kind }) => kind.name === name);
      const count = (what: string) => events.filter((event) => event === `${name} ${what}`).length;
      expect(counted[`rates/${name}/rate`]).toMatchObject({
        amount: own.filter(({ alive }) => alive).length,
        base: own.length,
      });
      expect(counted[`per_hero/${name}/level`]!.amount).toBe(own.reduce((sum, { level }) => sum + level, 0));
      expect(counted[`per_hero/${name}/kills`]).toMatchObject({ amount: count('kills'), base: own.length });
      const base = count('fight') + count('effect') + count('angel');
      for (const cause of ['fight', 'effect', 'angel'])
        expect(counted[`causes_of_death/${name}/${cause}`]).toMatchObject({ amount: count(cause), base });
    }
  }
});

it('starts the rotation of classes one further on each game', () => {
  const listClasses = (number: number) => exportGame(number, { heroes: 3 }).heroes.map((hero) => hero.class);
  expect(listClasses(1)).toEqual(['knight', 'pyromancer', 'rogue']);
  expect(listClasses(4)).toEqual(['wizard', 'knight', 'pyromancer']);
});

it('draws the same map, heroes and angels under any rules', () => {
  expect({ ...exportGame(3, {}, { 'knight.hp': 1 }), moves: [] }).toEqual({ ...exportGame(3), moves: [] });
});

it('draws each terrain, move and angel equally often', () => {
  const { terrain, moves, angels } = exportGame(1, {
    rows: 1000,
    cols: 300,
    heroes: 100,
    rounds: 100,
    angels: 100,
  });
  const expectEven = (drawn: string[], values: readonly string[]) => {
    for (const value of values)
      expect(drawn.filter((one) => one === value).length / drawn.length).toBeCloseTo(1 / values.length, 1.5);
  };
  expectEven(terrain.join('').split(''), ['L', 'V', 'D', 'W']);
  expectEven(moves.join('').split(''), ['U', 'D', 'L', 'R', '_']);
  expectEven(
    angels!.flat().map(({ kind }) => kind),
    STANDARD_KINDS,
  );
});

it("plays on a designer's platform, and turns a move off it into a stay", () => {
  const { terrain, moves } = exportGame(
    1,
    { platform: 'map.csv', heroes: 1, angels: 0 },
    {},
    { 'map.csv': 'L,V,D\r\n' },
  );
  expect(terrain).toEqual(['LVD']);
  expect(new Set(moves)).toEqual(new Set('LR_'));
});

describe('the starting level', () => {
  it("is every hero's in every game, whatever a level takes", () => {
    const options = { level: 7, heroes: 1, angels: 0 };
    const means = samplerOf(league, options, { 'xp.per_level': 500 }).means(1, 8);
    expect(HERO_CLASSES.map((name) => means[`per_hero/${name}/level`])).toEqual([7, 7, 7, 7]);
  });

  it('brings the HP of that level', () => {
    // Only with the HP of a level can a Knight of 1 HP outlive its first fight.
    const rules = { 'knight.hp': 1, 'knight.hp_per_level': 100_000 };
    const survival = (level: number) =>
      samplerOf(league, { level, rows: 1, cols: 1, heroes: 2, rounds: 1, angels: 0 }, rules).means(1)[
        'rates/knight/rate'
      ];
    expect([survival(0), survival(1)]).toEqual([0, 1]);
  });

  it('cannot be exported above 0, since an input has no levels', () => {
    expect(samplerOf(league, { level: 1 }).sampler.refusals!.has('export')).toBe(true);
  });
});

it('plays the default arena when level 0 and random moves are spelt out', () => {
  expect(samplerOf(league, { level: 0, movement: 'random' }).sums(1, 5)).toEqual(
    samplerOf(league).sums(1, 5),
  );
});

it('refuses a platform past the limit', () => {
  expect(() => samplerOf(league, { platform: 'map' }, {}, { map: 'L'.repeat(1001) })).toThrow(
    'map: the map is 1 by 1001',
  );
});

const forAllClasses = (angel: string, amount: string, value: number) =>
  Object.fromEntries(HERO_CLASSES.map((name) => [`angel.${angel}.${name}.${amount}`, value]));

const PLANTED = {
  'angel.giant.logs': 'helped',
  ...forAllClasses('giant', 'xp', 2000),
  'angel.dud.logs': 'helped',
  // A second life is worth nearly as much as any gift, which so few games could not tell apart.
  ...forAllClasses('spawner', 'hp', 1),
};

it('ranks an angel of 2,000 XP first, one that gives nothing at 0, and TheDoomer last', () => {
  const { ranking, of } = strengthsOf({ games: 800, rules: PLANTED });
  expect([ranking[0], ranking.at(-1)]).toEqual(['giant', 'the_doomer']);
  expect(of('giant').effect.low).toBeGreaterThan(0);
  expect(of('dud').effect.mean).toBe(0);
  expect(of('dud').used).toBeGreaterThan(0);
  expect(ranking.slice(0, 3)).not.toContain('dud');
});

it('reports Spawner as never used where nobody dies', () => {
  const { of, summary } = strengthsOf({ games: 8, rows: 1, cols: 1, heroes: 1, rounds: 1, angels: 1 });
  expect(of('spawner').used).toBe(0);
  expect(summary).toContain('no verdict');
});
