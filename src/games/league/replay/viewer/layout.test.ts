import { describe, expect, it } from 'vitest';
import { rulebook } from '../../testing.ts';
import { record } from '../record.ts';
import { randomGame, WIZARD_AND_ROGUE } from '../testing.ts';
import { countRoom, findCentre, layOutHeroes, measureArea } from './layout.ts';
import { buildHeroFrames } from './playback.ts';

const ONE_CELL = { top: 0, left: 0, rows: 1, cols: 1 };
const walk = (...moves: string[]) => record({ ...WIZARD_AND_ROGUE, moves }, rulebook());

describe('the area drawn', () => {
  it('grows only on the sides where heroes leave the map', () => {
    expect(measureArea(walk('__'))).toEqual(ONE_CELL);
    expect(measureArea(walk('UR', '_R'))).toEqual({ top: -1, left: 0, rows: 2, cols: 3 });
  });

  it('stops three cells out, and keeps a hero that goes further on its rim', () => {
    const area = measureArea(walk(...Array<string>(9).fill('LD')));
    expect(area).toEqual({ top: 0, left: -3, rows: 4, cols: 4 });
    expect(findCentre({ row: 0, col: -9 }, area)).toEqual(findCentre({ row: 0, col: -3 }, area));
  });
});

describe('a cell', () => {
  const crowd = (size: number) => buildHeroFrames(record(randomGame(1, size, 0, 0), rulebook()), 0);

  it.each([1, 2, 3, 5, 9])('gives each of %s heroes a place of its own', (size) => {
    const { shown, rest } = layOutHeroes(crowd(size), ONE_CELL, { round: 0, chosen: undefined, room: 9 })[0]!;
    expect(new Set(shown.map(({ slot }) => `${slot.x} ${slot.y}`)).size).toBe(size);
    expect(rest).toEqual([]);
  });

  it('has room for more heroes as it grows', () => {
    expect([15, 26, 50, 60, 200].map(countRoom)).toEqual([1, 1, 2, 4, 9]);
  });

  it('shows the chosen hero of a crowd that does not fit, and counts the rest', () => {
    const heroes = crowd(30);
    const { shown, rest } = layOutHeroes(heroes, ONE_CELL, { round: 0, chosen: heroes[20], room: 9 })[0]!;
    expect(shown.map(({ hero }) => hero.id)).toEqual([20]);
    expect(rest).toHaveLength(29);
  });

  it('otherwise shows a hero under an effect, and a living one before a dead one', () => {
    const foremost = (round: number) => {
      const heroes = buildHeroFrames(walk('__', '__'), round);
      const cell = layOutHeroes(round === 1 ? heroes.reverse() : heroes, ONE_CELL, {
        round,
        chosen: undefined,
        room: 1,
      });
      return cell[0]!.shown.map(({ hero }) => hero.name);
    };
    expect([foremost(1), foremost(2)]).toEqual([['Wizard 0'], ['Rogue 1']]);
  });

  it('shows a hero in the round of its death, and then a grave unless it is chosen', () => {
    const recording = walk('__', '__', '__');
    const buried = (round: number, chosen = -1) => {
      const heroes = buildHeroFrames(recording, round);
      return layOutHeroes(heroes, ONE_CELL, { round, chosen: heroes[chosen], room: 9 })[0]!.buried.map(
        ({ name }) => name,
      );
    };
    expect([buried(2), buried(3), buried(3, 0)]).toEqual([[], ['Wizard 0'], []]);
  });
});
