import { sumOf } from '../../core/lists.ts';
import { mean, share, type Measure } from '../../core/sampler.ts';
import { isWon } from './engine/outcome.ts';
import type { Setup } from './engine/setup.ts';
import {
  BATTLE_ENDS,
  countBattles,
  countRounds,
  type BattleEnd,
  type PastBattle,
  type State,
} from './engine/state.ts';

/** Levels from this one up share a row, so that all variants have the same rows. */
const LAST_LEVEL_ROW = 10;

const BATTLE_ROWS: Readonly<Record<BattleEnd, string>> = {
  victory: 'won',
  defeat: 'lost',
  flight: 'fled',
  stalemate: 'stalemate',
};

function defeatMeasures(level: number): Measure<State>[] {
  const row = `level_${level}${level === LAST_LEVEL_ROW ? '_up' : ''}`;
  const isInRow = ({ partyLevel }: PastBattle): boolean => Math.min(partyLevel, LAST_LEVEL_ROW) === level;
  const battles = ({ pastBattles }: State): number => sumOf(pastBattles, (battle) => Number(isInRow(battle)));
  const defeats = ({ pastBattles }: State): number =>
    sumOf(pastBattles, (battle) => Number(battle.end === 'defeat' && isInRow(battle)));
  return [
    share('defeats', row, 'share_of_defeats', (state) => [defeats(state), countBattles(state, 'defeat')]),
    share('defeats', row, 'battles_lost', (state) => [defeats(state), battles(state)]),
  ];
}

export const measures = ({ catalogue }: Setup): Measure<State>[] => [
  ...BATTLE_ENDS.map((end) =>
    share<State>('battles', BATTLE_ROWS[end], 'share', (state) => [
      countBattles(state, end),
      state.pastBattles.length,
    ]),
  ),
  mean('pace', 'rounds_per_battle', 'mean', (state) => [countRounds(state), state.pastBattles.length]),
  mean('pace', 'battles_per_run', 'mean', ({ pastBattles }) => [pastBattles.length, 1]),
  mean('pace', 'steps_per_run', 'mean', ({ steps }) => [steps, 1]),
  mean('pace', 'steps_per_won_run', 'mean', (state) => (isWon(state) ? [state.steps, 1] : [0, 0])),
  ...Array.from({ length: LAST_LEVEL_ROW }, (_, at) => defeatMeasures(at + 1)).flat(),
  ...catalogue.stock.map((item) =>
    mean<State>('purchases', item.id, 'per_run', ({ purchases }) => [
      sumOf(purchases, (bought) => Number(bought === item)),
      1,
    ]),
  ),
];
