import type { FindingWithExample, Interaction } from '../../../../core/diagnosis.ts';
import { distinct, groupBy, sharedLength } from '../../../../core/lists.ts';
import { listed } from '../../../../core/wording.ts';
import { OPEN_RULES, type OpenRuleName } from '../../assignment/fairness/detectors.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import { describeChange } from '../advice.ts';
import type { RuleChange } from '../candidates.ts';
import { padToSquare, type Shape } from '../catalogue/packs.ts';
import { readEndStates, splitEvenly } from '../trace/output.ts';
import { traceGame } from '../trace/trace.ts';
import type { FailedGame, Failures } from './failures.ts';
import { isVague, mergeMistakes } from './merge.ts';
import type { MistakeSearch, ProbeContext } from './mistakes.ts';
import type { ShapeFailure } from './survey.ts';
import {
  buildEvidence,
  buildExample,
  describeCrash,
  describeMistake,
  titled,
  toDifference,
} from './wording.ts';

const listNames = (cases: readonly FailedGame[]): string[] => cases.map(({ name }) => name);

/** Whether an output lacks a result line for some hero. */
const isCutShort = ({ output = '', script }: FailedGame): boolean =>
  readEndStates(output, script) === undefined;

/** Describes a program that gave no whole output for the first two probes. */
export function* describeUnplayable(
  { reference, catalogue, survey }: ProbeContext,
  failed: readonly FailedGame[],
): Interaction<FindingWithExample> {
  const run = (yield* survey.runAlone(catalogue.idle))!;
  const { reply, script } = run;
  if ('fault' in reply) {
    const cases = listNames(failed.filter(({ verdict }) => verdict === reply.fault));
    if (!(yield* survey.playAlone(catalogue.busy)))
      return { ...describeCrash(reference, run, 'on every small game that it was given'), cases };
    return {
      ...describeCrash(reference, run, 'on a game in which nothing happens, though not on a busy one'),
      rule: 'Whatever can happen in a game may also be missing from it.',
      cases,
    };
  }
  const fault = traceGame(reference, script).examine(reply.output).faults[0]!;
  const { subject } = fault.steps[0]!;
  const failsAlike = (one: FailedGame): boolean =>
    one.output === undefined ? one.verdict === 'no-output' && reply.output === '' : isCutShort(one);
  return {
    kind: 'text',
    ...titled(subject.words),
    rule: subject.rule,
    example: buildExample(reference, run),
    difference: toDifference(fault),
    cases: listNames(failed.filter(failsAlike)),
  };
}

/** A vague mistake is most often a side effect of a clear one. So beside clear ones, it needs a failed case of its own. */
export function describeMistakes(
  reference: LeagueReference,
  { mistakes }: MistakeSearch,
  failures: Failures,
): FindingWithExample[] {
  const all = mergeMistakes(mistakes).map((parts) => ({ parts, cases: failures.listWithMistake(parts) }));
  const clear = all.filter(({ parts }) => !isVague(parts[0]));
  const isSideEffect = ({ parts: [first], cases }: (typeof all)[number]): boolean =>
    isVague(first) &&
    clear.length > 0 &&
    cases.every((name) => clear.some((other) => other.cases.includes(name)));
  return all
    .filter((one) => !isSideEffect(one))
    .map(({ parts, cases }) => ({ ...describeMistake(reference, parts), cases }));
}

/** A crash is told only if its probe is fair, and the program played right up to the probe's last part. */
export function describeCrashes(
  { reference, survey }: ProbeContext,
  { judgement }: MistakeSearch,
  failures: Failures,
): FindingWithExample[] {
  return survey.crashes
    .filter(({ probe }) => probe.openRule === undefined && judgement.isReached(probe))
    .map((crash) => {
      const { reply, event, detail } = crash;
      return {
        ...describeCrash(reference, crash, `on a game in which ${listed(distinct([event, detail]), 'and')}`),
        topic: describeCrash(reference, crash, `on a game in which ${event}`).topic,
        cases: failures.listWithEvent('fault' in reply ? reply.fault : 'wrong', event),
      };
    });
}

/** Probes are examined without regard to spacing, so an exact comparison needs this check of its own. */
export function describeSpacing(
  { reference, comparison, catalogue, survey }: ProbeContext,
  failures: Failures,
): FindingWithExample[] {
  const differsInSpacing = (script: LeagueInput, output: string): boolean => {
    const expected = reference.play(script);
    return expected !== output && splitEvenly(expected).join('\n') === splitEvenly(output).join('\n');
  };
  const script = padToSquare(catalogue.sample.script);
  const output = survey.outputs.get(catalogue.sample);
  if (!comparison.isExact || output === undefined || !differsInSpacing(script, output)) return [];

  const example = buildExample(reference, { script, reply: { output } });
  const [right, got] = [example.expected.split(/(?<=\n)/), output.split(/(?<=\n)/)];
  const at = sharedLength(right, got);
  const [expected, actual] = [right[at], got[at]].map((line) => line && JSON.stringify(line));
  return [
    {
      kind: 'text',
      ...titled('The spaces, empty lines or line ends of the output are wrong'),
      example,
      difference: toDifference({ expected, actual }),
      cases: failures.listWhere(
        (one) => one.output !== undefined && differsInSpacing(one.script, one.output),
      ),
    },
  ];
}

/** Describes each open rule on which the program's choice has cost it a case. */
export function* describeOpenRules(
  { reference, survey }: ProbeContext,
  search: MistakeSearch,
  failures: Failures,
): Interaction<FindingWithExample[]> {
  const findings: FindingWithExample[] = [];
  for (const [openRule, dependent] of failures.groupByOpenRule()) {
    const crash = survey.crashes.find((one) => one.probe.openRule === openRule);
    const verdict = crash && 'fault' in crash.reply ? crash.reply.fault : 'wrong';
    const cases = listNames(dependent.filter((one) => one.verdict === verdict));
    if (cases.length === 0) continue;
    const choice = crash ? undefined : yield* search.findOtherChoice(openRule);
    const evidence = choice ? buildEvidence(reference, choice) : crash && describeCrash(reference, crash, '');
    if (!evidence) continue;
    findings.push({
      ...evidence,
      kind: 'open',
      ...titled(`The program differs from sim where ${OPEN_RULES[openRule as OpenRuleName]}`),
      rule: 'The statement leaves this open, so it is no mistake, and a case that depends on it is unfair.',
      cases,
    });
  }
  return findings;
}

/** Describes each shape of input that the program cannot read. `reading` may account for the first such shape. */
export function describeShapeFailures(
  context: ProbeContext,
  reading: RuleChange | undefined,
  failures: Failures,
): FindingWithExample[] {
  const { reference, survey } = context;
  return joinShapes(survey.shapeFailures).map((failure) => {
    const { shape, script, reply } = failure;
    const cases = listCasesWithShape(context, failure, failures);
    if ('fault' in reply)
      return { ...describeCrash(reference, failure, `when ${shape.words}`), rule: shape.rule, cases };

    const usual = listUsualSubjects(context);
    const { faults } = traceGame(reference, script).examine(reply.output);
    const fault =
      faults.find(({ steps }) => steps.every(({ subject }) => !usual.includes(subject.words))) ?? faults[0];
    const description =
      reading && shape.hidesLater
        ? { ...describeChange(reference, reading), cases: failures.listWithChange(reading.key) }
        : {
            ...titled(`The program plays the same game differently when ${shape.words}`),
            rule: shape.rule,
            cases,
          };
    return {
      kind: 'rule',
      ...description,
      example: buildExample(reference, failure),
      difference: fault && toDifference(fault),
    };
  });
}

/** Shapes that break the same rule are one mistake, as rows and columns of two digits are. */
function joinShapes(shapeFailures: readonly ShapeFailure[]): ShapeFailure[] {
  return [...groupBy(shapeFailures, ({ shape }) => shape.rule).values()].map((alike) => {
    const shapes = alike.map(({ shape }) => shape);
    const words = listed(shapes.map((shape) => shape.words));
    const shape: Shape = { ...shapes[0]!, words, isIn: (script) => shapes.some((one) => one.isIn(script)) };
    return { ...alike[0], shape };
  });
}

/** Lists the failed cases with a shape, such as every map that is not square, less those that end the same without it. */
function listCasesWithShape(
  { survey }: ProbeContext,
  { shape, reply }: ShapeFailure,
  failures: Failures,
): string[] {
  const verdict = 'fault' in reply ? reply.fault : 'wrong';
  const endsTheSame = ({ script, output = '' }: FailedGame): boolean => {
    const replay = survey.replays.get(script);
    if (!replay || shape.isIn(replay.pack)) return false;
    return readEndStates(output, script)?.join() === readEndStates(replay.output, script)!.join();
  };
  // A program that crashes on a shape may also lose its place in the input, and then print what it has.
  return failures.listWhere(
    (one) => (one.verdict === verdict || isCutShort(one)) && shape.isIn(one.script) && !endsTheSame(one),
  );
}

/** Lists what the program gets wrong in the sample game on a plain map. No shape is to blame for those faults. */
function listUsualSubjects({ reference, catalogue: { sample }, survey }: ProbeContext): string[] {
  const output = survey.outputs.get(sample);
  const faults = output === undefined ? [] : traceGame(reference, sample.script).examine(output).faults;
  return faults.flatMap(({ steps }) => steps.map(({ subject }) => subject.words));
}
