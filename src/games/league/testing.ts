import fc from 'fast-check';
import { toSettings, type RuleValues } from '../../core/rule-table.ts';
import { STANDARD_KINDS, type AngelKind } from './angels.ts';
import { battle } from './engine/battle.ts';
import type { Observer } from './engine/events.ts';
import type { Effect } from './engine/hero.ts';
import { playRound } from './engine/round-runner.ts';
import { Rulebook } from './engine/rulebook.ts';
import { World } from './engine/world.ts';
import { loadInput } from './input/loader.ts';
import { greatMagician } from './output/observers.ts';
import { LEAGUE_RULES } from './rules/table.ts';
import {
  HERO_CLASSES,
  type AngelSpawn,
  type HeroClass,
  type LeagueInput,
  type Stage,
  type Terrain,
} from './vocabulary.ts';

interface HeroSpec {
  class: HeroClass;
  level?: number;
  hp?: number;
  xp?: number;
  fights?: number;
  row?: number;
  col?: number;
  shift?: number;
  effect?: Effect;
}

const maker =
  (name: HeroClass) =>
  (spec: Omit<HeroSpec, 'class'> = {}): HeroSpec => ({ class: name, ...spec });
export const knight = maker('knight');
export const pyromancer = maker('pyromancer');
export const rogue = maker('rogue');
export const wizard = maker('wizard');

export const rulebook = (rules?: RuleValues) => new Rulebook(LEAGUE_RULES.resolve(toSettings(rules)));

export const parse = (text: string) => loadInput({ name: 'test.in', text });

interface SceneOptions {
  terrain?: Terrain;
  rules?: RuleValues;
  stage?: Stage;
}

/** Sets up heroes in any state on an endless map of one terrain, and records the log, the hits and the fights. */
export function scene(specs: HeroSpec[], { terrain, rules, stage = 2 }: SceneOptions = {}) {
  const log: string[] = [];
  const hits: Record<string, number> = {};
  const fights: [number, number][] = [];
  const observer: Observer = {
    ...greatMagician((line) => log.push(line)),
    hit: ({ attacker, ability, damage }) => (hits[`${attacker.id}.${ability}`] = damage),
    fightStarted: ({ first, second }) => fights.push([first.id, second.id]),
  };
  const starts = specs.map((spec) => ({ row: 0, col: 0, ...spec }));
  const world = new World({ stage, heroes: starts, terrainAt: () => terrain }, rulebook(rules), observer);
  for (const hero of world.heroes) {
    const {
      level = 0,
      hp,
      xp = level === 0 ? 0 : 200 + 50 * level,
      fights = 0,
      shift,
      effect,
    } = specs[hero.id]!;
    while (hero.level < level) hero.gainLevel();
    hero.setHp(hp ?? hero.maxHp);
    Object.assign(hero, { xp, fights });
    if (shift !== undefined) hero.shift(Math.fround(shift));
    if (effect) hero.setEffect(effect, effect.rounds);
  }

  /** Plays a round. An angel named by its kind alone comes to cell 0 0. */
  function round(moves = '', ...angels: (AngelKind | AngelSpawn)[]) {
    playRound(world, {
      number: 1,
      moveOf: (id) => (moves[id] ?? '_').charCodeAt(0),
      angels: angels.map((angel) => (typeof angel === 'string' ? { kind: angel, row: 0, col: 0 } : angel)),
    });
  }
  return {
    world,
    heroes: world.heroes,
    first: world.heroes[0]!,
    second: world.heroes[1]!,
    log,
    hits,
    fights,
    round,
  };
}

/** One fight and nothing else. With no terrain, nobody has a land bonus. */
export function fight(first: HeroSpec, second: HeroSpec, terrain?: Terrain, rules?: RuleValues) {
  const staged = scene([first, second], { terrain, rules });
  battle(staged.first, staged.second, staged.world);
  return staged;
}

const letters = (alphabet: string, length: number) =>
  fc.string({ unit: fc.constantFrom(...alphabet.split('')), minLength: length, maxLength: length });
const exactly = <Item>(length: number, item: fc.Arbitrary<Item>) =>
  fc.array(item, { minLength: length, maxLength: length });

/** Small, crowded inputs of both stages. */
export const anyInput: fc.Arbitrary<LeagueInput> = fc
  .record({
    rows: fc.integer({ min: 1, max: 3 }),
    cols: fc.integer({ min: 1, max: 3 }),
    heroes: fc.integer({ min: 1, max: 9 }),
    rounds: fc.integer({ min: 1, max: 12 }),
  })
  .chain(({ rows, cols, heroes, rounds }) => {
    const cell = { row: fc.nat(rows - 1), col: fc.nat(cols - 1) };
    const plain = { noNullPrototype: true };
    const angel = fc.record(
      { kind: fc.constantFrom(...STANDARD_KINDS, 'Spawner', 'Spawner'), ...cell },
      plain,
    );
    return fc.record(
      {
        terrain: exactly(rows, letters('LVDW', cols)),
        heroes: exactly(heroes, fc.record({ class: fc.constantFrom(...HERO_CLASSES), ...cell }, plain)),
        moves: exactly(rounds, letters('UDLR____', heroes)),
        angels: exactly(rounds, fc.array(angel, { maxLength: 5 })),
      },
      { ...plain, requiredKeys: ['terrain', 'heroes', 'moves'] },
    );
  });
