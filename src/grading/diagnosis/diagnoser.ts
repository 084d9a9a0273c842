import { unlessRefused } from '../../core/assignment.ts';
import type { RuleValues, Setting } from '../../core/rule-table.ts';
import type { TextFile } from '../../core/text-file.ts';
import { Course } from '../cases/course.ts';
import type { Comparison } from '../compare.ts';
import { Inquiry, type Clue } from './inquiry.ts';
import { messageFor } from './message.ts';
import { fingerprintOf, knownCase, Replays, type KnownCase } from './replays.ts';
import { misreadingsOf, suspectNumbersOf, type SuspectNumber } from './suspects.ts';

export interface SuiteCase {
  readonly name: string;
  readonly input: TextFile;
  readonly expected: string;
}

export interface DiagnoserOptions {
  /** The rules that the expected outputs were made with. */
  readonly settings: readonly Setting[];
  readonly compare: Comparison;
}

export interface Diagnosis {
  /** The change of rules under which `sim` makes the student's mistake. */
  readonly set: RuleValues;
  readonly explained: number;
  readonly failed: number;
  /** The cases whose wrong output the change reproduces, in the suite's order. */
  readonly cases: readonly string[];
  readonly message: string;
}

export interface Diagnoser {
  /** The cases whose expected output is not what `sim` gives under these rules. No diagnosis claims them. */
  readonly foreign: readonly string[];
  /** `failed` also counts the cases that left no output to judge. */
  diagnose(wrong: ReadonlyMap<string, string>, passed: Iterable<string>, failed: number): Diagnosis | null;
  /** The part of an output that holds a line (from 1), as in `round 3` or `the results`. */
  sectionOf(output: string, line: number): string;
}

/** Undefined for a suite of which `sim` reproduces no case, as it is then no known game's. */
export function makeDiagnoser(
  cases: readonly SuiteCase[],
  { settings, compare }: DiagnoserOptions,
): Diagnoser | undefined {
  const course = new Course(settings);
  const playable: KnownCase[] = [];
  const foreign = new Set(cases.map(({ name }) => name));
  for (const { name, input, expected } of cases) {
    const known = unlessRefused(() => knownCase(course, name, course.read(input), compare));
    if (!known) continue;
    playable.push(known);
    if (known.right.fingerprint === fingerprintOf(expected, compare)) foreign.delete(name);
  }
  if (foreign.size === cases.length) return undefined;

  playable.sort((a, b) => a.right.work - b.right.work);
  const replays = new Replays(course, compare);
  const misreadings = misreadingsOf(course);
  let numbers: SuspectNumber[] | undefined;

  function diagnose(
    wrong: ReadonlyMap<string, string>,
    passed: Iterable<string>,
    failed: number,
  ): Diagnosis | null {
    const clues = playable
      .filter(({ name }) => wrong.has(name) && !foreign.has(name))
      .map((known): Clue => ({ known, fingerprint: fingerprintOf(wrong.get(known.name)!, compare) }));
    if (clues.length === 0) return null;
    const passedNames = new Set(passed);
    const passedCases = playable.filter(({ name }) => passedNames.has(name));
    numbers ??= suspectNumbersOf(course);
    const finding = new Inquiry(replays, clues, passedCases).find(misreadings, numbers);
    if (!finding) return null;

    const explained = new Set(finding.clues.map(({ known }) => known.name));
    return {
      set: finding.mistakes[0]!,
      explained: explained.size,
      failed,
      cases: cases.map(({ name }) => name).filter((name) => explained.has(name)),
      message: messageFor(finding.mistakes, explained.size, failed, course),
    };
  }

  return {
    foreign: [...foreign],
    diagnose,
    sectionOf: (output, line) => course.assignment.sectionOf(output, line),
  };
}
