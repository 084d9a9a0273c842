import { rate, type Experiment } from '../core/experiment.ts';
import { Random } from '../core/random.ts';
import { memoryHost } from '../testing/host.ts';
import { Order } from './plan/order.ts';
import { makePlan } from './plan/plan.ts';
import { playGames } from './play/play-games.ts';
import { Estimates } from './statistics/estimates.ts';
import { Ledger } from './statistics/ledger.ts';

/** An experiment with rival rates, whose every game gives an amount and a base for each. */
export function toy(rivals: string[], game: (random: Random, number: number) => number[][]): Experiment {
  return {
    measures: rivals.map(rate),
    rateMeaning: 'toys',
    rivals,
    play(seed, number, tally) {
      game(new Random(seed, number), number).forEach(([amount, base], at) => tally.add(at, amount!, base!));
    },
    export: () => ({ extension: 'txt', text: '' }),
  };
}

export function estimate(experiments: Experiment[], games: number, seed = 1) {
  const ledger = new Ledger(experiments);
  return new Estimates(ledger, playGames(ledger, seed, { first: 1, last: games }));
}

/** Plans an experiment whose fields came as flags. */
export const planOf = (fields: Record<string, unknown>, host = memoryHost()) =>
  makePlan(new Order({ fields, fromFlags: true, settings: [] }), host);
