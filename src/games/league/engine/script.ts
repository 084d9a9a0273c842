import {
  letterOf,
  stageOf,
  TERRAINS,
  type AngelSpawn,
  type Cell,
  type LeagueInput,
  type Move,
  type Terrain,
} from '../vocabulary.ts';
import type { Observer } from './events.ts';
import type { Hero } from './hero.ts';
import { playRound, type Round } from './round-runner.ts';
import type { Rulebook } from './rulebook.ts';
import { World } from './world.ts';

const TERRAIN_BY_LETTER = new Map<string | undefined, Terrain>(
  TERRAINS.map((name) => [letterOf(name), name]),
);

/** The terrain of a cell, or undefined off the map. */
export const terrainAt = (rows: readonly string[], { row, col }: Cell): Terrain | undefined =>
  TERRAIN_BY_LETTER.get(rows[row]?.[col]);

class ScriptedRound implements Round {
  constructor(
    readonly number: number,
    private readonly moves: string,
    readonly angels: readonly AngelSpawn[],
  ) {}

  moveOf(id: number): Move {
    return this.moves.charCodeAt(id);
  }
}

/** Plays a whole input, and returns the heroes as they end. */
export function playScript(input: LeagueInput, rulebook: Rulebook, observer?: Observer): readonly Hero[] {
  const { heroes, terrain, moves, angels } = input;
  const opening = { stage: stageOf(input), heroes, terrainAt: (cell: Cell) => terrainAt(terrain, cell) };
  const world = new World(opening, rulebook, observer);
  moves.forEach((letters, at) => playRound(world, new ScriptedRound(at + 1, letters, angels?.[at] ?? [])));
  return world.heroes;
}
