// A symptom tells how a case failed, without the numbers and names that differ between similar failures.
import { digestParts } from '../../core/digest.ts';
import { MEBIBYTE } from '../../core/files.ts';
import { unlessRefused } from '../../core/input-error.ts';
import { distinct } from '../../core/lists.ts';
import { toPlainUtf8 } from '../../core/text-file.ts';
import { ALIGNED_ITEMS, findFirstEdit } from './align.ts';
import { ByteText } from './byte-text.ts';
import {
  linesMatch,
  NUMBER_IN_TEXT,
  readLines,
  readLinesFrom,
  type Comparison,
  type Difference,
  type Line,
} from './compare.ts';
import { excerpt } from './diff.ts';
import { readJsonSample } from './json.ts';
import { JsonShape } from './shape.ts';

const MOST_BYTES_LEARNT = 4 * MEBIBYTE;
const MOST_LINES_LEARNT = 2000;
const MOST_WORDS = 16;
/** The words of a line are looked for in this many characters, once its numbers are masked. */
const LONGEST_MASKED = 1 << 16;
/** A place in a line that takes so many different words holds data, such as a name. */
const FEWEST_NAMES = 3;

export const maskNumbers = (text: string): string => text.replace(NUMBER_IN_TEXT, '#');

/** `maskNumbers` for a text that comes in parts, any of which may end within a number. */
function* maskParts(parts: Iterable<string>): Generator<string> {
  let undecided = '';
  for (const part of parts) {
    const text = undecided + part;
    const pieces = text.split(NUMBER_IN_TEXT);
    const [number, after] = [pieces.at(-2), pieces.at(-1)!];
    // The next part may go on with a number that ends in `1`, `1.` or `1e-`, or start one after a `-`.
    const isOpen = number !== undefined && after.length <= 2;
    const kept = isOpen ? number.length + after.length : Number(after.endsWith('-'));
    yield maskNumbers(text.slice(0, text.length - kept));
    // A short number that can go on in the same ways stands in for one that may be huge.
    undecided = isOpen ? (/e/i.test(number) ? '0e0' : '0') + after : '-'.repeat(kept);
  }
  yield maskNumbers(undecided);
}

const decodeInParts = ({ source, start, end }: Line): Iterable<string> => source.decodeInParts(start, end);

/** The first words of a line. A row of numbers is one `#`, however long it is. */
function maskLine(line: Line): string[] {
  let masked = '';
  for (const part of maskParts(decodeInParts(line))) {
    masked = (masked + part).trimStart().replace(/#(?:[\s,]+#)+/g, '#');
    if (masked.length > LONGEST_MASKED) break;
  }
  return masked.trim().split(/\s+/, MOST_WORDS);
}

function* decodeWithoutSpace(line: Line): Generator<string> {
  for (const part of decodeInParts(line)) yield part.replace(/\s+/g, '');
}

/** The same for lines that differ only in their numbers and spacing. */
const digestWording = (line: Line): string => digestParts(maskParts(decodeWithoutSpace(line)));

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
      this.samples.map((bytes) => unlessRefused(() => readJsonSample(bytes))),
    ));
  }

  /** A line's masked words, with `*` for each that varies among lines like it: `* has # points`. */
  generalise(words: readonly string[]): string {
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
      const text = toPlainUtf8(sample).toString('utf8', 0, MOST_BYTES_LEARNT);
      for (const line of readLines(new ByteText(Buffer.from(text)), 'tokens')) {
        if (lines.size === MOST_LINES_LEARNT) break;
        const words = maskLine(line);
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
function readWindow(first: Line | undefined, comparison: Comparison): SplitLine[] {
  const window: SplitLine[] = [];
  for (const line of readLinesFrom(first, comparison))
    if (window.push({ line, words: maskLine(line) }) > ALIGNED_ITEMS) break;
  return window;
}

export function tellLineSymptom(
  { expected, actual }: Difference,
  patterns: OutputPatterns,
  comparison: Comparison,
  tolerance?: number,
): string {
  function measure(one: SplitLine, other: SplitLine): number {
    if (linesMatch(one.line, other.line, comparison, tolerance)) return 0;
    const shared = one.words.filter((word) => other.words.includes(word)).length;
    return 1.5 - shared / Math.max(one.words.length, other.words.length);
  }
  const [wanted, got] = [readWindow(expected, comparison), readWindow(actual, comparison)];
  const edit = findFirstEdit(wanted, got, measure);
  const pattern = patterns.generalise((edit === 'extra' ? got : wanted)[0]!.words);
  const line =
    pattern === '' ? 'An empty line' : pattern === '#' ? 'A line of numbers' : `A line like "${pattern}"`;
  if (edit !== 'wrong') return `${line} is ${edit === 'missing' ? 'missing' : 'not expected'}.`;

  if (linesMatch(expected, actual, 'legacy')) return 'A line has the wrong spaces or line end.';
  const hasWrongNumber = pattern !== '#' && digestWording(expected!) === digestWording(actual!);
  return `${line} ${hasWrongNumber ? 'has a wrong number' : 'is wrong'}.`;
}

/** The reasons for these verdicts give limits and names of files, which may differ from case to case. */
export const SYMPTOMS = {
  timeout: 'The program takes too long.',
  'no-output': 'The program leaves no output.',
  'output-limit': 'The program writes too much.',
};

/** The name of an exception in Java, Python or Node. In a chain of exceptions, the last is the cause. */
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
