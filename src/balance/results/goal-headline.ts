// The part of a headline that tells how the goals and the tuning went.
import { capitalised, counted, listed, listFirst } from '../../core/wording.ts';
import { excludesZero } from '../statistics/intervals.ts';
import type { GoalResult } from './goals.ts';
import {
  listTunedChanges,
  measureChange,
  type Flip,
  type FlipSide,
  type Measurements,
  type TuningResult,
  type VariantResult,
} from './results.ts';
import {
  describeBounds,
  describeFreshGames,
  describeGoalFigure,
  describeMiss,
  describeMovement,
  formatFigure,
  formatGiven,
  formatPoints,
  labelRate,
} from './wording.ts';

function describeConflict(
  measurements: Measurements,
  goals: readonly GoalResult[],
  { conflict }: TuningResult,
): string {
  if (conflict.length === 0)
    return " The search's own games met every goal, so try more games or wider bounds.";
  const names = conflict.map(
    (at) => `${describeGoalFigure(measurements, goals[at]!)} (${describeBounds(goals[at]!)})`,
  );
  return names.length === 1
    ? ` The search found no values in these ranges that meet even the one goal for ${names[0]!}.`
    : ` The search found no values in these ranges that meet these goals together: ${listed(names, 'and')}.`;
}

function introduceTunedRules({ variants, tuning }: Measurements): string {
  if (!tuning) return '';
  const changed = listTunedChanges(tuning);
  const fresh = describeFreshGames(variants.find(({ exact }) => !exact));
  return `with ${changed.length === 0 ? "today's values" : counted(changed.length, 'changed rule')}${fresh}, `;
}

export function describeGoals(measurements: Measurements, goals: readonly GoalResult[]): string {
  const { tuning } = measurements;
  const missed = goals.filter(({ met }) => !met);
  const unsure = goals.filter(({ sure }) => !sure).map((goal) => describeGoalFigure(measurements, goal));
  const caveat = unsure.length > 0 ? ` The interval is too wide to be sure of ${listFirst(unsure)}.` : '';
  const count =
    goals.length === 1
      ? 'the goal is'
      : missed.length === 0
        ? 'every goal is'
        : `${missed.length} of the ${goals.length} goals ${missed.length === 1 ? 'is' : 'are'}`;
  const opening = capitalised(`${introduceTunedRules(measurements)}${count}`);
  if (missed.length === 0) return `${opening} met.${caveat}`;
  const example = `${missed.length > 1 ? ' for one,' : ''} ${describeMiss(measurements, missed[0]!)}`;
  return `${opening} missed:${example}.${caveat}${tuning ? describeConflict(measurements, goals, tuning) : ''}`;
}

/** Rivals also come closer when fewer games are won at all, which a designer would want to hear. */
function describeSideEffect(tuned: VariantResult, aims: TuningResult['aims']): string {
  const [largest] = Object.entries(tuned.differences)
    .filter(
      ([name, change]) =>
        tuned.spread &&
        !tuned.spread.ranking.includes(name) &&
        !Object.hasOwn(aims, name) &&
        excludesZero(change),
    )
    .sort(([, a], [, b]) => measureChange(b) - measureChange(a));
  return largest ? ` It also ${describeMovement(tuned, ...largest)}.` : '';
}

function describeFlip(measurements: Measurements, { key, variant, label, unit, sides }: Flip): string {
  const subject = describeGoalFigure(measurements, { variant, label: label ?? 'the sides' });
  const own = measurements.variants.filter(({ name }) => name === variant);
  const [below, above] = sides as [FlipSide, FlipSide];
  const describeLead = ({ value, leader, estimate }: FlipSide): string =>
    `${labelRate(own, leader!)} is ${formatPoints(estimate, unit)} points ahead at ${value}`;
  const describeValue = ({ value, estimate }: FlipSide): string =>
    `${formatFigure(estimate, unit)} at ${value}`;
  return label === undefined
    ? `The search found no value of ${key} that evens ${subject}. The lead flips between ${below.value} and ${above.value}: ${describeLead(below)}, and ${describeLead(above)}.`
    : `The search found no value of ${key} that gets ${subject} right: it jumps from ${describeValue(below)} to ${describeValue(above)}.`;
}

function describeChange({ variants }: Measurements, tuning: TuningResult): string {
  const [baseline, tuned] = variants as [VariantResult, VariantResult];
  const { rateUnit: unit } = baseline;
  const changes = listTunedChanges(tuning).map(({ key, to }) => `${key}=${to}`);
  const effects = Object.entries(tuning.aims).map(
    ([name, aim]) =>
      `${labelRate([baseline], name)} goes from ${formatFigure(baseline.rates[name], unit)} to ${formatFigure(tuned.rates[name], unit)} (the aim was ${formatGiven(aim, unit)})`,
  );
  const effect =
    effects.length > 0
      ? listed(effects, 'and')
      : `the spread goes from ${formatPoints(baseline.spread, unit)} to ${formatPoints(tuned.spread, unit)} points`;
  return `With ${listed(changes, 'and')}, ${effect}${describeFreshGames(tuned)}.${describeSideEffect(tuned, tuning.aims)}`;
}

/** With goals, `describeGoals` tells what the tuned rules achieve. */
export function describeTuning(measurements: Measurements, tuning: TuningResult): (string | undefined)[] {
  const { flip, rejected } = tuning;
  const answers = [flip && describeFlip(measurements, flip)];
  if (rejected) {
    const changes = Object.entries(rejected).map(([key, value]) => `${key}=${value}`);
    return [
      ...answers,
      `The best change found, ${listFirst(changes)}, is no clear gain in fresh games, so keep today's values.`,
    ];
  }
  if (measurements.goals) return answers;
  return listTunedChanges(tuning).length > 0
    ? [...answers, describeChange(measurements, tuning)]
    : [...answers, "Tuning found nothing better than today's values in these ranges."];
}
