import type { Experiment } from '../../../core/experiment.ts';
import { settingsOf, type RuleValues } from '../../../core/rule-table.ts';
import { memoryHost } from '../../../testing/host.ts';
import { LEAGUE_RULES } from '../rules/table.ts';
import { LEAGUE_EXPERIMENTS } from './design.ts';

export const prepare = (options = {}, rules: RuleValues = {}, files: Record<string, string> = {}) =>
  LEAGUE_EXPERIMENTS.prepare(
    { rules: LEAGUE_RULES.resolve(settingsOf(rules)), options, placeOf: () => undefined },
    memoryHost(files),
  );

/** Plays some games, and gives the amount and the base of a measure by its row and column. */
export function tallyOf(experiment: Experiment, first: number, last = first) {
  const sums = experiment.measures.map((measure) => ({ ...measure, amount: 0, base: 0 }));
  const add = (at: number, amount: number, base: number) => {
    sums[at]!.amount += amount;
    sums[at]!.base += base;
  };
  for (let number = first; number <= last; number++) experiment.play(1, number, { add });
  return (row: string, column = 'rate') => sums.find((sum) => sum.row === row && sum.column === column)!;
}
