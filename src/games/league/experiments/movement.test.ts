import { describe, expect, it } from 'vitest';
import { samplerOf } from '../../../testing/sampling.ts';
import { playScript } from '../engine/round-runner.ts';
import { league } from '../game.ts';
import { parse, rulebook } from '../testing.ts';
import { HERO_CLASSES } from '../vocabulary.ts';

const STEPS: Record<string, number> = { L: -1, R: 1, _: 0 };
/** Its first hero is a Knight and its second a Pyromancer, since each game starts the classes one further on. */
const KNIGHT_FIRST = Array.from({ length: 60 }, (_, at) => 1 + 4 * at);

/** The columns of the heroes before and after the first round, in games on a map of one row. */
function firstSteps(row: string, heroes: number, movement: unknown) {
  const options = { platform: 'map', heroes, rounds: 1, angels: 0, movement };
  const { sampler } = samplerOf(league, options, {}, { map: row });
  return KNIGHT_FIRST.map((number) => {
    const input = parse(sampler.export(1, number).text);
    const before = input.heroes.map(({ col }) => col);
    return { before, after: before.map((col, id) => col + STEPS[input.moves[0]![id]!]!) };
  });
}

describe("a hero's way of moving", () => {
  it('hunt: steps towards a hero in sight, and stays with one on its cell', () => {
    for (const { before, after } of firstSteps('LLLLL', 2, { knight: 'hunt' }))
      expect(after[0]! - before[0]!).toBe(Math.sign(before[1]! - before[0]!));
  });

  it('flee: steps away from a hero in sight, as far as the map allows', () => {
    for (const { before, after } of firstSteps('LLLLL', 2, { pyromancer: 'flee' })) {
      const gaps = [-1, 0, 1]
        .map((step) => before[1]! + step)
        .filter((col) => col >= 0 && col < 5)
        .map((col) => Math.abs(col - after[0]!));
      expect(Math.abs(after[1]! - after[0]!)).toBe(Math.max(...gaps));
    }
  });

  it('terrain: makes for the terrain of its class, and keeps to it', () => {
    // Land is the Knight's, volcanic the Pyromancer's, woods the Rogue's and desert the Wizard's.
    for (const { before, after } of firstSteps('LVWD', 4, 'terrain'))
      expect(after).toEqual(before.map((col, home) => col + Math.sign(home - col)));
  });

  it('is random where what it seeks is more than 4 steps away', () => {
    const steps = firstSteps('LDDDDDDDD', 1, 'terrain');
    const atRandom = firstSteps('LDDDDDDDD', 1, 'random');
    for (const [game, { before, after }] of steps.entries())
      expect(after).toEqual(before[0]! > 4 ? atRandom[game]!.after : [Math.max(0, before[0]! - 1)]);
  });

  it('leaves the moves of the other classes as they were', () => {
    const pyromancers = (movement: unknown) => firstSteps('LLLLL', 2, movement).map(({ after }) => after[1]);
    expect(pyromancers({ knight: 'hunt' })).toEqual(pyromancers('random'));
  });

  it.each(HERO_CLASSES)('brings the %s more kills if it hunts, and fewer if it flees', (name) => {
    const [hunting, walking, fleeing] = ['hunt', 'random', 'flee'].map(
      (way) => samplerOf(league, { movement: { [name]: way } }).means(1, 20)[`per_hero/${name}/kills`]!,
    );
    expect(hunting).toBeGreaterThan(walking!);
    expect(fleeing).toBeLessThan(walking!);
  });
});

it('exports a steered game as an input with the same survivors', () => {
  const movement = { knight: 'hunt', rogue: 'flee', wizard: 'terrain' };
  const { sampler, sums } = samplerOf(league, { rows: 7, cols: 11, heroes: 30, movement });
  for (let number = 1; number <= 5; number++) {
    const heroes = playScript(parse(sampler.export(1, number).text), rulebook(), {});
    const counted = sums(number);
    for (const name of HERO_CLASSES)
      expect(counted[`rates/${name}/rate`]!.amount).toBe(
        heroes.filter(({ kind, alive }) => kind.name === name && alive).length,
      );
  }
});
