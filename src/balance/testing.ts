import { Fields } from '../core/fields.ts';
import { Random } from '../core/random.ts';
import { rate, type Count, type Sampler } from '../core/sampler.ts';
import { gameIn } from '../games/registry.ts';
import { memoryHost } from '../testing/host.ts';
import { checkExperiment } from './experiment/check.ts';
import { playGames } from './play/play-games.ts';
import { Estimates } from './statistics/estimates.ts';
import { Ledger } from './statistics/ledger.ts';

/** A sampler with rival rates, whose every game gives an amount and a base for each. */
export function toy(rivals: string[], game: (random: Random, number: number) => Count[]): Sampler<Count[]> {
  return {
    measures: rivals.map((name, at) => rate(name, (counts: Count[]) => counts[at]!)),
    rateMeaning: 'toys',
    rivals,
    play: (seed, number) => game(new Random(seed, number), number),
    export: () => ({ extension: 'txt', text: '' }),
  };
}

export function estimate(samplers: Sampler[], games: number, seed = 1) {
  const ledger = new Ledger(samplers);
  return new Estimates(ledger, playGames(ledger, seed, { first: 1, last: games }));
}

/** Checks an experiment whose fields came as flags. */
export function experimentOf(flags: Record<string, unknown>, host = memoryHost()) {
  const fields = new Fields(flags, ([flag]) => ({ file: `--${String(flag)}` }));
  return checkExperiment(gameIn(fields), fields, [], host);
}
