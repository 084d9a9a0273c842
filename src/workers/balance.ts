import { samplersOf } from '../balance/experiment/experiment.ts';
import { playGames } from '../balance/play/play-games.ts';
import type { Task } from '../balance/play/scheduler.ts';
import { Ledger } from '../balance/statistics/ledger.ts';
import { answerWith } from '../core/worker-pool.ts';
import { gameNamed } from '../games/registry.ts';

let prepared: { readonly batch: number; readonly ledger: Ledger } | undefined;

answerWith(({ game, seed, variants, files, batch, range }: Task) => {
  if (prepared?.batch !== batch)
    prepared = { batch, ledger: new Ledger(samplersOf({ game: gameNamed(game), variants, files })) };
  return playGames(prepared.ledger, seed, range);
});
