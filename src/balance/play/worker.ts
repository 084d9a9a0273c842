import { parentPort, workerData } from 'node:worker_threads';
import { InputError, type Place } from '../../core/input-error.ts';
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

/** An error loses its class between threads, so a fault of the user's travels as data. */
export type Reply =
  { readonly sums: SumParts } | { readonly reason: string; readonly place: Place | undefined };

const { game, seed, files } = workerData as Briefing;
let ledger: Ledger;

function perform({ range, variants }: Task): Reply {
  try {
    if (variants) ledger = ledgerOf({ game, variants, files });
    return { sums: playGames(ledger, seed, range) };
  } catch (error) {
    if (error instanceof InputError) return { reason: error.reason, place: error.place };
    throw error;
  }
}

parentPort!.on('message', (task: Task) => parentPort!.postMessage(perform(task)));
