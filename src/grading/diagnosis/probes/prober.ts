import type { Options } from '../../../core/game-input.ts';
import type { Catalogue } from '../../../core/probing.ts';
import type { Problem } from '../../cases/problem.ts';
import type { Comparison } from '../../suite/compare.ts';
import type { Finding } from '../finding.ts';
import { Failures, type FailedCase } from './failures.ts';
import {
  crashFinding,
  mistakeFindings,
  openFindings,
  spacingFindings,
  unplayableFinding,
} from './findings.ts';
import { misreadingFindings, readingBehind } from './misreadings.ts';
import { MistakeSearch } from './mistakes.ts';
import { Model } from './model.ts';
import { Runs, type Asking } from './runs.ts';
import { Survey } from './survey.ts';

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
    const context = { problem, catalogue, survey, keys, compare };
    const fair = probes.filter(({ openRule }) => openRule === undefined);
    if (!(yield* survey.playAlone(sample)) && !(yield* survey.playAlone(idle))) {
      const findings = [yield* unplayableFinding(context, failed)];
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
    const search = new MistakeSearch(context, model);
    yield* search.findAll();

    const failures = new Failures(problem, failed, search.judgement.model.mistake);
    if (survey.misreadings.some(({ reply }) => 'output' in reply))
      yield* survey.replay(failures.smallAndWrong());
    const findings = [
      ...misreadingFindings(context, reading, failures),
      ...survey.crashes
        .filter(({ probe }) => probe.openRule === undefined && search.judgement.isReached(probe))
        .map((crash) => crashFinding(problem, crash, failures)),
      ...mistakeFindings(problem, search, failures),
      ...spacingFindings(context, failures),
      ...(yield* openFindings(context, search, failures)),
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
}
