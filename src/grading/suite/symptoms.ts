// A symptom tells how a case failed, without the numbers and names that differ between similar failures.
import { MEBIBYTE } from '../../core/files.ts';
import { unlessRefused } from '../../core/input-error.ts';
import { distinct } from '../../core/lists.ts';
import { toPlainUtf8 } from '../../core/text-file.ts';
import { ALIGNED_ITEMS, findFirstEdit } from './align.ts';
import {
  linesMatch,
  NUMBER_IN_TEXT,
  readLines,
  type Comparison,
  type Difference,
  type Line,
} from './compare.ts';
import { excerpt } from './diff.ts';
import { readJson } from './json.ts';
import { JsonShape } from './shape.ts';

const MOST_BYTES_LEARNT = 4 * MEBIBYTE;
const MOST_LINES_LEARNT = 2000;
const MOST_WORDS = 16;
/** A place in a line that takes so many different words holds data, such as a name. */
const FEWEST_NAMES = 3;

export const maskNumbers = (text: string): string => text.replace(NUMBER_IN_TEXT, '#');

const splitWords = (text: string): string[] => text.trim().split(/\s+/, MOST_WORDS);

/** A row of numbers is one `#`, however long it is. */
const maskLine = (text: string): string[] => splitWords(maskNumbers(text).replace(/#(?:[\s,]+#)+/g, '#'));

/** What right outputs look like. It is learnt when first needed, and never from a hidden case, which it might betray. */
export class OutputPatterns {
  private readonly samples: Buffer[] = [];
  private learntShape: JsonShape | undefined;
  private learntLines: string[][] | undefined;

  constructor(cases: readonly { readonly expected: Buffer; readonly isHidden: boolean }[]) {
    let bytes = 0;
    for (const { expected, isHidden } of cases) {
      if (isHidden || bytes >= MOST_BYTES_LEARNT) continue;
      this.samples.push(expected);
      bytes += expected.length;
    }
  }

  get shape(): JsonShape {
    return (this.learntShape ??= new JsonShape(
      this.samples.map((bytes) => unlessRefused(() => readJson('', bytes))),
    ));
  }

  /** A line with `#` for each number, and `*` for each word that varies among lines like it: `* has # points`. */
  generalise(text: string): string {
    const words = maskLine(text);
    const mayDiffer = Math.max(1, words.filter((word) => word !== '#').length / 2);
    const alike = (this.learntLines ??= this.learnLines()).filter(
      (other) =>
        other.length === words.length && words.filter((word, at) => word !== other[at]).length <= mayDiffer,
    );
    const varies = (at: number): boolean => distinct(alike.map((other) => other[at])).length >= FEWEST_NAMES;
    return excerpt(words.map((word, at) => (word !== '#' && varies(at) ? '*' : word)).join(' '), 0);
  }

  private learnLines(): string[][] {
    const lines = new Map<string, string[]>();
    for (const sample of this.samples) {
      for (const { text } of readLines(
        toPlainUtf8(sample).toString('utf8', 0, MOST_BYTES_LEARNT),
        'tokens',
      )) {
        if (lines.size === MOST_LINES_LEARNT) break;
        const words = maskLine(text);
        lines.set(words.join(' '), words);
      }
    }
    return [...lines.values()];
  }
}

interface SplitLine {
  readonly line: Line;
  readonly words: readonly string[];
}

/** As many lines as are aligned, from a given one on. */
function readWindow(text: string, first: Line | undefined, comparison: Comparison): SplitLine[] {
  const window: SplitLine[] = [];
  if (!first) return window;
  for (const line of readLines(text, comparison)) {
    if (line.number >= first.number) window.push({ line, words: maskLine(line.text) });
    if (window.length > ALIGNED_ITEMS) break;
  }
  return window;
}

export interface WrongText {
  readonly expected: string;
  readonly actual: string;
  readonly difference: Difference;
}

export function tellLineSymptom(
  { expected, actual, difference }: WrongText,
  patterns: OutputPatterns,
  comparison: Comparison,
  tolerance?: number,
): string {
  function measure(one: SplitLine, other: SplitLine): number {
    if (linesMatch(one.line, other.line, comparison, tolerance)) return 0;
    const shared = one.words.filter((word) => other.words.includes(word)).length;
    return 1.5 - shared / Math.max(one.words.length, other.words.length);
  }
  const wanted = readWindow(expected, difference.expected, comparison);
  const got = readWindow(actual, difference.actual, comparison);
  const edit = findFirstEdit(wanted, got, measure);
  const pattern = patterns.generalise((edit === 'extra' ? got : wanted)[0]!.line.text);
  const line =
    pattern === '' ? 'An empty line' : pattern === '#' ? 'A line of numbers' : `A line like "${pattern}"`;
  if (edit !== 'wrong') return `${line} is ${edit === 'missing' ? 'missing' : 'not expected'}.`;

  const [right, wrong] = [wanted[0]!.line.text, got[0]!.line.text].map((text) =>
    text.replace(/\s+/g, ''),
  ) as [string, string];
  if (right === wrong) return 'A line has the wrong spaces or line end.';
  return `${line} ${pattern !== '#' && maskNumbers(right) === maskNumbers(wrong) ? 'has a wrong number' : 'is wrong'}.`;
}

/** The reasons for these verdicts give limits and names of files, which may differ from case to case. */
export const SYMPTOMS = {
  timeout: 'The program takes too long.',
  'no-output': 'The program leaves no output.',
  'output-limit': 'The program writes too much.',
};

/** As Java, Python and Node name what was thrown. The last is the cause of any others. */
const THROWN = /\b(?:[A-Z]\w{0,80})?(?:Exception|Error)(?=:|$| \[)/gm;

export const findThrown = (log: string): string | undefined => log.match(THROWN)?.at(-1);

export function tellCrashSymptom(reason: string, log: string): string {
  const thrown = findThrown(log);
  return thrown === undefined ? reason : `The program crashed with ${thrown}.`;
}

/** What a checker quotes, and the numbers that it gives, differ from case to case. */
export function tellRejectionSymptom(message: string): string {
  const gist = maskNumbers(message.split('\n')[0]!.replace(/(?<!\w)(["'`]).*?\1(?!\w)/g, '$1*$1'));
  return `The checker says: ${excerpt(gist, 0)}`;
}
