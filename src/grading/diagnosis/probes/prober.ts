import type { Options } from '../../../core/game-input.ts';
import { distinct } from '../../../core/lists.ts';
import type { Catalogue } from '../../../core/probing.ts';
import type { RuleValues } from '../../../core/rule-table.ts';
import { listed } from '../../../core/wording.ts';
import type { Problem } from '../../cases/problem.ts';
import { firstDifference, type Comparison } from '../../suite/compare.ts';
import type { Finding } from '../finding.ts';
import { Failures, type FailedCase } from './failures.ts';
import type { Change } from './fit.ts';
import { merged } from './merge.ts';
import { MistakeSearch } from './mistakes.ts';
import { Model } from './model.ts';
import { Runs, type Asking } from './runs.ts';
import { Survey, type Crash, type Misreading } from './survey.ts';
import {
  changeAccount,
  crashAccount,
  differenceOf,
  evidenceOf,
  exampleOf,
  mistakeAccount,
  titled,
} from './wording.ts';

/** What probing one program has shown. */
export interface Inquest {
  /** The most costly first. */
  readonly findings: Finding[];
  /** How many of the fair probes the program played, of how many. */
  readonly played: number;
  readonly total: number;
  /** Whether the findings account for all that it got wrong in them. */
  readonly isComplete: boolean;
  readonly runs: number;
}

/** Shapes that break the same rule are one mistake. */
function joined(misreadings: readonly Misreading[]): Misreading[] {
  return distinct(misreadings.map(({ shape }) => shape.rule)).map((rule) => {
    const alike = misreadings.filter(({ shape }) => shape.rule === rule);
    const shapes = alike.map(({ shape }) => shape);
    const words = listed(shapes.map((shape) => shape.words));
    return {
      ...alike[0]!,
      shape: { ...shapes[0]!, words, isIn: (script) => shapes.some((shape) => shape.isIn(script)) },
    };
  });
}

/** Finds the mistakes of any number of programs, with one catalogue of probes. */
export class Prober {
  private readonly catalogue: Catalogue;
  private readonly right: Model;
  private readonly keys: readonly string[];

  constructor(
    private readonly problem: Problem,
    options: Options,
    private readonly compare: Comparison,
    cases: readonly unknown[] = [],
  ) {
    this.catalogue = problem.right.probing.catalogue(options, cases);
    this.right = new Model(problem);
    this.keys = [...problem.table.rules.keys()].filter((key) => problem.assignment.usesRule(key, options));
  }

  *probe(failed: readonly FailedCase[] = []): Asking<Inquest> {
    const { problem, catalogue, keys, compare } = this;
    const { probes, idle, sample } = catalogue;
    const runs = new Runs();
    const survey = new Survey(problem, catalogue, this.right, runs);
    const fair = probes.filter(({ openRule }) => openRule === undefined);
    if (!(yield* survey.playAlone(sample)) && !(yield* survey.playAlone(idle))) {
      const findings = [yield* this.unplayable(survey, failed)];
      return { findings, played: 0, total: fair.length, isComplete: false, runs: runs.count };
    }

    yield* survey.tryShapes();
    const leanedOn = new Set(
      failed.flatMap(({ script }) => problem.right.ambiguitiesIn(script).map(({ rule }) => rule)),
    );
    yield* survey.playAll(
      probes.filter(
        (probe) => probe !== idle && (probe.openRule === undefined || leanedOn.has(probe.openRule)),
      ),
    );
    const readings = survey.misreadings.map((misreading) => this.readingBehind(misreading));
    const misread: RuleValues = Object.fromEntries(
      readings.flatMap((change) => (change ? [[change.key, change.value]] : [])),
    );
    const search = new MistakeSearch(
      { problem, probes, twins: catalogue.twins, keys, compare },
      survey,
      readings.some(Boolean) ? this.right.with(misread) : this.right,
    );
    yield* search.findAll();

    const failures = new Failures(problem, failed, search.model.mistake);
    const findings = [
      ...joined(survey.misreadings).map((misreading, at) =>
        this.misreadingFinding(misreading, readings[at], survey, failures),
      ),
      ...survey.crashes.flatMap((crash) =>
        crash.probe.openRule === undefined && search.isReached(crash.probe)
          ? this.crashFinding(crash, failures)
          : [],
      ),
      ...merged(search.mistakes).map((mistake) => ({
        ...mistakeAccount(problem, mistake),
        cases: failures.withMistake(mistake.parts),
      })),
      ...this.spacingFindings(survey, failures),
      ...(yield* this.openFindings(survey, search, failures)),
    ];
    return {
      findings: findings.sort((a, b) => b.cases.length - a.cases.length),
      played: fair.filter((probe) => probe === idle || survey.outputs.has(probe)).length,
      total: fair.length,
      isComplete: search.isComplete,
      runs: runs.count,
    };
  }

  private *unplayable(survey: Survey, failed: readonly FailedCase[]): Asking<Finding> {
    const { problem } = this;
    const example = (yield* survey.runAlone(this.catalogue.idle))!;
    const { reply, script } = example;
    if ('fault' in reply) {
      const cases = failed.filter(({ verdict }) => verdict === reply.fault).map(({ name }) => name);
      return { ...crashAccount(problem, example, 'even on a game in which nothing happens'), cases };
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

  private crashFinding(crash: Crash, failures: Failures): Finding {
    const { reply, event, detail } = crash;
    const cases = failures.withCrash('fault' in reply ? reply.fault : 'wrong', event);
    const { topic } = crashAccount(this.problem, crash, `on a game in which ${event}`);
    return {
      ...crashAccount(this.problem, crash, `on a game in which ${listed(distinct([event, detail]), 'and')}`),
      topic,
      cases,
    };
  }

  /** The one reading of the rules under which a right program would misread a shape in just this way. */
  private readingBehind({ shape, script, reply }: Misreading): Change | undefined {
    const { table, rules } = this.problem;
    if ('fault' in reply || !shape.hidesLater) return undefined;
    const isLike = ({ reference }: Model): boolean =>
      reference.probing.trace(script).examine(reply.output).isOnTrack;
    const readings = this.keys.flatMap((key) => {
      const rule = table.rules.get(key)!;
      return rule.kind === 'choice'
        ? rule.choices.filter((value) => value !== rules[key]).map((value) => ({ key, value }))
        : [];
    });
    const fitting = readings.filter(({ key, value }) => isLike(this.right.with({ [key]: value })));
    return fitting.length === 1 ? fitting[0] : undefined;
  }

  private misreadingFinding(
    misreading: Misreading,
    reading: Change | undefined,
    survey: Survey,
    failures: Failures,
  ): Finding {
    const { problem } = this;
    const { shape, script, reply } = misreading;
    const verdict = 'fault' in reply ? reply.fault : 'wrong';
    const cases = reading
      ? failures.withChange(reading.key)
      : failures.where((one) => one.verdict === verdict && shape.isIn(one.script));
    if ('fault' in reply)
      return { ...crashAccount(problem, misreading, `when ${shape.words}`), rule: shape.rule, cases };

    const { sample } = this.catalogue;
    const usual = this.right
      .traceOf(sample)
      .examine(survey.outputs.get(sample)!)
      .faults.map(({ steps }) => steps[0]?.subject.words);
    const { faults } = problem.right.probing.trace(script).examine(reply.output);
    const fault = faults.find(({ steps }) => !usual.includes(steps[0]?.subject.words)) ?? faults[0];
    const words = reading
      ? changeAccount(problem, reading)
      : { ...titled(`The program plays the same game differently when ${shape.words}`), rule: shape.rule };
    return {
      kind: 'rule',
      ...words,
      example: exampleOf(problem, misreading),
      difference: fault && differenceOf(fault),
      cases,
    };
  }

  /** Only a strict comparison minds spacing, which the examination of a probe passes over. */
  private spacingFindings(survey: Survey, failures: Failures): Finding[] {
    const { problem, compare, catalogue } = this;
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
    const [expected, actual] = [lines.expected, lines.actual].map(
      (line) => line && JSON.stringify(line.text),
    );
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

  private *openFindings(survey: Survey, search: MistakeSearch, failures: Failures): Asking<Finding[]> {
    const { problem } = this;
    const findings: Finding[] = [];
    for (const [openRule, leaning] of failures.byOpenRule()) {
      const crash = survey.crashes.find((one) => one.probe.openRule === openRule);
      const cases = leaning
        .filter(({ verdict }) => verdict === (crash && 'fault' in crash.reply ? crash.reply.fault : 'wrong'))
        .map(({ name }) => name);
      const choice = cases.length === 0 || crash ? undefined : yield* search.otherChoiceOn(openRule);
      const evidence = choice ? evidenceOf(problem, choice) : crash && crashAccount(problem, crash, '');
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
}
