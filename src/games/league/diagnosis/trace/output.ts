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

/** Finds the last result line for each hero. It reads from the end, so a long log costs nothing. */
function findResults(text: string, heroes: number): { results: string[]; rest: string } | undefined {
  const results: string[] = [];
  let [end, skipped] = [text.length, ''];
  while (results.length < heroes) {
    if (end <= 0) return undefined;
    const start = text.lastIndexOf('\n', end - 1);
    const line = evened(text.slice(start + 1, end));
    if (RESULT.test(line)) results.push(line);
    else skipped = `\n${line}${skipped}`;
    end = start;
  }
  return { results: results.reverse(), rest: text.slice(0, Math.max(0, end)) + skipped };
}

/** Splits a text into its lines that are not empty, each with single spaces. */
export const splitEvenly = (text: string): string[] =>
  text
    .split('\n')
    .map(evened)
    .filter((line) => line !== '');

/** Undefined if a hero has no result line. */
export const readResults = (text: string, { heroes }: LeagueInput): string[] | undefined =>
  findResults(text, heroes.length)?.results;

/** Reads how the game ends for each hero, whatever the wording. Undefined if a hero has no result line. */
export const readEndStates = (text: string, game: LeagueInput): string[] | undefined =>
  readResults(text, game)?.map((line) => parseNumbers(line).join());

/** Undefined unless the output has a result line for each hero. */
export function readOutput(text: string, heroes: number): ParsedOutput | undefined {
  const found = findResults(text, heroes);
  return found && { log: splitEvenly(found.rest), results: found.results };
}

/** Each kind of line, by the words that a misspelt one is likeliest to keep. The first that fits counts. */
const LINE_KINDS = [
  ['heading', /~|^\W*(round|results)\b/i, 'a heading'],
  ['spawn', /(angel|spawn).*\d\D+\d+\W*$/i, "an angel's appearance"],
  ['kill', /^\D*\d[^a-z]*[a-z].*[a-z] \d+\W*$(?<!level \d+\W*)/i, 'a kill in a fight'],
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
export function parseHeroIds(line: string, kind = classifyLine(line)): number[] {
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
