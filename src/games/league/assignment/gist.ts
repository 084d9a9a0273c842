import type { LeagueInput } from '../vocabulary.ts';
import { firstIdOf } from './cuts.ts';

type Words = readonly string[];

/** Stands for a number that may change as a script is cut. */
const ANY = '#';
/** A result line is a class, a level, XP and HP, and then a cell. */
const RESULT_ROW_AT = 4;
const HERO_CLASS = /^(Knight|Pyromancer|Rogue|Wizard)$/;

const wordsOf = (line: string): Words => line.trim().split(/\s+/);
const isNumber = (word: string | undefined): boolean => word !== undefined && /^-?\d+$/.test(word);
const isResult = ([first]: Words): boolean => /^[KPRW]$/.test(first!);
const numbersOf = (words: Words): string => words.filter(isNumber).join();
const textOf = (words: Words): string => words.filter((word) => !isNumber(word)).join();

/** The lines up to the next heading, and that heading. */
function restOfSection(lines: readonly string[]): Words[] {
  const heading = lines.findIndex((line) => line.includes('~~'));
  return (heading < 0 ? lines : lines.slice(0, heading + 1)).map(wordsOf);
}

const countOf = (line: Words | undefined, among: readonly Words[]): number =>
  among.filter((other) => other.join() === line?.join()).length;

/** Whether one line is the other with a slip in it, and not another event. */
const areAlike = (right: Words, wrong: Words): boolean =>
  textOf(right) === textOf(wrong) || (numbersOf(right) === numbersOf(wrong) && numbersOf(right) !== '');

/** Heroes keep the ids that they had before any cut. Of another number, only how far it is from the right one is kept. */
function lineGist(script: LeagueInput, line: Words, right = line): string {
  const gistAt = (word: string, at: number): string => {
    if (!isNumber(word)) return word;
    if (HERO_CLASS.test(line[at - 1] ?? '')) return String(firstIdOf(script, Number(word)));
    if (word === right[at] || !isNumber(right[at])) return ANY;
    const isPlace = isResult(right) ? at >= RESULT_ROW_AT : !right.includes('level');
    return isPlace ? 'elsewhere' : `off by ${Number(word) - Number(right[at])}`;
  };
  return line.map(gistAt).join(' ');
}

/** See `Assignment.classifyDifference`. */
export function classifyDifference(
  script: LeagueInput,
  expected: readonly string[],
  actual: readonly string[],
): string {
  const [wanted, got] = [restOfSection(expected), restOfSection(actual)];
  const [right, wrong] = [wanted[0], got[0]];
  if (!right) return `extra ${lineGist(script, wrong!)}`;
  const rightGist = lineGist(script, right);
  const wrongGist = wrong && lineGist(script, wrong, right);
  if (isResult(right)) {
    const id = script.heroes.length - wanted.filter(isResult).length;
    return `result ${firstIdOf(script, id)} is ${wrongGist ?? 'missing'} for ${rightGist}`;
  }

  const isMissing = countOf(right, wanted) > countOf(right, got);
  const isExtra = countOf(wrong, got) > countOf(wrong, wanted);
  if (isMissing && !(isExtra && areAlike(right, wrong!))) return `missing ${rightGist}`;
  if (isExtra && !isMissing) return `extra ${lineGist(script, wrong!)}`;
  return isMissing ? `${wrongGist!} for ${rightGist}` : `${lineGist(script, wrong!)} before ${rightGist}`;
}
