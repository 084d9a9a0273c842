import { distinct, sharedLength } from '../../../../core/lists.ts';
import { splitEvenly } from '../trace/output.ts';

const MOST_SLIPS = 5;
const MOST_WORDS = 3;

/** Words that a program prints in place of others. */
export interface Slip {
  readonly right: string;
  readonly wrong: string;
  /** A word of the lines that have the slip, if not all do. */
  readonly beside: string | undefined;
}

interface CaseOutput {
  readonly right: string;
  readonly printed: string;
}

const isNumeric = (word: string): boolean => /\d/.test(word);
const padded = (words: string): string => ` ${words} `;

const holds = (line: string, words: string, beside = words): boolean =>
  padded(line).includes(padded(words)) && padded(line).includes(padded(beside));

export const hasSlip = (output: string, { wrong, beside }: Slip): boolean =>
  splitEvenly(output).some((line) => holds(line, wrong, beside));

/** Gives the output as it would be without these slips. */
export function mendSlips(output: string, slips: readonly Slip[], keepsSpacing: boolean): string {
  if (slips.length === 0) return output;
  const mend = (line: string, { right, wrong, beside }: Slip): string =>
    holds(line, wrong, beside) ? padded(line).split(padded(wrong)).join(padded(right)).slice(1, -1) : line;
  const lines = keepsSpacing ? output.split('\n') : splitEvenly(output);
  return lines.map((line) => slips.reduce(mend, line)).join('\n');
}

/** The slips that would account for the first wrong line, the most general first. */
function proposeSlips({ right, printed }: CaseOutput): Slip[] {
  const [rightLines, printedLines] = [splitEvenly(right), splitEvenly(printed)];
  const at = sharedLength(rightLines, printedLines);
  const [expected, actual] = [rightLines[at], printedLines[at]];
  if (!expected || !actual) return [];
  const [wanted, got] = [expected.split(' '), actual.split(' ')];
  const start = sharedLength(wanted, got);
  const end = sharedLength(wanted.toReversed(), got.toReversed());

  const [lost, added] = [
    wanted.splice(start, wanted.length - start - end),
    got.slice(start, got.length - end),
  ];
  if ([lost, added].some((words) => words.length === 0 || words.length > MOST_WORDS || words.some(isNumeric)))
    return [];
  return [undefined, ...wanted.filter((word) => !isNumeric(word))].map((beside) => ({
    right: lost.join(' '),
    wrong: added.join(' '),
    beside,
  }));
}

/**
 * Finds consistent slips: the program never prints the right words in such a line, and a right program never the wrong
 * ones.
 */
export function findSlips(cases: readonly CaseOutput[]): Slip[] {
  const rightLines = distinct(cases.flatMap(({ right }) => splitEvenly(right)));
  const printedLines = distinct(cases.flatMap(({ printed }) => splitEvenly(printed)));
  const isConsistent = ({ right, wrong, beside }: Slip): boolean =>
    !printedLines.some((line) => holds(line, right, beside)) &&
    !rightLines.some((line) => holds(line, wrong, beside));
  const slips: Slip[] = [];
  while (slips.length < MOST_SLIPS) {
    const slip = cases
      .flatMap(({ right, printed }) => proposeSlips({ right, printed: mendSlips(printed, slips, false) }))
      .find(isConsistent);
    if (!slip) break;
    slips.push(slip);
  }
  return slips;
}
