import type {
  DiagnoserSetup,
  FindingWithExample,
  Interaction,
  OutputComparison,
} from '../../../../core/diagnosis.ts';
import { chooseStage, usesRule, type LeagueReference } from '../../assignment/reference.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import { Candidates, type RuleChange } from '../candidates.ts';
import { buildCatalogue, type ProbeCatalogue, type Probe } from '../catalogue/catalogue.ts';
import { Failures, type FailedGame } from './failures.ts';
import {
  describeCrashes,
  describeMistakes,
  describeOpenRules,
  describeShapeFailures,
  describeSpacing,
  describeUnplayable,
} from './findings.ts';
import { ProgramModel } from './judgement.ts';
import { MistakeSearch, type ProbeContext } from './mistakes.ts';
import { Survey } from './survey.ts';
import { traceGame } from '../trace/trace.ts';

/** What probing one program has shown. */
export interface ProbeResults {
  /** Sorted by how many failed cases each bears on, most first. */
  readonly findings: FindingWithExample[];
  /** How many of the fair probes the program played, and how many there are. */
  readonly played: number;
  readonly total: number;
  /** Whether the findings account for all that the program got wrong in those probes. */
  readonly isComplete: boolean;
}

/**
 * Finds the mistakes of any number of programs, with one catalogue of probes. A probe is a game of one to three heroes:
 * a shorter probe, and then one more round or one more run of angels. It is judged only if the shorter probe ends
 * right, so a fault in it must lie in that last part.
 */
export class Prober {
  private readonly catalogue: ProbeCatalogue;
  private readonly candidates: Candidates;
  private readonly comparison: OutputComparison;
  private readonly right: ProgramModel;

  constructor(
    private readonly reference: LeagueReference,
    { options, cases, comparison }: Omit<DiagnoserSetup<LeagueInput>, 'changes'>,
  ) {
    const scripts = cases.map(({ script }) => script);
    this.catalogue = buildCatalogue(reference, chooseStage(options), scripts);
    this.candidates = new Candidates(reference.listRules().filter(({ key }) => usesRule(key, options)));
    this.comparison = comparison;
    this.right = new ProgramModel(reference);
  }

  *probe(failed: readonly FailedGame[]): Interaction<ProbeResults> {
    const { reference, catalogue, candidates, comparison } = this;
    const survey = new Survey(catalogue, this.right);
    const context = { reference, catalogue, survey, candidates, comparison };
    const fair = catalogue.probes.filter(({ openRule }) => openRule === undefined);
    if (!(yield* survey.playAlone(catalogue.sample)) && !(yield* survey.playAlone(catalogue.idle))) {
      const findings = [yield* describeUnplayable(context, failed)];
      return { findings, played: survey.outputs.size, total: fair.length, isComplete: false };
    }

    yield* survey.tryShapes();
    const fromFailedCases = failed.flatMap(({ script }) => catalogue.ofCases.get(script) ?? []);
    yield* survey.playAll(this.chooseProbes(failed), fromFailedCases);
    const reading = this.findReadingBehindShape(survey);
    const search = new MistakeSearch(context, reading ? this.right.with(reading) : this.right);
    yield* search.findAll();
    return {
      findings: yield* describeAll(context, search, reading, failed),
      played: fair.filter((probe) => probe === catalogue.idle || survey.outputs.has(probe)).length,
      total: fair.length,
      isComplete: search.isComplete,
    };
  }

  /** A probe of an open rule is worth playing only if a failed case depends on that rule. */
  private chooseProbes(failed: readonly FailedGame[]): Probe[] {
    const { probes, idle } = this.catalogue;
    const openRules = new Set(
      failed.flatMap(({ script }) => this.reference.findAmbiguities(script).map(({ rule }) => rule)),
    );
    return probes.filter(
      (probe) => probe !== idle && (probe.openRule === undefined || openRules.has(probe.openRule)),
    );
  }

  /** A program that goes wrong off the map's diagonal may just have a wrong reading, such as swapped angels' cells. */
  private findReadingBehindShape({ shapeFailures }: Survey): RuleChange | undefined {
    const failure = shapeFailures.find(({ shape }) => shape.hidesLater);
    if (!failure || 'fault' in failure.reply) return undefined;
    const { script, reply } = failure;
    const fitting = this.candidates.readings.filter(
      (reading) => traceGame(this.right.with(reading).reference, script).examine(reply.output).isOnTrack,
    );
    return fitting.length === 1 ? fitting[0] : undefined;
  }
}

/** Turns all that the probes have shown into findings, each with the failed cases that it bears on. */
function* describeAll(
  context: ProbeContext,
  search: MistakeSearch,
  reading: RuleChange | undefined,
  failed: readonly FailedGame[],
): Interaction<FindingWithExample[]> {
  const { reference, survey } = context;
  const failures = new Failures(reference, failed, search.judgement.model.mistake);
  if (survey.shapeFailures.some(({ reply }) => 'output' in reply))
    yield* survey.replayInOtherShapes(failures.listSmallWrongGames());
  const findings = [
    ...describeShapeFailures(context, reading, failures),
    ...describeCrashes(context, search, failures),
    ...describeMistakes(reference, search, failures),
    ...describeSpacing(context, failures),
    ...(yield* describeOpenRules(context, search, failures)),
  ];
  return findings
    .map((finding) => ({ ...finding, view: '--explain' }))
    .sort((a, b) => b.cases.length - a.cases.length);
}
