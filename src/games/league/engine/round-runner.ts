import type { AngelKind } from '../angels.ts';
import {
  detectStage,
  TERRAINS,
  toLetter,
  type AngelSpawn,
  type Cell,
  type LeagueInput,
  type Move,
  type Terrain,
} from '../vocabulary.ts';
import { battle } from './battle.ts';
import type { Moves } from './board.ts';
import type { Observer } from './events.ts';
import type { Hero } from './hero.ts';
import type { Rulebook } from './rulebook.ts';
import { applyStrategy } from './strategies.ts';
import { World } from './world.ts';

/** One round's moves and angels, from a script or from an experiment's draws. */
export interface Round extends Moves {
  /** From 1. */
  readonly number: number;
  readonly angels: readonly AngelSpawn[];
  /** True if the angel skips this hero. Experiments use it to measure an angel's strength. */
  passesBy?(angel: AngelKind, hero: Hero): boolean;
}

/** Plays one round: effects and strategies, then moves, then battles, then angels. */
export function playRound(world: World, round: Round): void {
  world.observer.roundStarted?.({ round: round.number });
  world.board.changed.drain(takeTurn, world);
  world.board.move(round);
  world.observer.moved?.({ heroes: world.heroes });
  world.board.forEachPair(meet, world);
  for (const spawn of round.angels) spawnAngel(spawn, round, world);
  world.observer.roundEnded?.({ round: round.number, heroes: world.heroes });
}

function takeTurn(id: number, world: World): void {
  const hero = world.heroes[id]!;
  if (!hero.alive) return;
  if (hero.effectRoundsLeft > 0) takeTurnUnderEffect(hero, world);
  else if (world.hasStrategies) applyStrategy(hero, world.observer);
}

function takeTurnUnderEffect(hero: Hero, { board, observer, rulebook, hasStrategies }: World): void {
  const effect = hero.effect!;
  const usesStrategy = hasStrategies && (!effect.stuns || rulebook.strategyWhenStunned);
  if (usesStrategy && rulebook.strategyBeforeEffect) applyStrategy(hero, observer);

  const hpBefore = hero.hp;
  hero.setEffect(effect, hero.effectRoundsLeft - 1);
  hero.setHp(hpBefore - effect.damage);
  observer.effectRan?.({ hero, effect, hpBefore });
  if (!hero.alive) {
    board.bury(hero.id);
    observer.killedByEffect?.({ hero });
    return;
  }

  if (usesStrategy && !rulebook.strategyBeforeEffect) applyStrategy(hero, observer);
  if (effect.stuns) board.halt(hero.id);
}

const meet = (first: number, second: number, world: World): void =>
  battle(world.heroes[first]!, world.heroes[second]!, world);

function spawnAngel({ kind, row, col }: AngelSpawn, round: Round, world: World): void {
  const { observer, rulebook } = world;
  observer.angelSpawned?.({ kind, row, col, verb: rulebook.angels.get(kind)!.definition.verb });
  if (rulebook.mirrorsAngels) visitCell(kind, col, row, round, world);
  else if (!world.board.isDeserted(row, col)) visitCell(kind, row, col, round, world);
}

function visitCell(kind: AngelKind, row: number, col: number, round: Round, world: World): void {
  const { board, heroes, observer, rulebook } = world;
  const angel = rulebook.angels.get(kind)!;
  const visited = angel.power === 'revive' ? board.raiseDead(row, col) : board.livingAt(row, col);
  for (const id of visited) {
    const hero = heroes[id]!;
    if (!round.passesBy?.(kind, hero)) hero.accept(angel, observer);
    if (!hero.alive) board.bury(id);
  }
}

const TERRAIN_BY_LETTER = new Map<string | undefined, Terrain>(
  TERRAINS.map((name) => [toLetter(name), name]),
);

/** The terrain of a cell, or undefined off the map. */
export const findTerrain = (rows: readonly string[], { row, col }: Cell): Terrain | undefined =>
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
  const opening = {
    stage: detectStage(input),
    heroes,
    terrainAt: (cell: Cell) => findTerrain(terrain, cell),
  };
  const world = new World(opening, rulebook, observer);
  moves.forEach((letters, at) => playRound(world, new ScriptedRound(at + 1, letters, angels?.[at] ?? [])));
  return world.heroes;
}
