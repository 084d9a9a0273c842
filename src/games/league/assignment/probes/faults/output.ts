/** An output as a program wrote it, with its spacing made even and its empty lines left out. */
export interface Output {
  readonly log: readonly string[];
  readonly results: readonly string[];
}

/** A result line, even one that is misspelt. */
const RESULT = /^[a-z]+:? ([a-z]+\.?|(-?\d+(\.\d+)?,? ){4}-?\d+(\.\d+)?)$/i;

export const numbersIn = (line: string): number[] => (line.match(/-?\d+(\.\d+)?/g) ?? []).map(Number);

/** Undefined unless it has a result line for each hero. */
export function readOutput(text: string, heroes: number): Output | undefined {
  const lines = text.split('\n').flatMap((line) => line.trim().replace(/\s+/g, ' ') || []);
  const places = lines.flatMap((line, at) => (RESULT.test(line) ? at : [])).slice(-heroes);
  if (places.length < heroes) return undefined;
  const isResult = new Set(places);
  return { log: lines.filter((_, at) => !isResult.has(at)), results: places.map((at) => lines[at]!) };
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

export const kindOf = (line: string): LineKind | undefined =>
  /^\S*angel \S+ was|spawned/i.test(line)
    ? 'spawn'
    : LINE_KINDS.find(([, pattern]) => pattern.test(line))?.[0];

export const wordsFor = (kind: LineKind): string => LINE_KINDS.find(([name]) => name === kind)![2];

/** The ids of the heroes that a line of the log names. */
export function heroesIn(line: string): number[] {
  const kind = kindOf(line);
  if (kind === undefined || kind === 'heading' || kind === 'spawn') return [];
  return numbersIn(line).slice(0, kind === 'kill' ? 2 : 1);
}
