import type { Measure, Tally } from '../../core/experiment.ts';
import type { Item } from './content/items.ts';
import { isWon } from './engine/run.ts';
import { countBattles, countRounds, type Run } from './engine/state.ts';
import { BATTLE_ENDS, type BattleEnd } from './vocabulary.ts';

/** Levels from this one up share a row, so that all variants have the same rows. */
const LAST_LEVEL_ROW = 10;

const BATTLE_ROWS: Readonly<Record<BattleEnd, string>> = {
  victory: 'won',
  defeat: 'lost',
  flight: 'fled',
  stalemate: 'stalemate',
};

export interface QuestMeasures {
  readonly measures: readonly Measure[];
  add(run: Run, tally: Tally): void;
}

export function questMeasures(stock: readonly Item[]): QuestMeasures {
  const measures: Measure[] = [];
  const share = (table: string, row: string, column = 'share'): number =>
    measures.push({ table, row, column, unit: 'share' }) - 1;
  const mean = (table: string, row: string, column = 'mean'): number =>
    measures.push({ table, row, column, unit: 'mean' }) - 1;

  const battleEnds = BATTLE_ENDS.map((end) => ({ end, measure: share('battles', BATTLE_ROWS[end]) }));
  const rounds = mean('pace', 'rounds_per_battle');
  const battles = mean('pace', 'battles_per_run');
  const steps = mean('pace', 'steps_per_run');
  const stepsToWin = mean('pace', 'steps_per_won_run');
  const levels = Array.from({ length: LAST_LEVEL_ROW }, (_, at) => {
    const row = `level_${at + 1}${at + 1 === LAST_LEVEL_ROW ? '_up' : ''}`;
    return {
      defeats: share('defeats', row, 'share_of_defeats'),
      risk: share('defeats', row, 'battles_lost'),
    };
  });
  const purchases = stock.map(({ id }) => mean('purchases', id, 'per_run'));

  function add(run: Run, tally: Tally): void {
    const fought = run.pastBattles.length;
    for (const { end, measure } of battleEnds) tally.add(measure, countBattles(run, end), fought);
    tally.add(rounds, countRounds(run), fought);
    tally.add(battles, fought, 1);
    tally.add(steps, run.steps, 1);
    if (isWon(run)) tally.add(stepsToWin, run.steps, 1);
    for (const { partyLevel, end } of run.pastBattles) {
      const level = levels[Math.min(partyLevel, LAST_LEVEL_ROW) - 1]!;
      tally.add(level.risk, Number(end === 'defeat'), 1);
      if (end === 'defeat') for (const row of levels) tally.add(row.defeats, Number(row === level), 1);
    }
    const bought = new Uint32Array(stock.length);
    for (const item of run.purchases) bought[stock.indexOf(item)]!++;
    purchases.forEach((measure, at) => tally.add(measure, bought[at]!, 1));
  }

  return { measures, add };
}
