import type {
  DiagnoserSetup,
  FindingWithExample,
  Interaction,
  OutputComparison,
} from '../../../core/diagnosis.ts';
import { given } from '../../../core/lists.ts';
import { chooseStage, type LeagueReference } from '../assignment/reference.ts';
import type { LeagueInput } from '../vocabulary.ts';
import type { Candidates, RuleChange } from './candidates.ts';
import { buildCatalogue, type ProbeCatalogue } from './catalogue/catalogue.ts';
import { CaseExplainer, type FailedGame } from './causes/cases.ts';
import { describeShapeFailure, describeSpacing, describeUnplayable } from './causes/findings.ts';
import { Isolator } from './causes/isolator.ts';
import { KnownMistakes, type Cause } from './causes/known.ts';
import { presentMistakes } from './causes/presentation.ts';
import { ProgramModel } from './probes/model.ts';
import { MistakeSearch, type ProbeContext } from './probes/mistakes.ts';
import { Runs } from './probes/runs.ts';
import { OFF_DIAGONAL, ShapeSearch, type ShapeFailure } from './probes/shapes.ts';
import { Survey } from './probes/survey.ts';
import { traceGame } from './trace/trace.ts';

/** What probing one program has shown. */
export interface ProbeResults {
  /** Sorted by how many failed cases each shows in, most first. */
  readonly findings: FindingWithExample[];
  /** False if the program gave no whole output at all. */
  readonly canPlay: boolean;
  /** How many of the probes the program played, how many of those it got right, and how many there are. */
  readonly played: number;
  readonly right: number;
  readonly total: number;
  /** Whether the program plays some probe right that it would get wrong with this change of the rules. */
  readonly refutes: (change: RuleChange) => boolean;
  /** The keys of all the changes that fit some wrong probes, whether or not a finding names them. */
  readonly suspects: ReadonlySet<string>;
}

/**
 * Finds the mistakes of any number of programs, with one catalogue of probes. A probe is a tiny game: a shorter probe,
 * and then one more round or one more run of angels. It is judged only if the shorter probe ends right, so a fault in it
 * must lie in that last part. What the probes miss is found by shrinking the failed cases.
 */
export class Prober {
  private readonly catalogue: ProbeCatalogue;
  private readonly comparison: OutputComparison;
  private readonly right: ProgramModel;

  constructor(
    private readonly reference: LeagueReference,
    private readonly candidates: Candidates,
    { options, comparison }: Pick<DiagnoserSetup<LeagueInput>, 'options' | 'comparison'>,
  ) {
    this.catalogue = buildCatalogue(reference, chooseStage(options));
    this.comparison = comparison;
    this.right = new ProgramModel(reference);
  }

  *probe(failed: readonly FailedGame[]): Interaction<ProbeResults> {
    const { reference, catalogue, candidates, comparison, right } = this;
    const total = catalogue.probes.length;
    const runs = new Runs();
    const survey = new Survey(catalogue, right, runs);
    const context = { reference, catalogue, runs, survey, candidates, comparison };
    const shapes = new ShapeSearch(runs, catalogue);
    if (!(yield* shapes.findAll())) {
      const findings = [yield* describeUnplayable(context, failed)];
      return {
        findings,
        canPlay: false,
        played: 0,
        right: 0,
        total,
        refutes: () => false,
        suspects: new Set(),
      };
    }

    yield* survey.playAll(shapes.failures);
    const readings = shapes.failures.map((failure) => this.findReadingBehind(failure));
    const search = new MistakeSearch(
      context,
      given(...readings).reduce((model, one) => model.with(one), right),
    );
    yield* search.findAll();
    const causes = [
      ...shapes.failures.map((failure, at) => describeShapeFailure(context, failure, readings[at])),
      ...(yield* describeSpacing(context, failed)),
    ];
    yield* findCauses(context, search, causes, failed);
    return {
      findings: listFindings(causes, failed),
      canPlay: true,
      played: survey.outputs.size,
      right: search.judgement.under(right).countFlawless(),
      total,
      refutes: (change) => search.judgement.refutes(change),
      suspects: search.suspects,
    };
  }

  /** A program that goes wrong off the map's diagonal may just have a wrong reading, such as swapped angels' cells. */
  private findReadingBehind({ shape, script, reply }: ShapeFailure): RuleChange | undefined {
    if (shape !== OFF_DIAGONAL || 'fault' in reply) return undefined;
    const fitting = this.candidates.readings.filter(
      (reading) => traceGame(this.right.with(reading).reference, script).examine(reply.output).isOnTrack,
    );
    return fitting.length === 1 ? fitting[0] : undefined;
  }
}

/** Adds to `causes` the probes' mistakes and crashes, and then whatever else makes a probe or a case fail. */
function* findCauses(
  context: ProbeContext,
  { mistakes, strays, judgement }: MistakeSearch,
  causes: Cause[],
  failed: readonly FailedGame[],
): Interaction<void> {
  const { reference, runs, survey, comparison } = context;
  const changes = [
    ...causes.flatMap((cause) => cause.changes ?? []),
    ...mistakes.flatMap(({ fit }) => fit?.changes[0] ?? []),
  ];
  const known = new KnownMistakes(reference, changes, comparison);
  const isolator = new Isolator(context, known, causes, judgement.rightSteps);
  const cases = new CaseExplainer(runs, known, isolator, causes);
  const { causes: clear, unclear } = yield* presentMistakes(context, known, mistakes);
  causes.push(...clear);
  for (const { probe, run, event } of survey.crashes)
    yield* judgement.isReached(probe) ? isolator.isolateCrash(run, event) : cases.explain(run);

  const oversized = survey.oversized && (yield* runs.playAlone(survey.oversized));
  if (oversized) yield* isolator.isolateCrash(oversized);

  for (const probe of strays) {
    const alone = yield* runs.playAlone(probe.script);
    if (alone) yield* cases.explain(alone);
    const thinned = isolator.knowsBystanders ? undefined : yield* survey.thinPack(probe);
    const together = thinned && (yield* runs.playAlone(thinned));
    if (together) yield* cases.explain(together);
  }
  for (const { run } of unclear) yield* cases.explain(run);
  yield* cases.explainAll(failed);
}

const listFindings = (causes: readonly Cause[], failed: readonly FailedGame[]): FindingWithExample[] =>
  causes
    .filter(({ needsCase, cases }) => !needsCase || cases.size > 0)
    .map(({ description, cases }) => ({
      ...description,
      cases: failed.map(({ name }) => name).filter((name) => cases.has(name)),
    }))
    .sort((a, b) => b.cases.length - a.cases.length);
