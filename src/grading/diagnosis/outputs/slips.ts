import { distinct, sharedLength } from '../../../core/lists.ts';
import { firstDifference, linesOf, type Comparison } from '../../suite/compare.ts';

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

const linesIn = (output: string): string[] => Array.from(linesOf(output, 'tokens'), ({ key }) => key);

export const isIn = (output: string, { wrong, beside }: Slip): boolean =>
  linesIn(output).some((line) => holds(line, wrong, beside));

/** The output as it would be without these slips. */
export function mended(output: string, slips: readonly Slip[], compare: Comparison): string {
  if (slips.length === 0) return output;
  const mend = (line: string, { right, wrong, beside }: Slip): string =>
    holds(line, wrong, beside) ? padded(line).split(padded(wrong)).join(padded(right)).slice(1, -1) : line;
  const lines = compare === 'exact' ? output.split('\n') : linesIn(output);
  return lines.map((line) => slips.reduce(mend, line)).join('\n');
}

/** The slips that would account for the first wrong line, the most general first. */
function slipsAt({ right, printed }: CaseOutput): Slip[] {
  const { expected, actual } = firstDifference(right, printed, 'tokens') ?? {};
  if (!expected || !actual) return [];
  const [wanted, got] = [expected.key.split(' '), actual.key.split(' ')];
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

/** A slip is consistent: the program never prints the right words there, and a right one never the wrong words. */
export function slipsIn(cases: readonly CaseOutput[]): Slip[] {
  const rightLines = distinct(cases.flatMap(({ right }) => linesIn(right)));
  const printedLines = distinct(cases.flatMap(({ printed }) => linesIn(printed)));
  const isConsistent = ({ right, wrong, beside }: Slip): boolean =>
    !printedLines.some((line) => holds(line, right, beside)) &&
    !rightLines.some((line) => holds(line, wrong, beside));
  const slips: Slip[] = [];
  while (slips.length < MOST_SLIPS) {
    const slip = cases
      .flatMap(({ right, printed }) => slipsAt({ right, printed: mended(printed, slips, 'tokens') }))
      .find(isConsistent);
    if (!slip) break;
    slips.push(slip);
  }
  return slips;
}
