import { workerData } from 'node:worker_threads';
import { answerWith } from '../../core/thread.ts';
import type { Ledger } from '../statistics/ledger.ts';
import type { SumParts } from '../statistics/whole-sums.ts';
import { ledgerOf, type Study, type VariantSpec } from '../study.ts';
import { playGames, type GameRange } from './play-games.ts';

export type Briefing = Pick<Study, 'game' | 'seed' | 'files'>;

export interface Task {
  readonly range: GameRange;
  /** Absent when they are those of the task before. */
  readonly variants: readonly VariantSpec[] | undefined;
}

const { game, seed, files } = workerData as Briefing;
let ledger: Ledger;

answerWith(({ range, variants }: Task): SumParts => {
  if (variants) ledger = ledgerOf({ game, variants, files });
  return playGames(ledger, seed, range);
});
