import { mean } from 'simple-statistics';
import type { Plan } from '../plan/plan.ts';
import type { TuningGoal } from '../plan/tuning-goal.ts';
import type { Play } from '../play/crew.ts';
import { Estimates } from '../statistics/estimates.ts';
import { ledgerOf, type VariantSpec } from '../study.ts';
import type { Vector } from './least-squares.ts';
import { search } from './search.ts';

/** No gain smaller than this, or than the noise of the games, is worth moving a rule across its whole range. */
const LEAST_TOLERANCE = 0.01;

/** How far a variant's rates are from their aims, or else from each other. */
function errorsOf(
  estimates: Estimates,
  variant: number,
  { aims }: TuningGoal,
  rivals: readonly string[],
): Vector {
  const rates = new Map(estimates.ratesOf(variant).map(({ row, mean }) => [row, mean]));
  if (aims.length > 0) return aims.map(([name, aim]) => (rates.get(name) ?? 0) - aim);
  const known = rivals.flatMap((name) => rates.get(name) ?? []);
  const even = known.length > 0 ? mean(known) : 0;
  return rivals.map((name) => (rates.get(name) ?? even) - even);
}

/** Finds the variant that best meets a goal. All candidates play the same games, from the first on. */
export async function tune(
  { study, drafter, searchGames }: Plan,
  goal: TuningGoal,
  play: Play,
): Promise<VariantSpec> {
  const { rivals } = ledgerOf({ ...study, variants: [drafter.baseline] }).experiments[0]!;
  const variantOf = (values: Vector): VariantSpec | undefined =>
    drafter.attempt(
      'tuned',
      'tuned',
      goal.knobs.map(({ key }, at) => ({ key, value: values[at]! })),
    );

  const tolerance = Math.max(LEAST_TOLERANCE, 1 / Math.sqrt(searchGames));
  const best = await search(goal.knobs, tolerance, async (settings) => {
    const candidates = settings.map(variantOf);
    const playable = candidates.filter((variant) => variant !== undefined);
    if (playable.length === 0) return [];
    const ledger = ledgerOf({ ...study, variants: playable });
    const sums = ledger.emptySums();
    await play(playable, { first: 1, last: searchGames }, sums);
    const estimates = new Estimates(ledger, sums);
    return candidates.map(
      (variant) => variant && errorsOf(estimates, playable.indexOf(variant), goal, rivals),
    );
  });
  return variantOf(best)!;
}
