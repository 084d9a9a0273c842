import type { Section } from '../../../core/assignment.ts';
import type { Game } from '../../../core/game.ts';
import { unlessRefused } from '../../../core/input-error.ts';
import { Problem } from '../../cases/problem.ts';
import type { GradedDiagnosis } from '../../gradebook/results.ts';
import type { SuiteCase, WorkerData } from '../worker-data.ts';
import { factsOf, messageFor } from './message.ts';
import { Observations } from './observations.ts';
import { comparable, knownCase, Replays, type KnownCase } from './replays.ts';
import { explain } from './search.ts';
import { isIn, mended, slipsIn } from './slips.ts';
import { suspectNumbersOf, wrongReadingsOf, type SuspectNumber } from '../suspects.ts';

export interface Diagnoser {
  /** The cases whose expected output is not what `sim` gives under these rules. No diagnosis claims them. */
  readonly foreign: readonly string[];
  /** `failed` also counts the cases that left no output to judge. */
  diagnose(
    wrong: ReadonlyMap<string, string>,
    passed: Iterable<string>,
    failed: number,
  ): GradedDiagnosis | null;
  /** The section of a case's expected output that holds a line (from 1). Undefined for a foreign case. */
  sectionOf(name: string, line: number): Section | undefined;
}

/** Undefined for a suite of which the game can play no input, as it is then another course's. */
export function makeDiagnoser(
  game: Game,
  cases: readonly SuiteCase[],
  { settings, compare }: Pick<WorkerData, 'settings' | 'compare'>,
): Diagnoser | undefined {
  const problem = new Problem(game, settings);
  const played = cases.map(({ name, input }) =>
    unlessRefused(() => knownCase(problem, name, problem.read(input), compare)),
  );
  if (played.every((known) => !known)) return undefined;

  const matching = played
    .filter((known, at): known is KnownCase => known?.right.text === comparable(cases[at]!.expected, compare))
    .sort((a, b) => a.right.work - b.right.work);
  const foreign = new Set(cases.map(({ name }) => name));
  for (const { name } of matching) foreign.delete(name);
  const replays = new Replays(problem, compare);
  const wrongReadings = wrongReadingsOf(problem);
  let numbers: SuspectNumber[] | undefined;

  function diagnose(
    wrong: ReadonlyMap<string, string>,
    passed: Iterable<string>,
    failed: number,
  ): GradedDiagnosis | null {
    const passedNames = new Set(passed);
    const outputs = matching
      .filter(({ name }) => wrong.has(name) || passedNames.has(name))
      .map((known) => ({ known, right: known.output, printed: wrong.get(known.name) ?? known.output }));
    const slips = slipsIn(outputs);
    const observations = outputs.map(({ known, printed }) => ({
      known,
      printed: comparable(mended(printed, slips, compare), compare),
    }));
    numbers ??= suspectNumbersOf(problem);
    const explanation = explain(new Observations(replays, observations), wrongReadings, numbers);

    const names = new Set(explanation.reproduced.map(({ known }) => known.name));
    const explained = cases.map(({ name }) => name).filter((name) => names.has(name) && wrong.has(name));
    if (explained.length === 0) return null;
    const shown = slips.filter((slip) => explained.some((name) => isIn(wrong.get(name)!, slip)));
    const tally = { explained: explained.length, failed };
    return {
      set: factsOf(explanation),
      ...tally,
      cases: explained,
      message: messageFor(shown, explanation, tally, problem),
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
