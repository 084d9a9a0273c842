import type { LeagueInput } from '../../vocabulary.ts';
import { SHOWN_FIELDS, type ResultField } from './recorder.ts';

/** An output as a program wrote it, with its spacing made even and its empty lines left out. */
export interface ParsedOutput {
  readonly log: readonly string[];
  readonly results: readonly string[];
}

/** A result line, even one that is misspelt. */
const RESULT = /^[a-z]+:? ([a-z]+\.?|(-?\d+(\.\d+)?,? ){4}-?\d+(\.\d+)?)$/i;

export const parseNumbers = (line: string): number[] => (line.match(/-?\d+(\.\d+)?/g) ?? []).map(Number);

const evened = (line: string): string => (/\s\s|[^\S ]/.test(line) ? line.replace(/\s+/g, ' ') : line).trim();

/** Takes the last result line for each hero out of `lines`. */
function takeResults(lines: string[], heroes: number): string[] | undefined {
  const results: string[] = [];
  for (let at = lines.length - 1; at >= 0 && results.length < heroes; at--)
    if (RESULT.test(evened(lines[at]!))) results.push(evened(lines.splice(at, 1)[0]!));
  return results.length < heroes ? undefined : results.reverse();
}

/** Splits a text into its lines that are not empty, each with single spaces. */
export const splitEvenly = (text: string): string[] =>
  text
    .split('\n')
    .map(evened)
    .filter((line) => line !== '');

/** Reads how the game ends for each hero, whatever the wording. Undefined if a hero has no result line. */
export const readEndStates = (text: string, { heroes }: LeagueInput): string[] | undefined =>
  takeResults(text.split('\n'), heroes.length)?.map((line) => parseNumbers(line).join());

/** Undefined unless the output has a result line for each hero. */
export function readOutput(text: string, heroes: number): ParsedOutput | undefined {
  const lines = text.split('\n');
  const results = takeResults(lines, heroes);
  return results && { log: lines.map(evened).filter((line) => line !== ''), results };
}

/** Each kind of line, by the words that a misspelt one is likeliest to keep. The first that fits counts. */
const LINE_KINDS = [
  ['heading', /~|^\W*(round|results)\b/i, 'a heading'],
  ['spawn', /(angel|spawn).*\d\D+\d+\W*$/i, "an angel's appearance"],
  ['kill', /\d.*[a-z].*[a-z] \d+\W*$(?<!level \d+\W*)/i, 'a kill in a fight'],
  ['level', /level \d|reached/i, 'a new level'],
  ['revival', /\d.*life/i, 'a revival'],
  ['death', /\d.*kill/i, 'a kill by an angel'],
  ['visit', /^\D+ \d+\W*$/, "an angel's visit"],
] as const;

export type LineKind = (typeof LINE_KINDS)[number][0];

export const classifyLine = (line: string): LineKind | undefined =>
  /^\S*angel \S+ was|spawned/i.test(line)
    ? 'spawn'
    : LINE_KINDS.find(([, pattern]) => pattern.test(line))?.[0];

export const describeLineKind = (kind: LineKind): string => LINE_KINDS.find(([name]) => name === kind)![2];

/** The ids of the heroes that a line of the log names. */
export function parseHeroIds(line: string): number[] {
  const kind = classifyLine(line);
  if (kind === undefined || kind === 'heading' || kind === 'spawn') return [];
  return parseNumbers(line).slice(0, kind === 'kill' ? 2 : 1);
}

/** The largest error in HP that rounding can cause, as a hero may take two hits and an effect in one round. */
const MOST_ROUNDING_ERROR = 3;

/** A field of a result line that is wrong. */
export interface FieldDifference {
  readonly hero: number;
  readonly field: ResultField;
  readonly note: string;
  readonly isOfLife?: boolean;
  readonly isSlight?: boolean;
}

export function compareResults(
  hero: number,
  expected: string,
  actual: string,
  isRefilled: boolean,
): FieldDifference[] {
  const [right, got] = [expected, actual].map((line) => {
    const [level, xp, hp, row, col] = parseNumbers(line);
    return level === undefined ? undefined : { cell: `${row!} ${col!}`, hp: hp!, xp: xp!, level };
  });
  if (!right || !got) {
    const living = right ?? got;
    if (!living) return [];
    const note = right ? `HP ${living.hp}, yours dead` : `dead, yours HP ${living.hp}`;
    return [{ hero, field: 'hp', note, isOfLife: true, isSlight: living.hp <= MOST_ROUNDING_ERROR }];
  }
  return SHOWN_FIELDS.filter((field) => right[field] !== got[field]).map((field) => ({
    hero,
    field: field === 'hp' && (isRefilled || right.level !== got.level) ? 'refill' : field,
    note: `${field.length === 2 ? field.toUpperCase() : field} ${right[field]}, yours ${got[field]}`,
    isSlight: field === 'hp' && Math.abs(right.hp - got.hp) <= MOST_ROUNDING_ERROR,
  }));
}
