import { sumBy } from '../../../core/lists.ts';
import type { Random } from '../../../core/random.ts';
import { counted } from '../../../core/wording.ts';
import type { AngelKind } from '../angels.ts';
import { findTerrain } from '../engine/round-runner.ts';
import {
  COL_STEPS,
  HERO_CLASSES,
  MOVE_LETTERS,
  ROW_STEPS,
  TERRAINS,
  toLetter,
  type AngelSpawn,
  type Cell,
  type HeroClass,
  type LeagueInput,
  type Stage,
} from '../vocabulary.ts';

export const cellKey = ({ row, col }: Cell): string => `${row} ${col}`;

export const isSameCell = (one: Cell, other: Cell): boolean => one.row === other.row && one.col === other.col;

export const countAngels = ({ angels = [] }: LeagueInput): number =>
  sumBy(angels, (ofRound) => ofRound.length);

export function describeSize(script: LeagueInput): string {
  const sizes = [counted(script.heroes.length, 'hero', 'heroes'), counted(script.moves.length, 'round')];
  return (script.angels ? [...sizes, counted(countAngels(script), 'angel')] : sizes).join(', ');
}

export const estimateWork = (script: LeagueInput): number =>
  script.heroes.length * (script.moves.length + 1) + countAngels(script);

/*
 * Scripts are built on three rows. Heroes travel along the first and step down into the second to fight. One that is
 * no longer needed stays there or steps down to the third, so it is never in the way again.
 */
const [TRAVEL_ROW, FIGHT_ROW] = [0, 1];

/** A cap on repeated angels, since a teacher's rules may put a level or an HP out of their reach. */
export const MOST_IN_A_ROW = 60;

export const repeated = (count: number, kind: AngelKind): AngelKind[] =>
  Array.from({ length: Math.min(count, MOST_IN_A_ROW) }, () => kind);

/** A hero at the end of a script, from which a longer script can go on. */
export interface Fighter extends Cell {
  readonly script: LeagueInput;
  readonly id: number;
}

/** `terrain` has a letter for each of the three rows. */
export function newFighter(name: HeroClass, terrain: readonly string[], stage: Stage): Fighter {
  const cell = { row: TRAVEL_ROW, col: 0 };
  const script = {
    terrain,
    heroes: [{ class: name, ...cell }],
    moves: [],
    ...(stage === 2 && { angels: [] }),
  };
  return { script, id: 0, ...cell };
}

/** Adds a round. Heroes without an entry in `moves` stay where they are. */
export function withRound(
  script: LeagueInput,
  moves: Readonly<Record<number, string | undefined>>,
  angels: readonly AngelSpawn[] = [],
): LeagueInput {
  return {
    ...script,
    moves: [...script.moves, script.heroes.map((_, id) => moves[id] ?? '_').join('')],
    ...(script.angels && { angels: [...script.angels, angels] }),
  };
}

export const withWait = (script: LeagueInput, rounds: number): LeagueInput =>
  rounds > 0 ? withWait(withRound(script, {}), rounds - 1) : script;

/** Plays two scripts next to each other so that they end together: waiting changes no hero that has yet to begin. */
export function sideBySide(left: LeagueInput, right: LeagueInput): LeagueInput {
  const width = left.terrain[0]!.length;
  const height = Math.max(left.terrain.length, right.terrain.length);
  const readRow = ({ terrain }: LeagueInput, at: number): string => terrain[at] ?? terrain[0]!;
  const moved = <Thing extends Cell>(thing: Thing): Thing => ({ ...thing, col: thing.col + width });
  const length = Math.max(left.moves.length, right.moves.length);
  const fromEnd = Array.from({ length }, (_, at) => at - length);
  const readMoves = ({ moves, heroes }: LeagueInput, at: number): string =>
    moves.at(at) ?? '_'.repeat(heroes.length);
  const listAngels = ({ angels }: LeagueInput, at: number): readonly AngelSpawn[] => angels?.at(at) ?? [];
  return {
    terrain: Array.from({ length: height }, (_, at) => readRow(left, at) + readRow(right, at)),
    heroes: [...left.heroes, ...right.heroes.map(moved)],
    moves: fromEnd.map((at) => readMoves(left, at) + readMoves(right, at)),
    ...(left.angels && {
      angels: fromEnd.map((at) => [...listAngels(left, at), ...listAngels(right, at).map(moved)]),
    }),
  };
}

function planWay(fightCol: number, { row }: Fighter, col: number): string {
  const along = (col < fightCol ? 'R' : 'L').repeat(Math.abs(col - fightCol));
  return `${'U'.repeat(row - TRAVEL_ROW)}${along}D`;
}

export interface Meeting {
  /** The script stops one round short of the fight. */
  readonly script: LeagueInput;
  /** The moves of the round in which they meet. */
  readonly arrival: Readonly<Record<number, string | undefined>>;
  readonly cell: Cell;
  readonly ids: readonly [number, number];
}

/** Joins two fighters' scripts, and leads both to a cell of this terrain in the first column of the right one. */
export function meeting(left: Fighter, right: Fighter, terrain: string): Meeting {
  const cell = { row: FIGHT_ROW, col: left.script.terrain[0]!.length };
  const ids = [left.id, left.script.heroes.length + right.id] as const;
  const rightWay = planWay(cell.col, right, cell.col + right.col);
  const shortWay = planWay(cell.col, left, left.col);
  // Two ways of equal length would meet on the first row, so the left fighter then waits a round.
  const leftWay = shortWay.length === rightWay.length ? `_${shortWay}` : shortWay;
  const pickMoves = (at: number): Meeting['arrival'] => ({ [ids[0]]: leftWay[at], [ids[1]]: rightWay[at] });

  const ground = right.script.terrain.with(FIGHT_ROW, terrain + right.script.terrain[FIGHT_ROW]!.slice(1));
  let script = sideBySide(left.script, { ...right.script, terrain: ground });
  const last = Math.max(leftWay.length, rightWay.length) - 1;
  for (let at = 0; at < last; at++) script = withRound(script, pickMoves(at));
  return { script, arrival: pickMoves(last), cell, ids };
}

export const several = <Item>(count: number, make: () => Item): Item[] => Array.from({ length: count }, make);

export const drawTerrain = (random: Random): string => toLetter(random.pick(TERRAINS));

/**
 * A few heroes wander over a small map, or in the far corner of one that is long enough for cells of two digits. Most
 * angels come down where a hero would be.
 */
export function drawRandomWalks(random: Random, stage: Stage, kinds: readonly AngelKind[]): LeagueInput {
  const drawSide = (): number => (random.below(5) === 0 ? random.between(11, 13) : random.between(2, 4));
  const [rows, cols, rounds] = [drawSide(), drawSide(), random.between(2, 6)];
  const terrain = several(rows, () => several(cols, () => drawTerrain(random)).join(''));
  const drawNearEnd = (side: number): number => side - 1 - random.below(Math.min(side, 4));
  const drawCell = (): Cell => ({ row: drawNearEnd(rows), col: drawNearEnd(cols) });
  const count = random.below(10) === 0 ? 11 : random.between(3, 6);
  const heroes = several(count, () => ({ class: random.pick(HERO_CLASSES), ...drawCell() }));

  const cells: Cell[] = heroes.map(({ row, col }) => ({ row, col }));
  function wander({ row, col }: Cell, id: number): string {
    const move = MOVE_LETTERS.charCodeAt(random.below(MOVE_LETTERS.length));
    const next = { row: row + ROW_STEPS[move]!, col: col + COL_STEPS[move]! };
    if (!findTerrain(terrain, next)) return '_';
    cells[id] = next;
    return String.fromCharCode(move);
  }
  const visited = [...cells];
  const drawAngel = (): AngelSpawn => ({
    kind: random.pick(kinds),
    ...random.pick(random.below(3) === 0 ? visited : cells),
  });
  const played = several(rounds, () => {
    const letters = cells.map(wander).join('');
    visited.push(...cells);
    return { letters, angels: several(random.below(4), drawAngel) };
  });

  const moves = played.map(({ letters }) => letters);
  return { terrain, heroes, moves, ...(stage === 2 && { angels: played.map(({ angels }) => angels) }) };
}
