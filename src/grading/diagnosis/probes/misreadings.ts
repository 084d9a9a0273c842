import { groupBy } from '../../../core/lists.ts';
import type { Shape } from '../../../core/probing.ts';
import { listed } from '../../../core/wording.ts';
import type { Problem } from '../../cases/problem.ts';
import type { Finding } from '../finding.ts';
import type { FailedCase, Failures } from './failures.ts';
import type { SearchContext } from './mistakes.ts';
import type { Change, Model } from './model.ts';
import type { Misreading } from './survey.ts';
import { describeChange, describeCrash, differenceOf, exampleOf, titled } from './wording.ts';

/** Shapes that break the same rule are one mistake. */
function joined(misreadings: readonly Misreading[]): Misreading[] {
  return [...groupBy(misreadings, ({ shape }) => shape.rule).values()].map((alike) => {
    const shapes = alike.map(({ shape }) => shape);
    const words = listed(shapes.map((shape) => shape.words));
    return {
      ...alike[0],
      shape: { ...shapes[0]!, words, isIn: (script) => shapes.some((shape) => shape.isIn(script)) },
    };
  });
}

/** The one reading of the rules under which a right program would misread the plainest shape in just this way. */
export function readingBehind(
  { table, rules }: Problem,
  right: Model,
  misreadings: readonly Misreading[],
): Change | undefined {
  const misreading = misreadings.find(({ shape }) => shape.hidesLater);
  if (!misreading || 'fault' in misreading.reply) return undefined;
  const { script, reply } = misreading;
  const fitting = [...table.rules]
    .flatMap(([key, rule]) => (rule.kind === 'choice' ? rule.choices.map((value) => ({ key, value })) : []))
    .filter(
      ({ key, value }) =>
        value !== rules[key] &&
        right.with({ key, value }).reference.probing.trace(script).examine(reply.output).isOnTrack,
    );
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** The subjects of the sample's faults, which are not the doing of any shape. */
function usualFaults({ problem, catalogue: { sample }, survey }: SearchContext): string[] {
  const output = survey.outputs.get(sample);
  const faults =
    output === undefined ? [] : problem.right.probing.trace(sample.script).examine(output).faults;
  return faults.flatMap(({ steps }) => steps.map(({ subject }) => subject.words));
}

/** `reading` is the one behind the plainest. */
export function misreadingFindings(
  context: SearchContext,
  reading: Change | undefined,
  failures: Failures,
): Finding[] {
  const { problem, survey } = context;
  const { misreadings, replays } = survey;
  const usual = usualFaults(context);
  const isInnocent = (shape: Shape, { script, output = '' }: FailedCase): boolean => {
    const replay = replays.get(script);
    if (!replay || shape.isIn(replay.pack)) return false;
    const { probing } = problem.right;
    return probing.endOf(output, script)?.join() === probing.endOf(replay.output, script)!.join();
  };
  return joined(misreadings).map((misreading) => {
    const { shape, script, reply } = misreading;
    const verdict = 'fault' in reply ? reply.fault : 'wrong';
    // A program that crashes on a shape may just as well lose its place in the input, and print what it has.
    const isCutShort = ({ output, script }: FailedCase): boolean =>
      output === undefined || problem.right.probing.endOf(output, script) === undefined;
    const cases = failures.where(
      (one) =>
        (one.verdict === verdict || isCutShort(one)) && shape.isIn(one.script) && !isInnocent(shape, one),
    );
    if ('fault' in reply)
      return { ...describeCrash(problem, misreading, `when ${shape.words}`), rule: shape.rule, cases };

    const { faults } = problem.right.probing.trace(script).examine(reply.output);
    const fault =
      faults.find(({ steps }) => steps.every(({ subject }) => !usual.includes(subject.words))) ?? faults[0];
    const description =
      reading && shape.hidesLater
        ? { ...describeChange(problem, reading), cases: failures.withChange(reading.key) }
        : {
            ...titled(`The program plays the same game differently when ${shape.words}`),
            rule: shape.rule,
            cases,
          };
    return {
      kind: 'rule',
      ...description,
      example: exampleOf(problem, misreading),
      difference: fault && differenceOf(fault),
    };
  });
}
