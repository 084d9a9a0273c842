import type { AngelKind } from '../../angels.ts';
import type { AngelSpawn, Cell, HeroClass, LeagueInput, Stage } from '../../vocabulary.ts';

/*
 * Scripts are built on three rows. Heroes travel along the first and step down into the second to fight. One that is
 * no longer needed stays there or steps down to the third, so it is never in the way again.
 */
const [TRAVEL_ROW, FIGHT_ROW] = [0, 1];

/** Rules of the teacher's may put a level or an HP out of the angels' reach. */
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

/** Adds a round in which those not named stay. */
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
  const rowOf = ({ terrain }: LeagueInput, at: number): string => terrain[at] ?? terrain[0]!;
  const moved = <Thing extends Cell>(thing: Thing): Thing => ({ ...thing, col: thing.col + width });
  const length = Math.max(left.moves.length, right.moves.length);
  const fromEnd = Array.from({ length }, (_, at) => at - length);
  const movesOf = ({ moves, heroes }: LeagueInput, at: number): string =>
    moves.at(at) ?? '_'.repeat(heroes.length);
  const angelsOf = ({ angels }: LeagueInput, at: number): readonly AngelSpawn[] => angels?.at(at) ?? [];
  return {
    terrain: Array.from({ length: height }, (_, at) => rowOf(left, at) + rowOf(right, at)),
    heroes: [...left.heroes, ...right.heroes.map(moved)],
    moves: fromEnd.map((at) => movesOf(left, at) + movesOf(right, at)),
    ...(left.angels && {
      angels: fromEnd.map((at) => [...angelsOf(left, at), ...angelsOf(right, at).map(moved)]),
    }),
  };
}

function wayTo(fightCol: number, { row }: Fighter, col: number): string {
  const along = (col < fightCol ? 'R' : 'L').repeat(Math.abs(col - fightCol));
  return `${'U'.repeat(row - TRAVEL_ROW)}${along}D`;
}

export interface Meeting {
  /** It stops one round short of the fight. */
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
  const rightWay = wayTo(cell.col, right, cell.col + right.col);
  const shortWay = wayTo(cell.col, left, left.col);
  // Arriving together, they would have met on the first row.
  const leftWay = shortWay.length === rightWay.length ? `_${shortWay}` : shortWay;
  const movesAt = (at: number): Meeting['arrival'] => ({ [ids[0]]: leftWay[at], [ids[1]]: rightWay[at] });

  const ground = right.script.terrain.with(FIGHT_ROW, terrain + right.script.terrain[FIGHT_ROW]!.slice(1));
  let script = sideBySide(left.script, { ...right.script, terrain: ground });
  const last = Math.max(leftWay.length, rightWay.length) - 1;
  for (let at = 0; at < last; at++) script = withRound(script, movesAt(at));
  return { script, arrival: movesAt(last), cell, ids };
}
