import { describe, expect, it } from 'vitest';
import type { RuleValues } from '../../../core/rule-table.ts';
import { knight, pyromancer, rogue, scene, wizard } from '../testing.ts';
import type { AngelKind } from '../angels.ts';

const CLASSES = [knight, pyromancer, rogue, wizard];

/** Stage 1 has no strategies, so only the angels change the hero. */
function visit(spec: ReturnType<typeof knight>, angels: AngelKind[], rules?: RuleValues) {
  const staged = scene([spec], { stage: 1, rules });
  staged.round('_', ...angels);
  return { hero: staged.first, log: staged.log.filter((line) => !line.includes('spawned')) };
}

describe('an angel', () => {
  const none = [0, 0, 0, 0];
  it.each<[AngelKind, string, number[], number[], number[]]>([
    ['DamageAngel', 'helped', [0.15, 0.2, 0.3, 0.4], none, none],
    ['DarkAngel', 'hit', none, [-40, -30, -10, -20], none],
    ['Dracula', 'hit', [-0.2, -0.3, -0.1, -0.4], [-60, -40, -35, -20], none],
    ['GoodBoy', 'helped', [0.4, 0.5, 0.4, 0.3], [20, 30, 40, 50], none],
    ['LevelUpAngel', 'helped', [0.1, 0.2, 0.15, 0.25], [780, 350, 440, 230], [250, 250, 250, 250]],
    ['LifeGiver', 'helped', none, [100, 80, 90, 120], none],
    ['SmallAngel', 'helped', [0.1, 0.15, 0.05, 0.1], [10, 15, 20, 25], none],
    ['XPAngel', 'helped', none, none, [45, 50, 40, 60]],
  ])('of kind %s gives each class its own gift', (kind, verb, shifts, hp, xp) => {
    const visits = CLASSES.map((make) => visit(make({ hp: 200 }), [kind]));
    const heroes = visits.map(({ hero }) => hero);
    expect(heroes.map((hero) => Number((hero.modifier(1) - hero.kind.modifiers[1]!).toFixed(3)))).toEqual(
      shifts,
    );
    expect(heroes.map((hero) => hero.hp - 200)).toEqual(hp);
    expect(heroes.map((hero) => hero.xp)).toEqual(xp);
    expect(visits[0]!.log[0]).toBe(`${kind} ${verb} Knight 0`);
  });

  it('is logged on an empty cell too', () => {
    const { round, log } = scene([knight()]);
    round('_', { kind: 'TheDoomer', row: 1, col: 2 });
    expect(log).toEqual(['Angel TheDoomer was spawned at 1 2']);
  });

  it('visits the mirrored cell under reading.angel_cell=col_row', () => {
    const { round, log } = scene([knight({ row: 1 }), rogue({ col: 1 })], {
      rules: { 'reading.angel_cell': 'col_row' },
    });
    round('', { kind: 'DarkAngel', row: 1, col: 0 });
    expect(log).toEqual(['Angel DarkAngel was spawned at 1 0', 'DarkAngel hit Rogue 1']);
  });

  it('can kill, and then nobody visits the dead', () => {
    const { log } = visit(knight({ hp: 40 }), ['DarkAngel', 'LifeGiver']);
    expect(log).toEqual(['DarkAngel hit Knight 0', 'Player Knight 0 was killed by an angel']);
  });

  it('caps HP at the maximum after changing it either way', () => {
    expect(visit(knight({ hp: 850 }), ['LifeGiver']).hero.hp).toBe(900);
    expect(visit(knight({ hp: 1000 }), ['DarkAngel']).hero.hp).toBe(900);
    expect(visit(knight({ hp: 1000 }), ['DamageAngel']).hero.hp).toBe(1000);
  });

  it('heals past the maximum under reading.heal_cap=uncapped', () => {
    expect(visit(knight({ hp: 850 }), ['LifeGiver'], { 'reading.heal_cap': 'uncapped' }).hero.hp).toBe(950);
  });

  it('levels a hero up at once with its XP', () => {
    const { hero, log } = visit(wizard({ xp: 240, hp: 5 }), ['XPAngel']);
    expect(hero).toMatchObject({ level: 2, hp: 460 });
    expect(log).toEqual(['XPAngel helped Wizard 0', 'Wizard 0 reached level 1', 'Wizard 0 reached level 2']);
  });

  it('adds each shift as its own float', () => {
    const { hero } = visit(rogue(), Array<AngelKind>(10).fill('SmallAngel'));
    const [oneByOne] = Array.from({ length: 10 }).reduce<Float32Array>(
      (sum) => sum.map((value) => value + Math.fround(0.05)),
      Float32Array.of(1.25),
    );
    expect(oneByOne).not.toBe(1.75);
    expect(hero.modifier(1)).toBe(oneByOne);
  });
});

it('has LevelUpAngel give just the XP of the next level', () => {
  expect(visit(rogue({ level: 2, xp: 310 }), ['LevelUpAngel']).hero).toMatchObject({ level: 3, xp: 350 });
});

it('has TheDoomer kill any class', () => {
  expect(CLASSES.map((make) => visit(make(), ['TheDoomer']).hero.alive)).toEqual([
    false,
    false,
    false,
    false,
  ]);
});

describe('Spawner', () => {
  it('revives each class at its own HP', () => {
    expect(CLASSES.map((make) => visit(make(), ['TheDoomer', 'Spawner']).hero.hp)).toEqual([
      200, 150, 180, 120,
    ]);
  });

  it('passes over the living, and hands the revived to later angels', () => {
    expect(visit(knight(), ['Spawner', 'TheDoomer', 'Spawner', 'Spawner', 'LifeGiver']).log).toEqual([
      'TheDoomer hit Knight 0',
      'Player Knight 0 was killed by an angel',
      'Spawner helped Knight 0',
      'Player Knight 0 was brought to life by an angel',
      'LifeGiver helped Knight 0',
    ]);
  });

  const burning = rogue({
    level: 2,
    fights: 4,
    effect: { ability: 'ignite', damage: 1, rounds: 3, stuns: false },
  });

  it('leaves level, fight count and effect as they were', () => {
    expect(visit(burning, ['TheDoomer', 'Spawner']).hero).toMatchObject({
      level: 2,
      fights: 4,
      effectRoundsLeft: 2,
    });
  });

  it('ends the effect under reading.revival=clears_effect', () => {
    const { hero } = visit(burning, ['TheDoomer', 'Spawner'], { 'reading.revival': 'clears_effect' });
    expect(hero.effectRoundsLeft).toBe(0);
  });
});
