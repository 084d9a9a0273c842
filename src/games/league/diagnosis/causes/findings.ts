import type { Finding, FindingWithExample, Interaction } from '../../../../core/diagnosis.ts';
import { groupBy, sharedLength } from '../../../../core/lists.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import { estimateWork } from '../../assignment/scripts.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import { describeChange } from '../advice.ts';
import type { RuleChange } from '../candidates.ts';
import type { ProbeContext } from '../probes/mistakes.ts';
import type { ShapeFailure } from '../probes/shapes.ts';
import { readEndStates, splitEvenly } from '../trace/output.ts';
import { traceGame } from '../trace/trace.ts';
import type { FailedGame } from './cases.ts';
import { signEnding, type Cause } from './known.ts';
import {
  buildExample,
  describeCrash,
  describeCrashOn,
  titled,
  toDifference,
  type Description,
} from './wording.ts';

const listNames = (cases: readonly FailedGame[]): string[] => cases.map(({ name }) => name);

/** Describes a program that gave no whole output for the first probes. */
export function* describeUnplayable(
  { reference, catalogue, runs }: ProbeContext,
  failed: readonly FailedGame[],
): Interaction<FindingWithExample> {
  const run = (yield* runs.playAlone(catalogue.idle.script))!;
  const { reply, script } = run;
  if ('fault' in reply) {
    const cases = listNames(failed.filter(({ verdict }) => verdict === reply.fault));
    return { ...describeCrash(reference, run, 'on every small game that it was given'), cases };
  }
  const fault = traceGame(reference, script).examine(reply.output).faults[0]!;
  const { subject } = fault.steps[0]!;
  const failsAlike = ({ output, verdict, script: own }: FailedGame): boolean =>
    output === undefined ? verdict === 'no-output' && reply.output === '' : !readEndStates(output, own);
  return {
    kind: 'text',
    ...titled(subject.words),
    rule: subject.rule,
    example: buildExample(reference, run),
    difference: toDifference(fault),
    cases: listNames(failed.filter(failsAlike)),
  };
}

/** Finds the first line in which two texts differ. If only their spacing does, the lines are quoted to show it. */
function findFirstDifference({
  expected,
  actual,
}: FindingWithExample['example']): FindingWithExample['difference'] {
  const isOfSpacing = splitEvenly(expected).join('\n') === splitEvenly(actual).join('\n');
  const split = (text: string): string[] =>
    isOfSpacing ? text.split(/(?<=\n)/).map((line) => JSON.stringify(line)) : splitEvenly(text);
  const [right, got] = [split(expected), split(actual)];
  const at = sharedLength(right, got);
  return toDifference({ expected: right[at], actual: got[at] });
}

/** Probes are examined without regard to spacing, so an exact comparison needs this check of its own. */
export function* describeSpacing(
  { reference, comparison, catalogue, runs }: ProbeContext,
  failed: readonly FailedGame[],
): Interaction<Cause[]> {
  const differsInSpacing = (script: LeagueInput, output: string | undefined): boolean => {
    const expected = output === undefined ? output : reference.play(script);
    return expected !== output && splitEvenly(expected!).join('\n') === splitEvenly(output!).join('\n');
  };
  const run = comparison.isExact ? yield* runs.playAlone(catalogue.sample.script) : undefined;
  if (!run || 'fault' in run.reply || !differsInSpacing(run.script, run.reply.output)) return [];

  const example = buildExample(reference, run);
  const description = {
    kind: 'text',
    ...titled('The spaces, empty lines or line ends of the output are wrong'),
    example,
    difference: findFirstDifference(example),
  } as const;
  const cases = listNames(failed.filter(({ script, output }) => differsInSpacing(script, output)));
  return [{ description, cases: new Set(cases) }];
}

/** `reading` is a wrong reading of the rules that accounts for the failure, such as swapped angels' cells. */
export function describeShapeFailure(
  { reference, catalogue, survey }: ProbeContext,
  failure: ShapeFailure,
  reading: RuleChange | undefined,
): Cause {
  const { shape, script, reply } = failure;
  const cases = new Set<string>();
  if ('fault' in reply || !readEndStates(reply.output, script)) {
    const description = { ...describeCrash(reference, failure, `when ${shape.words}`), rule: shape.rule };
    return { description, cases, shape, crash: { ending: signEnding(reply) } };
  }

  // No shape is to blame for what the program gets wrong on a plain map too.
  const { sample } = catalogue;
  const plain = survey.outputs.get(sample);
  const usual = plain === undefined ? [] : traceGame(reference, sample.script).examine(plain).faults;
  const usualSubjects = usual.flatMap(({ steps }) => steps.map(({ subject }) => subject.words));
  const { faults } = traceGame(reference, script).examine(reply.output);
  const fault =
    faults.find(({ steps }) => steps.every(({ subject }) => !usualSubjects.includes(subject.words))) ??
    faults[0];
  const example = buildExample(reference, failure);
  const difference = fault ? toDifference(fault) : findFirstDifference(example);
  const evidence = { kind: 'rule', example, difference } as const;
  if (reading)
    return { description: { ...evidence, ...describeChange(reference, reading) }, cases, changes: [reading] };
  const words = titled(`The program plays the same game differently when ${shape.words}`);
  return { description: { ...evidence, ...words, rule: shape.rule }, cases, shape };
}

/** In moves played. A larger case would fill every report that it is copied into. */
const MOST_WORK_SHOWN = 100_000;

/** Shows the smallest failed case of each verdict as it is, for the cases whose cause was not found. */
export function describeUnexplained(reference: LeagueReference, left: readonly FailedGame[]): Finding[] {
  const bySize = left.toSorted((a, b) => estimateWork(a.script) - estimateWork(b.script));
  return [...groupBy(bySize, ({ verdict }) => verdict).values()].map((alike) => {
    const { example, ...finding } = describeWholeCase(reference, alike[0]);
    return {
      ...finding,
      ...(estimateWork(alike[0].script) <= MOST_WORK_SHOWN && { example }),
      doubt: `No smaller game than ${alike[0].name} was found that shows it.`,
      cases: listNames(alike),
    };
  });
}

function describeWholeCase(reference: LeagueReference, { script, verdict, output }: FailedGame): Description {
  if (output === undefined)
    return {
      ...describeCrashOn(reference, { script, reply: { fault: verdict, reason: '', log: '' } }),
      details: [],
    };
  const example = buildExample(reference, { script, reply: { output } });
  return {
    kind: 'difference',
    ...titled('The output is wrong, and the step that goes wrong was not found'),
    example,
    difference: findFirstDifference({ ...example, actual: output }),
  };
}
