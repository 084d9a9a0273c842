import { distinct } from '../../../core/lists.ts';
import { listed } from '../../../core/wording.ts';
import type { Problem } from '../../cases/problem.ts';
import { firstDifference } from '../../suite/compare.ts';
import type { Finding } from '../finding.ts';
import type { FailedCase, Failures } from './failures.ts';
import { isVague, merged } from './merge.ts';
import type { MistakeSearch, SearchContext } from './mistakes.ts';
import type { Asking } from './runs.ts';
import type { Crash } from './survey.ts';
import { describeCrash, describeMistake, differenceOf, evidenceOf, exampleOf, titled } from './wording.ts';

export function* unplayableFinding(
  { problem, catalogue, survey }: SearchContext,
  failed: readonly FailedCase[],
): Asking<Finding> {
  const example = (yield* survey.runAlone(catalogue.idle))!;
  const { reply, script } = example;
  if ('fault' in reply) {
    const cases = failed.filter(({ verdict }) => verdict === reply.fault).map(({ name }) => name);
    if (!(yield* survey.playAlone(catalogue.busy)))
      return { ...describeCrash(problem, example, 'on every small game that it was given'), cases };
    return {
      ...describeCrash(problem, example, 'on a game in which nothing happens, though not on a busy one'),
      rule: 'Whatever can happen in a game may also be missing from it.',
      cases,
    };
  }
  const fault = problem.right.probing.trace(script).examine(reply.output).faults[0]!;
  const { subject } = fault.steps[0]!;
  const isUnreadable = (one: FailedCase): boolean =>
    one.output !== undefined && problem.right.probing.endOf(one.output, one.script) === undefined;
  const cases = failed
    .filter((one) => isUnreadable(one) || (one.verdict === 'no-output' && reply.output === ''))
    .map(({ name }) => name);
  return {
    kind: 'text',
    ...titled(subject.words),
    rule: subject.rule,
    example: exampleOf(problem, example),
    difference: differenceOf(fault),
    cases,
  };
}

/** A vague finding is most often the echo of a clear one, so beside any it needs a case of its own. */
export function mistakeFindings(
  problem: Problem,
  { mistakes }: MistakeSearch,
  failures: Failures,
): Finding[] {
  const all = merged(mistakes).map((parts) => ({ parts, cases: failures.withMistake(parts) }));
  const clear = all.filter(({ parts }) => !isVague(parts[0]));
  const isEcho = ({ parts: [first], cases }: (typeof all)[number]): boolean =>
    isVague(first) &&
    clear.length > 0 &&
    cases.every((name) => clear.some((other) => other.cases.includes(name)));
  return all
    .filter((one) => !isEcho(one))
    .map(({ parts, cases }) => ({ ...describeMistake(problem, parts), cases }));
}

export function crashFinding(problem: Problem, crash: Crash, failures: Failures): Finding {
  const { reply, event, detail } = crash;
  const cases = failures.withCrash('fault' in reply ? reply.fault : 'wrong', event);
  const { topic } = describeCrash(problem, crash, `on a game in which ${event}`);
  return {
    ...describeCrash(problem, crash, `on a game in which ${listed(distinct([event, detail]), 'and')}`),
    topic,
    cases,
  };
}

/** Only a strict comparison minds spacing, which the examination of a probe passes over. */
export function spacingFindings(
  { problem, compare, catalogue, survey }: SearchContext,
  failures: Failures,
): Finding[] {
  const isOfSpacing = (script: unknown, output: string | undefined): boolean => {
    const expected = problem.right.play(script);
    return (
      output !== undefined &&
      !firstDifference(expected, output, 'tokens') &&
      firstDifference(expected, output, compare) !== undefined
    );
  };
  const script = catalogue.alone(catalogue.sample.script);
  const output = survey.outputs.get(catalogue.sample);
  if (!isOfSpacing(script, output)) return [];
  const example = exampleOf(problem, { script, reply: { output: output! } });
  const lines = firstDifference(example.expected, output!, compare)!;
  const [expected, actual] = [lines.expected, lines.actual].map((line) => line && JSON.stringify(line.text));
  const cases = failures.where((one) => isOfSpacing(one.script, one.output));
  return [
    {
      kind: 'text',
      ...titled('The spaces, empty lines or line ends of the output are wrong'),
      example,
      difference: differenceOf({ expected, actual }),
      cases,
    },
  ];
}

export function* openFindings(
  { problem, survey }: SearchContext,
  search: MistakeSearch,
  failures: Failures,
): Asking<Finding[]> {
  const findings: Finding[] = [];
  for (const [openRule, leaning] of failures.byOpenRule()) {
    const crash = survey.crashes.find((one) => one.probe.openRule === openRule);
    const cases = leaning
      .filter(({ verdict }) => verdict === (crash && 'fault' in crash.reply ? crash.reply.fault : 'wrong'))
      .map(({ name }) => name);
    const choice = cases.length === 0 || crash ? undefined : yield* search.otherChoiceOn(openRule);
    const evidence = choice ? evidenceOf(problem, choice) : crash && describeCrash(problem, crash, '');
    if (!evidence || cases.length === 0) continue;
    findings.push({
      ...evidence,
      kind: 'open',
      ...titled(`The program differs from sim where ${problem.right.probing.wordsFor(openRule)}`),
      rule: 'The statement leaves this open, so it is no mistake, and a case that depends on it is unfair.',
      cases,
    });
  }
  return findings;
}
