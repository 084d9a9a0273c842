import type { Cut } from '../../../core/assignment.ts';
import { sumBy } from '../../../core/lists.ts';
import { terrainAt } from '../engine/script.ts';
import { COL_STEPS, ROW_STEPS, type Cell, type HeroStart, type LeagueInput } from '../vocabulary.ts';

type LeagueCut = Cut<LeagueInput>;

/** The cuts carry this along, since the ids of heroes change as others are left out. */
type CutHero = HeroStart & { readonly firstId?: number };

/** The id that a hero had before any cut. */
export const firstIdOf = ({ heroes }: { heroes: readonly CutHero[] }, id: number): number =>
  heroes[id]?.firstId ?? id;

export const angelCount = ({ angels = [] }: LeagueInput): number =>
  sumBy(angels, (ofRound) => ofRound.length);

export const estimateWork = (script: LeagueInput): number =>
  script.heroes.length * (script.moves.length + 1) + angelCount(script);

const cutText = (text: string, start: number, end: number): string => text.slice(0, start) + text.slice(end);
const cutList = <Item>(items: readonly Item[], start: number, end: number): Item[] =>
  items.toSpliced(start, end - start);

/** A script with no rounds is left alone: it has no stage, and would test a program on something new. */
function ifValid(script: LeagueInput): LeagueInput | undefined {
  const { terrain, heroes, moves, angels = [] } = script;
  const isOnMap = (cell: Cell): boolean => terrainAt(terrain, cell) !== undefined;
  const isValid = heroes.length > 0 && moves.length > 0 && [...heroes, ...angels.flat()].every(isOnMap);
  return isValid ? script : undefined;
}

/** Starts each hero where these moves would take it, so that it is in the same place once they are left out. */
const advanced = (heroes: readonly HeroStart[], moves: readonly string[]): HeroStart[] =>
  heroes.map((hero, id) => {
    const total = (steps: Int8Array): number => sumBy(moves, (letters) => steps[letters.charCodeAt(id)]!);
    return { ...hero, row: hero.row + total(ROW_STEPS), col: hero.col + total(COL_STEPS) };
  });

const heroes: LeagueCut = {
  count: (script) => script.heroes.length,
  without: (script, start, end) =>
    ifValid({
      ...script,
      heroes: cutList(
        script.heroes.map((hero, id): CutHero => ({ firstId: id, ...hero })),
        start,
        end,
      ),
      moves: script.moves.map((letters) => cutText(letters, start, end)),
    }),
};

/** Moves that are left out change where a hero ends, or else, with `keepEnds`, where it starts. */
const rounds = (keepEnds: boolean): LeagueCut => ({
  count: (script) => script.moves.length,
  without: (script, start, end) =>
    ifValid({
      terrain: script.terrain,
      heroes: keepEnds ? advanced(script.heroes, script.moves.slice(start, end)) : script.heroes,
      moves: cutList(script.moves, start, end),
      ...(script.angels && { angels: cutList(script.angels, start, end) }),
    }),
});

const steps = (keepEnds: boolean): LeagueCut => ({
  count: (script) => sumBy(script.moves, (letters) => letters.replaceAll('_', '').length),
  without(script, start, end) {
    const only = (inside: boolean): string[] => {
      let at = -1;
      const isKept = (): boolean => (++at >= start && at < end) === inside;
      return script.moves.map((letters) => letters.replace(/[^_]/g, (letter) => (isKept() ? letter : '_')));
    };
    const starts = keepEnds ? advanced(script.heroes, only(true)) : script.heroes;
    return ifValid({ ...script, heroes: starts, moves: only(false) });
  },
});

const angels: LeagueCut = {
  count: angelCount,
  without(script, start, end) {
    let at = -1;
    const isKept = (): boolean => ++at < start || at >= end;
    return { ...script, angels: script.angels!.map((ofRound) => ofRound.filter(isKept)) };
  },
};

/** Closes the map up over some rows or columns. What stood on them goes to the one that follows. */
const lines = (axis: keyof Cell): LeagueCut => ({
  count: ({ terrain }) => (axis === 'row' ? terrain : terrain[0]!).length,
  without(script, start, end) {
    const closeUp = <Thing extends Cell>(thing: Thing): Thing => ({
      ...thing,
      [axis]: thing[axis] < start ? thing[axis] : Math.max(start, thing[axis] - (end - start)),
    });
    const { terrain } = script;
    return ifValid({
      terrain: axis === 'row' ? cutList(terrain, start, end) : terrain.map((row) => cutText(row, start, end)),
      heroes: script.heroes.map(closeUp),
      moves: script.moves,
      ...(script.angels && { angels: script.angels.map((ofRound) => ofRound.map(closeUp)) }),
    });
  },
});

export const CUTS: readonly LeagueCut[] = [
  rounds(false),
  heroes,
  rounds(true),
  angels,
  steps(true),
  steps(false),
  lines('row'),
  lines('col'),
];
