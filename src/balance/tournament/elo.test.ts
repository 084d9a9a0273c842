import { describe, expect, it } from 'vitest';
import { Fields } from '../../core/fields.ts';
import { sumBy } from '../../core/lists.ts';
import { loadGameObject } from '../../loader/own-game.ts';
import { memoryHost } from '../../testing/host.ts';
import { withBots } from '../../turns/descriptor.ts';
import { buildSamplers } from '../experiment/experiment.ts';
import { estimate } from '../testing.ts';
import { checkTournament } from './check.ts';
import { fitLogits } from './elo.ts';
import { buildTournamentResults } from './results.ts';
import type { Rating } from './standings.ts';

interface Contest {
  isLucky: boolean;
  /** By bot: Gumbel draws, whose differences give the odds of Bradley and Terry. */
  forms: number[];
  claims: number[];
}

const predictScore = (lead: number) => 1 / (1 + 10 ** (-lead / 400));

/** Each bot names itself and its Elo, to which the deal adds its form. The higher wins, or on a lucky deal the lower. */
const contest = (luck: number) => ({
  name: 'contest',
  seats: 2,
  start: ({ random }: { random: () => number }): Contest => ({
    isLucky: random() < luck,
    forms: Array.from({ length: 8 }, () => (-400 / Math.LN10) * Math.log(-Math.log(random()))),
    claims: [],
  }),
  turn: ({ claims }: Contest) => (claims.length < 2 ? claims.length + 1 : undefined),
  moves: () => ['0 0'],
  apply({ claims, forms }: Contest, move: string) {
    const [bot, elo] = move.split(' ').map(Number);
    claims.push(elo! + forms[bot!]!);
  },
  winners: ({ isLucky, claims: [first, second] }: Contest) => [
    (isLucky ? first! < second! : first! > second!) ? 1 : 2,
  ],
});

/** The ratings, in the order of `elos`, under each of many seeds. */
function tournaments(elos: number[], games: number, seeds: number, luck = 0): Rating[][] {
  const bots = elos.map((elo, at) => ({ name: `bot${at}`, policy: () => () => `${at} ${elo}` }));
  const names = bots.map(({ name }) => name);
  const game = withBots(loadGameObject(contest(luck)).game, bots);
  const experiment = checkTournament(
    game,
    new Fields({ games }),
    { own: names, students: [] },
    [],
    memoryHost(),
  );
  const samplers = buildSamplers(experiment);
  return Array.from({ length: seeds }, (_, seed) => {
    const { ratings } = buildTournamentResults(experiment, estimate(samplers, experiment.games, seed));
    return names.map((name) => ratings.find(({ bot }) => bot === name)!);
  });
}

const coverage = (runs: Rating[][], truths: readonly number[]) =>
  sumBy(
    runs,
    (ratings) => ratings.filter(({ elo }, at) => elo.low! <= truths[at]! && truths[at]! <= elo.high!).length,
  ) /
  (runs.length * truths.length);

it('finds the ratings whose expected scores it is given', () => {
  const elos = [900, 50, 0, -950];
  const shares = elos.map((own) => (sumBy(elos, (other) => predictScore(own - other)) - 0.5) / 3);
  fitLogits(shares).forEach((logit, at) => expect((400 * logit) / Math.LN10).toBeCloseTo(elos[at]!, 5));
});

describe('a 95% interval, over 400 seeds,', () => {
  const ELOS = [200, 50, -50, -200];

  it.each([
    [20, 0.99],
    [100, 0.97],
  ])(
    'covers known ratings in %i games a pair, all of which share their luck',
    { tags: ['slow'] },
    (games, most) => {
      const covered = coverage(tournaments(ELOS, games, 400), ELOS);
      expect(covered).toBeGreaterThan(0.93);
      expect(covered).toBeLessThan(most);
    },
  );

  it('covers ratings so far apart that perfect scores are common', () => {
    const elos = [500, 0, -500];
    const runs = tournaments(elos, 20, 400);
    expect(runs.filter(([best]) => best!.losses === 0).length).toBeGreaterThan(100);
    expect(coverage(runs, elos)).toBeGreaterThan(0.93);
  });

  it('allows, after a perfect score, for a rare deal on which the bot loses to everyone', () => {
    const elos = [1e4, 0, 0, 0, 0, 0, 0, 0];
    const perfect = tournaments(elos, 20, 20, 0.1).filter(([best]) => best!.losses === 0);
    // It wins 9 games in 10, so it is 382 above the rest, and 7/8 of that above the mean.
    expect(perfect.length).toBeGreaterThan(0);
    for (const [best] of perfect) expect(best!.elo.low).toBeLessThan(334);
  });
});

it('finds an order among equals in about 1 tournament of 20', { tags: ['slow'] }, () => {
  const runs = tournaments([0, 0, 0, 0], 40, 400);
  const share = runs.filter((ratings) => ratings.some(({ place }) => place.best > 1)).length / runs.length;
  expect(share).toBeGreaterThan(0);
  expect(share).toBeLessThan(0.07);
});

it('allows for the number of pairs before it puts one of ten equals above another', () => {
  const runs = tournaments(Array<number>(10).fill(0), 24, 12);
  const ordered = runs.filter((ratings) => ratings.some(({ place }) => place.best > 1));
  // At a risk of 5% each, 12 tournaments give more than 3 false orders less than once in 400 times.
  expect(ordered.length).toBeLessThanOrEqual(3);
});

it('gives a bot that wins every game a finite rating, which grows with the games', () => {
  const [few, many] = [20, 200].map((games) => tournaments([1e4, 0], games, 1)[0]!) as [Rating[], Rating[]];
  // With one more drawn game, the odds are 20.5 to 0.5.
  expect(few.map(({ elo }) => elo.mean)).toEqual([322.56, -322.56]);
  expect(many[0]!.elo.low).toBeGreaterThan(few[0]!.elo.low!);
  expect(few.map(({ place }) => place)).toEqual([
    { best: 1, worst: 1 },
    { best: 2, worst: 2 },
  ]);
});
