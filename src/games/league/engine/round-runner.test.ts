import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { explainer } from '../output/observers.ts';
import { writeReport } from '../output/writer.ts';
import { anyInput, knight, rogue, rulebook, scene, wizard } from '../testing.ts';
import type { Hero } from './hero.ts';
import { playScript } from './round-runner.ts';

const burn = (damage: number) => ({ ability: 'ignite', damage, rounds: 2, stuns: false }) as const;
const paralysis = (damage: number) => ({ ability: 'paralysis', damage, rounds: 2, stuns: true }) as const;

describe('a round', () => {
  it('moves each hero by its letter', () => {
    const { heroes, round } = scene([0, 10, 20, 30, 40].map((col) => knight({ row: 5, col })));
    round('UDLR_');
    expect(heroes.map(({ row, col }) => `${row} ${col}`)).toEqual(['4 0', '6 10', '5 19', '5 31', '5 40']);
  });

  it('runs an effect for its rounds, and loses the moves of a stunned hero', () => {
    const { first, round } = scene([knight({ effect: paralysis(30) })]);
    const states = [1, 2, 3].map(() => (round('R'), [first.hp, first.col]));
    expect(states).toEqual([
      [870, 0],
      [840, 0],
      [840, 1],
    ]);
  });

  it('lets a burning hero move', () => {
    const { first, round } = scene([knight({ effect: burn(30) })]);
    round('R');
    expect([first.hp, first.col]).toEqual([870, 1]);
  });

  it('has a hero that an effect kills die where it stands, unlogged, and keeps the rest of its effect', () => {
    const { first, second, round, log } = scene([knight({ hp: 30, effect: burn(30) }), rogue()]);
    round('R_');
    round('R_');
    expect(first).toMatchObject({ alive: false, col: 0, effectRoundsLeft: 1 });
    expect([log, second.xp, second.hp]).toEqual([[], 0, 600]);
  });

  it.each([
    ['comes after the effect', burn(20), {}, 352],
    ['comes first under before_effect', burn(20), { 'reading.strategy_order': 'before_effect' }, 440],
    ['is skipped by the stunned', paralysis(20), {}, 440],
    ['is used by the stunned under apply', paralysis(20), { 'reading.strategy_when_stunned': 'apply' }, 352],
  ])('has a strategy that %s', (_title, effect, rules, hp) => {
    const { first, round } = scene([knight({ hp: 460, effect })], { rules });
    round();
    expect(first.hp).toBe(hp);
  });

  it('orders fights by the first id and then the second, over the whole map', () => {
    const { round, fights } = scene([0, 1, 0, 1, 0].map((col) => wizard({ col })));
    round();
    expect(fights).toEqual([
      [0, 2],
      [0, 4],
      [1, 3],
      [2, 4],
    ]);
  });

  it('passes over a pair once either is dead', () => {
    const { round, fights } = scene([wizard(), wizard({ hp: 1 }), knight(), wizard()], {
      stage: 1,
      rules: { 'knight.slam.damage': 300, 'wizard.drain.share': 1 },
    });
    round();
    expect(fights).toEqual([
      [0, 1],
      [0, 2],
      [2, 3],
    ]);
  });

  it('lets heroes leave the map, and fight there on no terrain', () => {
    const heroes = [
      { class: 'knight', row: 0, col: 0 } as const,
      { class: 'knight', row: 0, col: 0 } as const,
    ];
    expect(writeReport({ terrain: ['L'], heroes, moves: ['UU'] }, rulebook())).toBe(
      'K 0 0 580 -1 0\nK 0 0 580 -1 0\n\n',
    );
  });
});

describe('any game', () => {
  it('ends the same with and without an observer', () => {
    const book = rulebook();
    const snapshot = ({ hp, xp, level, row, col, fights, effect }: Hero) => [
      hp,
      xp,
      level,
      row,
      col,
      fights,
      effect,
    ];
    fc.assert(
      fc.property(anyInput, (input) => {
        const observer = explainer(() => undefined);
        expect(playScript(input, book, observer).map(snapshot)).toEqual(
          playScript(input, book).map(snapshot),
        );
      }),
    );
  });

  it('has each angel visit just the heroes that a search of all would find', () => {
    fc.assert(
      fc.property(anyInput, fc.constantFrom('xp', 'revives'), (input, reading) => {
        let heroes: readonly Hero[] = [];
        const [found, visited]: [number[], number[]] = [[], []];
        const quiet = {
          ...input,
          moves: ['_'.repeat(input.heroes.length), ...input.moves],
          angels: [[], ...(input.angels ?? [])],
        };
        playScript(quiet, rulebook({ 'reading.mutual_kill': reading }), {
          roundEnded: (event) => (heroes = event.heroes),
          angelSpawned({ kind, row, col }) {
            const there = heroes.filter((hero) => hero.row === row && hero.col === col);
            found.push(...there.filter(({ alive }) => alive === (kind !== 'Spawner')).map(({ id }) => id));
          },
          angelVisited: ({ hero }) => visited.push(hero.id),
        });
        expect(visited).toEqual(found);
      }),
    );
  });

  it('pairs just the heroes that a search of all pairs would, in its order', () => {
    const cell = fc.record({ row: fc.integer({ min: -9, max: 9 }), col: fc.integer({ min: -9, max: 9 }) });
    fc.assert(
      fc.property(fc.array(cell, { minLength: 1, maxLength: 120, size: 'max' }), (cells) => {
        const { round, fights } = scene(cells.map(wizard), { rules: { 'wizard.drain.share': 0 } });
        round();
        const pairs = cells.flatMap((one, a) =>
          cells.flatMap((other, b) =>
            a < b && one.row === other.row && one.col === other.col ? [[a, b]] : [],
          ),
        );
        expect(fights).toEqual(pairs);
      }),
    );
  });
});
