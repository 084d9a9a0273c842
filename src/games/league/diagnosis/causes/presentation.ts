import type { Interaction } from '../../../../core/diagnosis.ts';
import { countAngels } from '../../assignment/scripts.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import type { RuleChange } from '../candidates.ts';
import { findSoleChange } from '../probes/fit.ts';
import { findCause, generalise, isVague, mergeMistakes, type MistakeGroup } from '../probes/merge.ts';
import type { ConfirmedFault, Mistake, ProbeContext } from '../probes/mistakes.ts';
import type { Pattern } from '../probes/patterns.ts';
import { listKindred } from '../trace/record.ts';
import { traceGame, traceWholeGame } from '../trace/trace.ts';
import { ExampleShrinker, type SameMistake } from './examples.ts';
import { hasStep, type Cause, type KnownMistakes, type Signs } from './known.ts';
import { describeMistake } from './wording.ts';

/** A pattern is reliable if the program gets it wrong in this many probes for each that it gets right. */
const WRONG_PER_RIGHT = 3;
const MOST_RUNS = 20;
const MOST_RUNS_TO_REFUTE = 4;
/** An example with fewer angels is not worth the runs that it takes to shrink it cut by cut. */
const MANY_ANGELS = 8;

/** The steps that a finding's title covers. */
function listWidePatterns(mistake: Mistake): Pattern[] {
  const { subject } = mistake.pattern;
  const cause = findCause(mistake);
  const conditions = cause && !mistake.isSlight ? [cause] : mistake.sure;
  return (mistake.isSlight ? [subject] : listKindred(subject)).map((one) => ({ subject: one, conditions }));
}

function listSigns(parts: MistakeGroup): Signs {
  const unfitted = parts.filter(({ fit }) => !fit);
  const isReliable = (mistake: Mistake): boolean =>
    !isVague(mistake) && mistake.wrong >= WRONG_PER_RIGHT * mistake.right;
  return {
    isSlight: parts[0].isSlight,
    changes: parts.flatMap(({ fit }) => fit?.changes[0] ?? []),
    reliable: unfitted.filter(isReliable).map(({ pattern }) => pattern),
    loose: [
      ...unfitted.filter((one) => !isReliable(one)).map(({ pattern }) => pattern),
      ...(findSoleChange(parts[0].fit) ? [] : listWidePatterns(generalise(parts))),
    ],
  };
}

/** A game shows a change of the rules if the program's output has a fault without that change, and none with it. */
function showsChange({ model }: ConfirmedFault, { key, value }: RuleChange): SameMistake<ConfirmedFault> {
  const changed = model.withMistake({ [key]: value });
  return {
    mayShow: (game) => changed.play(game) !== model.play(game) && changed.isFair(game),
    findIn(run) {
      const { game, output = '' } = run;
      const [before, after] = [model, changed].map((one) =>
        traceWholeGame(one, game)
          .listDeviations(output)
          .map(({ toFault }) => toFault()),
      );
      const fault = before!.find((one) => after!.every((other) => other.key !== one.key));
      return fault && after!.every(({ hero }) => hero === undefined) ? { run, fault, model } : undefined;
    },
  };
}

function showsPattern({ pattern, example }: Mistake): SameMistake<ConfirmedFault> {
  const { model } = example;
  const hasRightStep = (game: LeagueInput): boolean =>
    hasStep([pattern], traceGame(model, game).examine(model.play(game)).passed);
  // A wrong word or a line too many is no step of a right game, so any game may show it.
  const isForeseeable = hasRightStep(example.run.game);
  return {
    mayShow: (game) => !isForeseeable || hasRightStep(game),
    findIn(run) {
      const { faults } = traceGame(model, run.game).examine(run.output ?? '');
      const fault = faults.find(
        ({ steps, isSlight }) => hasStep([pattern], steps) && (!isSlight || example.fault.isSlight),
      );
      return fault && { run, fault, model };
    },
  };
}

function* shrinkExample(mistake: Mistake, shrinker: ExampleShrinker): Interaction<ConfirmedFault> {
  const { example } = mistake;
  const change = findSoleChange(mistake.fit);
  const same = change ? showsChange(example, change) : showsPattern(mistake);
  const foreseen = yield* shrinker.tryForeseen(example, same);
  if (foreseen || countAngels(example.run.game) < MANY_ANGELS) return foreseen ?? example;
  return (yield* shrinker.shrink(example, same, MOST_RUNS)).smallest;
}

/** Looks for a cut of a mistake's example that lacks one of its conditions, and that the program still gets wrong. */
function* refuteConditions(
  mistake: Mistake,
  shrinker: ExampleShrinker,
): Interaction<ConfirmedFault | undefined> {
  const { pattern, sure, example, isSlight } = mistake;
  if (isSlight || sure.length === 0) return undefined;
  const any = showsPattern({ ...mistake, pattern: { ...pattern, conditions: [] } });
  const { model } = example;
  const lacksCondition = (game: LeagueInput): boolean =>
    !hasStep([{ ...pattern, conditions: sure }], traceWholeGame(model, game).steps);
  const { smallest } = yield* shrinker.shrink(
    example,
    { ...any, mayShow: (game) => any.mayShow(game) && lacksCondition(game) },
    MOST_RUNS_TO_REFUTE,
  );
  return smallest === example ? undefined : smallest;
}

export interface Presentation {
  /** One for each group of mistakes whose conditions hold up, with its example made small. */
  readonly causes: readonly Cause[];
  /** An example of each of the other mistakes, to be shrunk like a failed case. */
  readonly unclear: readonly ConfirmedFault[];
}

export function* presentMistakes(
  { runs, reference }: ProbeContext,
  known: KnownMistakes,
  mistakes: readonly Mistake[],
): Interaction<Presentation> {
  const groups = mergeMistakes(mistakes);
  const isClear = (parts: MistakeGroup): boolean =>
    parts.some(({ fit }) => fit) || !isVague(generalise(parts));
  const clear = groups.filter(isClear);
  const unclear = groups.flatMap((parts) => (isClear(parts) ? [] : parts.map(({ example }) => example)));
  const signs = clear.map(listSigns);
  const shrinker = new ExampleShrinker(runs, [reference, known.model], (game) =>
    known.listAtWork(signs, game),
  );
  const causes: Cause[] = [];
  for (const [at, parts] of clear.entries()) {
    const general = generalise(parts);
    const mistake = { ...general, example: yield* shrinkExample(general, shrinker) };
    const counterexample = parts.some(({ fit }) => fit)
      ? undefined
      : yield* refuteConditions(mistake, shrinker);
    if (counterexample) unclear.push(counterexample, mistake.example);
    else causes.push({ ...signs[at], description: describeMistake(reference, mistake), cases: new Set() });
  }
  return { causes, unclear };
}
