import type { Measure, Tally } from '../../core/experiment.ts';
import { CATEGORIES, pointsOver, totalOf, type RoundScores } from './scoring.ts';
import type { Setup } from './setup.ts';

const COLUMNS = [...CATEGORIES, 'total'];

/** The rounds of a match, then each side's points in it by category. */
export const measuresOf = ({ rules, sides }: Setup): Measure[] => [
  { table: 'game_length', row: 'rounds', column: 'mean', unit: 'mean' },
  ...sides.flatMap((_, side) =>
    COLUMNS.map((column): Measure => ({
      table: 'points',
      row: `${rules.teams ? 'team' : 'seat'}${side + 1}`,
      column,
      unit: 'mean',
    })),
  ),
];

export function measureMatch({ sides }: Setup, scored: readonly RoundScores[], tally: Tally): void {
  let measure = 0;
  tally.add(measure++, scored.length, 1);
  for (const side of sides.keys()) {
    const points = pointsOver(scored, side);
    for (const category of CATEGORIES) tally.add(measure++, points[category], 1);
    tally.add(measure++, totalOf(points), 1);
  }
}
