import { GAME_LENGTH, mean, type Measure } from '../../core/sampler.ts';
import { CATEGORIES, sumRounds, type Setup, type State } from './engine/state.ts';

const buildPointMeasures = (side: number, row: string): Measure<State>[] => [
  ...CATEGORIES.map((category) =>
    mean<State>('points', row, category, ({ scored }) => [sumRounds(scored, side)[category], 1]),
  ),
  mean('points', row, 'total', ({ totals }) => [totals[side]!, 1]),
];

export const measures = ({ rules, sides }: Setup): Measure<State>[] => [
  mean(GAME_LENGTH, 'rounds', 'mean', ({ scored }) => [scored.length, 1]),
  ...sides.flatMap((_, side) => buildPointMeasures(side, `${rules.teams ? 'team' : 'seat'}${side + 1}`)),
];
