import { capitalised, counted, listed } from '../../core/wording.ts';
import { goalText } from './figures.ts';
import type { GoalResult } from './goals.ts';
import { boundsOf, fewOf, onFreshGames, subjectOf } from './naming.ts';
import type { Measurements, TuningResult } from './results.ts';

/** `the spread is 14.6 ±0.4, and should be at most 2 points`. */
export function missText(measurements: Measurements, goal: GoalResult): string {
  const figure = goal.estimate.mean === null ? 'counted in no game' : goalText(goal, goal.estimate);
  return `${subjectOf(measurements, goal)} is ${figure}, and should be ${boundsOf(goal)}`;
}

function conflictText(
  measurements: Measurements,
  goals: readonly GoalResult[],
  { conflict }: TuningResult,
): string {
  if (conflict.length === 0)
    return " The search's own games met every goal, so try more games or wider bounds.";
  const names = conflict.map((at) => `${subjectOf(measurements, goals[at]!)} (${boundsOf(goals[at]!)})`);
  return names.length === 1
    ? ` The search found no values in these ranges that meet even the one goal for ${names[0]!}.`
    : ` These goals conflict, since the search found no values in these ranges that meet them together: ${listed(names, 'and')}.`;
}

function withRules({ variants, tuning }: Measurements): string {
  if (!tuning) return '';
  const changed = tuning.rules.filter(({ from, to }) => from !== to);
  const fresh = onFreshGames(variants.find(({ exact }) => !exact));
  return `with ${changed.length === 0 ? "today's values" : counted(changed.length, 'changed rule')}${fresh}, `;
}

export function goalsFinding(measurements: Measurements, goals: readonly GoalResult[]): string {
  const { tuning } = measurements;
  const missed = goals.filter(({ met }) => !met);
  const unsure = goals.filter(({ sure }) => !sure).map((goal) => subjectOf(measurements, goal));
  const caveat = unsure.length > 0 ? ` The interval is too wide to be sure of ${fewOf(unsure)}.` : '';
  const count =
    goals.length === 1
      ? 'the goal is'
      : missed.length === 0
        ? 'every goal is'
        : `${missed.length} of the ${goals.length} goals ${missed.length === 1 ? 'is' : 'are'}`;
  const opening = capitalised(`${withRules(measurements)}${count}`);
  if (missed.length === 0) return `${opening} met.${caveat}`;
  const example = `${missed.length > 1 ? ' for one,' : ''} ${missText(measurements, missed[0]!)}`;
  return `${opening} missed:${example}.${caveat}${tuning ? conflictText(measurements, goals, tuning) : ''}`;
}
