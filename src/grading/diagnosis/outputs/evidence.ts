import { distinct, sharedLength } from '../../../core/lists.ts';

/** One case's comparable outputs: the program's, and ours without and with a suspected mistake. */
export interface Outputs {
  readonly printed: string;
  readonly without: string;
  readonly mistaken: string;
}

/** How many lines two outputs share from their start. */
const linesShared = (one: string, other: string): number =>
  one === other ? Infinity : sharedLength(one.split('\n'), other.split('\n'));

/** Where the mistake first shows, the program prints the line of one that is free of it. */
export const refutesReading = ({ printed, without, mistaken }: Outputs): boolean =>
  linesShared(printed, without) > linesShared(mistaken, without);

/**
 * Where the mistake first shows, the program prints any other line. One that went wrong earlier in the case is
 * playing another game by then, and refutes nothing.
 */
export const refutesNumber = ({ printed, without, mistaken }: Outputs): boolean =>
  mistaken !== without &&
  (printed === without || linesShared(printed, mistaken) === linesShared(mistaken, without));

const shapeOf = (line: string): string => line.replace(/-?\d+/g, '0');

/** The lines that differ from ours only in their figures. A line that comes or goes fits far too many mistakes. */
function figuresIn({ printed, without }: Omit<Outputs, 'mistaken'>): string[] {
  const [theirs, ours] = [new Set(printed.split('\n')), new Set(without.split('\n'))];
  const shapes = new Set([...ours].filter((line) => !theirs.has(line)).map(shapeOf));
  return [...theirs].filter((line) => !ours.has(line) && shapes.has(shapeOf(line)));
}

/** What speaks for the numbers that reproduce every output. */
export interface Support {
  /** The cases that only they reproduce. */
  readonly cases: readonly Omit<Outputs, 'mistaken'>[];
  /** Just one key fits, with just one value. */
  readonly isUnique: boolean;
  /** That value is from half to twice the right one, and no count, of which so few are near that one often fits alone. */
  readonly isNear: boolean;
}

/** Tens of thousands of numbers are tried, so some fit by chance. This tells those that are worth a student's time. */
export const isConvincing = ({ cases, isUnique, isNear }: Support): boolean =>
  distinct(cases.flatMap(figuresIn)).length > 1 || (isUnique && isNear);
