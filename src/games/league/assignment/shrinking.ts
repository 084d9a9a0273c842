import { sumBy } from '../../../core/lists.ts';
import type { Cut } from '../../../core/shrinker.ts';
import { findTerrain } from '../engine/round-runner.ts';
import { COL_STEPS, ROW_STEPS, type Cell, type HeroStart, type LeagueInput } from '../vocabulary.ts';
import { countAngels } from './scripts.ts';

type LeagueCut = Cut<LeagueInput>;

/** A hero keeps its original id through the cuts, since ids change as other heroes are left out. */
type CutHero = HeroStart & { readonly firstId?: number };

/** The id that a hero had before any cut. */
const findFirstId = ({ heroes }: { heroes: readonly CutHero[] }, id: number): number =>
  heroes[id]?.firstId ?? id;

const cutText = (text: string, start: number, end: number): string => text.slice(0, start) + text.slice(end);
const cutList = <Item>(items: readonly Item[], start: number, end: number): Item[] =>
  items.toSpliced(start, end - start);

/** A script with no rounds counts as invalid: it has no stage, and would test a program on something new. */
function ifValid(script: LeagueInput): LeagueInput | undefined {
  const { terrain, heroes, moves, angels = [] } = script;
  const isOnMap = (cell: Cell): boolean => findTerrain(terrain, cell) !== undefined;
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

/** Leaves out rounds. With `keepEnds`, the heroes start elsewhere, so that they still end on the same cells. */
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
  count: countAngels,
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

type LineWords = readonly string[];

/** Stands for a number that may change as a script is cut. */
const ANY = '#';
/** A result line is a class, a level, XP and HP, and then a cell. */
const RESULT_ROW_AT = 4;
const HERO_CLASS = /^(Knight|Pyromancer|Rogue|Wizard)$/;

const splitWords = (line: string): LineWords => line.trim().split(/\s+/);
const isNumber = (word: string | undefined): boolean => word !== undefined && /^-?\d+$/.test(word);
const isResult = ([first]: LineWords): boolean => /^[KPRW]$/.test(first!);
const joinNumbers = (words: LineWords): string => words.filter(isNumber).join();
const joinText = (words: LineWords): string => words.filter((word) => !isNumber(word)).join();

/** The lines up to the next heading, and that heading. */
function restOfSection(lines: readonly string[]): LineWords[] {
  const heading = lines.findIndex((line) => line.includes('~~'));
  return (heading < 0 ? lines : lines.slice(0, heading + 1)).map(splitWords);
}

const countCopies = (line: LineWords | undefined, among: readonly LineWords[]): number =>
  among.filter((other) => other.join() === line?.join()).length;

/** Whether one line is the other with a slip in it, and not another event. */
const areAlike = (right: LineWords, wrong: LineWords): boolean =>
  joinText(right) === joinText(wrong) ||
  (joinNumbers(right) === joinNumbers(wrong) && joinNumbers(right) !== '');

/**
 * Rewrites a line so that cuts do not change it. Heroes get their original ids, and another number becomes its distance
 * from the right one.
 */
function classifyLine(script: LeagueInput, line: LineWords, right = line): string {
  const classifyWord = (word: string, at: number): string => {
    if (!isNumber(word)) return word;
    if (HERO_CLASS.test(line[at - 1] ?? '')) return String(findFirstId(script, Number(word)));
    if (word === right[at] || !isNumber(right[at])) return ANY;
    const isPlace = isResult(right) ? at >= RESULT_ROW_AT : !right.includes('level');
    return isPlace ? 'elsewhere' : `off by ${Number(word) - Number(right[at])}`;
  };
  return line.map(classifyWord).join(' ');
}

/** Tells what an output first gets wrong, without anything that cuts change, such as rounds and cells. */
export function classifyDifference(
  script: LeagueInput,
  expected: readonly string[],
  actual: readonly string[],
): string {
  const [wanted, got] = [restOfSection(expected), restOfSection(actual)];
  const [right, wrong] = [wanted[0], got[0]];
  if (!right) return `extra ${classifyLine(script, wrong!)}`;
  const rightClass = classifyLine(script, right);
  const wrongClass = wrong && classifyLine(script, wrong, right);
  if (isResult(right)) {
    const id = script.heroes.length - wanted.filter(isResult).length;
    return `result ${findFirstId(script, id)} is ${wrongClass ?? 'missing'} for ${rightClass}`;
  }

  const isMissing = countCopies(right, wanted) > countCopies(right, got);
  const isExtra = countCopies(wrong, got) > countCopies(wrong, wanted);
  if (isMissing && !(isExtra && areAlike(right, wrong!))) return `missing ${rightClass}`;
  if (isExtra && !isMissing) return `extra ${classifyLine(script, wrong!)}`;
  return isMissing
    ? `${wrongClass!} for ${rightClass}`
    : `${classifyLine(script, wrong!)} before ${rightClass}`;
}
