import type { Hero } from '../../engine/hero.ts';
import { findTerrain } from '../../engine/round-runner.ts';
import type { Cell, LeagueInput } from '../../vocabulary.ts';
import { cellKey, isSameCell } from '../scripts.ts';
import type { Watcher } from './watchers.ts';

const TWO_DIGITS = 10;

/** The parts of a map that a program misses if it reads one digit, or takes the rows for the columns. */
function listFarPlaces({ row, col }: Cell, { terrain }: LeagueInput): string[] {
  return [
    ...(row >= TWO_DIGITS ? ['a-two-digit-row'] : []),
    ...(col >= TWO_DIGITS ? ['a-two-digit-column'] : []),
    ...(row > terrain[0]!.length ? ['a-tall-map'] : []),
    ...(col > terrain.length ? ['a-wide-map'] : []),
  ];
}

/** A move that ends on an edge of the map is another situation than one that stops short of it. */
function describeMove(
  from: number,
  to: number,
  size: number,
  [back, forward]: readonly [string, string],
): string {
  const isAtEdge = to === 0 || to === size - 1;
  return `move-${to < from ? back : forward}${isAtEdge ? '-to-the-edge' : ''}`;
}

export const places: Watcher = (context) => {
  const { input } = context;
  const { terrain } = input;

  function noteWay(hero: Hero): void {
    const start = input.heroes[hero.id]!;
    if (hero.row !== start.row)
      context.inResult(describeMove(start.row, hero.row, terrain.length, ['up', 'down']), hero);
    if (hero.col !== start.col)
      context.inResult(describeMove(start.col, hero.col, terrain[0]!.length, ['left', 'right']), hero);
    const startPlaces = listFarPlaces(start, input);
    for (const place of startPlaces) context.inResult(`start-in-${place}`, hero);
    for (const place of listFarPlaces(hero, input))
      if (!startPlaces.includes(place)) context.inResult(`move-in-${place}`, hero);
  }

  return {
    hit({ attacker, victim }) {
      const { row, col, id, kind } = attacker;
      for (const place of listFarPlaces(attacker, input)) context.inHp(`fight-in-${place}`, victim);
      const isHome = (cell: Cell): boolean => findTerrain(terrain, cell) === kind.home;
      if (isHome(attacker) !== isHome(input.heroes[id]!)) context.inHp('terrain-after-a-move', victim);
      if (isHome(attacker) !== isHome({ row: col, col: row }))
        context.inHp('terrain-by-row-and-column', victim);
    },
    angelVisited({ hero }) {
      for (const place of listFarPlaces(hero, input)) context.inLog(`angel-in-${place}`);
    },
    roundEnded({ round, heroes }) {
      if (round === input.moves.length) heroes.forEach(noteWay);
    },
  };
};

/** Heroes that come to one cell and yet must not fight. */
export const meetings: Watcher = (context) => {
  let cellsBefore = context.input.heroes.map(cellKey);
  let deadBefore: readonly Hero[] = [];
  return {
    fightStarted({ first, second }) {
      const grave = deadBefore.find((dead) => isSameCell(dead, first));
      if (grave && grave.id < second.id)
        for (const hero of [first, second]) context.inHp('fight-on-a-grave', hero);
    },
    roundEnded({ heroes }) {
      const cells = heroes.map(cellKey);
      for (const hero of heroes) {
        const [here, before] = [cells[hero.id]!, cellsBefore[hero.id]];
        if (here === before) continue;
        const other = heroes[cellsBefore.indexOf(here)];
        if (!other) continue;
        if (deadBefore.includes(other)) context.inHp('step-onto-a-grave', hero);
        else if (cells[other.id] === before) context.inHp('heroes-swap-cells', hero);
        else if (cells[other.id] !== here && other.id > hero.id) context.inHp('hero-follows-another', hero);
      }
      cellsBefore = cells;
      deadBefore = heroes.filter(({ alive }) => !alive);
    },
  };
};

/** Counts and ids of two digits. */
export const longLists: Watcher = (context) => ({
  roundStarted({ round }) {
    if (round === TWO_DIGITS) context.inLog('ten-rounds');
    if ((context.input.angels?.[round - 1]?.length ?? 0) >= TWO_DIGITS)
      context.inLog('ten-angels-in-a-round');
  },
  angelVisited({ hero }) {
    if (hero.id >= TWO_DIGITS) context.inLog('two-digit-id');
  },
});
