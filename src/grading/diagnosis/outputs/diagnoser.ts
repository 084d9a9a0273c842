import type { Section } from '../../../core/assignment.ts';
import type { Game } from '../../../core/game.ts';
import { unlessRefused } from '../../../core/input-error.ts';
import type { RuleValues, Setting } from '../../../core/rule-table.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { Problem } from '../../cases/problem.ts';
import type { Comparison } from '../../suite/compare.ts';
import { MistakeSearch, type Failure } from './search.ts';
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
  /** The section of a case's expected output that holds a line (from 1). Undefined for a foreign case. */
  sectionOf(name: string, line: number): Section | undefined;
}

/** Undefined for a suite of which `sim` reproduces no case, as it is then not the game's. */
export function makeDiagnoser(
  game: Game,
  cases: readonly SuiteCase[],
  { settings, compare }: DiagnoserOptions,
): Diagnoser | undefined {
  const problem = new Problem(game, settings);
  const playable: KnownCase[] = [];
  const foreign = new Set(cases.map(({ name }) => name));
  for (const { name, input, expected } of cases) {
    const known = unlessRefused(() => knownCase(problem, name, problem.assignment.read(input, {}), compare));
    if (!known) continue;
    playable.push(known);
    if (known.right.fingerprint === fingerprintOf(expected, compare)) foreign.delete(name);
  }
  if (foreign.size === cases.length) return undefined;

  playable.sort((a, b) => a.right.work - b.right.work);
  const replays = new Replays(problem, compare);
  const misreadings = misreadingsOf(problem);
  let numbers: SuspectNumber[] | undefined;

  function diagnose(
    wrong: ReadonlyMap<string, string>,
    passed: Iterable<string>,
    failed: number,
  ): Diagnosis | null {
    const failures = playable
      .filter(({ name }) => wrong.has(name) && !foreign.has(name))
      .map((known): Failure => ({ known, fingerprint: fingerprintOf(wrong.get(known.name)!, compare) }));
    if (failures.length === 0) return null;
    const passedNames = new Set(passed);
    const passedCases = playable.filter(({ name }) => passedNames.has(name));
    numbers ??= suspectNumbersOf(problem);
    const finding = new MistakeSearch(replays, failures, passedCases).find(misreadings, numbers);
    if (!finding) return null;

    const explained = new Set(finding.failures.map(({ known }) => known.name));
    return {
      set: finding.mistakes[0]!,
      explained: explained.size,
      failed,
      cases: cases.map(({ name }) => name).filter((name) => explained.has(name)),
      message: messageFor(finding.mistakes, explained.size, failed, problem),
    };
  }

  return {
    foreign: [...foreign],
    diagnose,
    sectionOf(name, line) {
      const { expected } = cases.find((one) => one.name === name)!;
      return foreign.has(name) ? undefined : problem.assignment.sectionOf(expected, line);
    },
  };
}
