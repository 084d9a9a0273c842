import type { Options } from '../../../core/game-input.ts';
import { distinct } from '../../../core/lists.ts';
import type { Catalogue } from '../../../core/probing.ts';
import { listed } from '../../../core/wording.ts';
import type { Problem } from '../../cases/problem.ts';
import { firstDifference, type Comparison } from '../../suite/compare.ts';
import type { Finding } from '../finding.ts';
import { Failures, type FailedCase } from './failures.ts';
import { isVague, merged } from './merge.ts';
import { misreadingFindings, readingBehind } from './misreadings.ts';
import { MistakeSearch } from './mistakes.ts';
import { Model } from './model.ts';
import { Runs, type Asking } from './runs.ts';
import { Survey, type Crash } from './survey.ts';
import { describeCrash, differenceOf, evidenceOf, exampleOf, describeMistake, titled } from './wording.ts';

/** What probing one program has shown. */
export interface ProbeResults {
  /** The most costly first. */
  readonly findings: Finding[];
  /** How many of the fair probes the program played, of how many. */
  readonly played: number;
  readonly total: number;
  /** Whether the findings account for all that it got wrong in them. */
  readonly isComplete: boolean;
  readonly runs: number;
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

  *probe(failed: readonly FailedCase[] = []): Asking<ProbeResults> {
    const { problem, catalogue, keys, compare } = this;
    const { probes, idle, sample } = catalogue;
    const runs = new Runs();
    const survey = new Survey(problem, catalogue, this.right, runs);
    const fair = probes.filter(({ openRule }) => openRule === undefined);
    if (!(yield* survey.playAlone(sample)) && !(yield* survey.playAlone(idle))) {
      const findings = [yield* this.unplayable(survey, failed)];
      return {
        findings,
        played: survey.outputs.size,
        total: fair.length,
        isComplete: false,
        runs: runs.count,
      };
    }

    yield* survey.tryShapes();
    const leanedOn = new Set(
      failed.flatMap(({ script }) => problem.right.ambiguitiesIn(script).map(({ rule }) => rule)),
    );
    yield* survey.playAll(
      probes.filter(
        (probe) => probe !== idle && (probe.openRule === undefined || leanedOn.has(probe.openRule)),
      ),
      failed.flatMap(({ script }) => catalogue.ofCases.get(script) ?? []),
    );
    const reading = readingBehind(problem, this.right, survey.misreadings);
    const model = reading ? this.right.with(reading) : this.right;
    const search = new MistakeSearch(
      { problem, probes, twins: catalogue.twins, keys, compare },
      survey,
      model,
    );
    yield* search.findAll();

    const failures = new Failures(problem, failed, search.model.mistake);
    if (survey.misreadings.some(({ reply }) => 'output' in reply))
      yield* survey.replay(failures.smallAndWrong());
    const findings = [
      ...misreadingFindings(problem, survey, reading, this.usualFaults(survey), failures),
      ...survey.crashes.flatMap((crash) =>
        crash.probe.openRule === undefined && search.isReached(crash.probe)
          ? this.crashFinding(crash, failures)
          : [],
      ),
      ...this.mistakeFindings(search, failures),
      ...this.spacingFindings(survey, failures),
      ...(yield* this.openFindings(survey, search, failures)),
    ];
    return {
      findings: findings
        .map((finding) => ({
          ...finding,
          view: problem.assignment.sectionOf(finding.example.expected, 1).views[0],
        }))
        .sort((a, b) => b.cases.length - a.cases.length),
      played: fair.filter((probe) => probe === idle || survey.outputs.has(probe)).length,
      total: fair.length,
      isComplete: search.isComplete,
      runs: runs.count,
    };
  }

  /** The subjects of the sample's faults, which are not the doing of any shape. */
  private usualFaults({ outputs }: Survey): string[] {
    const { sample } = this.catalogue;
    const output = outputs.get(sample);
    const faults = output === undefined ? [] : this.right.traceOf(sample).examine(output).faults;
    return faults.flatMap(({ steps }) => steps.map(({ subject }) => subject.words));
  }

  private *unplayable(survey: Survey, failed: readonly FailedCase[]): Asking<Finding> {
    const { problem } = this;
    const example = (yield* survey.runAlone(this.catalogue.idle))!;
    const { reply, script } = example;
    if ('fault' in reply) {
      const cases = failed.filter(({ verdict }) => verdict === reply.fault).map(({ name }) => name);
      if (!(yield* survey.playAlone(this.catalogue.busy)))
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
  private mistakeFindings({ mistakes }: MistakeSearch, failures: Failures): Finding[] {
    const all = merged(mistakes).map((parts) => ({ parts, cases: failures.withMistake(parts) }));
    const clear = all.filter(({ parts }) => !isVague(parts[0]));
    const isEcho = ({ parts: [first], cases }: (typeof all)[number]): boolean =>
      isVague(first) &&
      clear.length > 0 &&
      cases.every((name) => clear.some((other) => other.cases.includes(name)));
    return all
      .filter((one) => !isEcho(one))
      .map(({ parts, cases }) => ({ ...describeMistake(this.problem, parts), cases }));
  }

  private crashFinding(crash: Crash, failures: Failures): Finding {
    const { reply, event, detail } = crash;
    const cases = failures.withCrash('fault' in reply ? reply.fault : 'wrong', event);
    const { topic } = describeCrash(this.problem, crash, `on a game in which ${event}`);
    return {
      ...describeCrash(this.problem, crash, `on a game in which ${listed(distinct([event, detail]), 'and')}`),
      topic,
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
}
