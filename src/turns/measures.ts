// The figures that an experiment reports of every turn game.
import { toId } from '../core/content.ts';
import type { Config } from '../core/game-input.ts';
import { InputError } from '../core/input-error.ts';
import { distinct, sumBy } from '../core/lists.ts';
import {
  countFraction,
  END_REASONS,
  FAIR_SHARE,
  GAME_LENGTH,
  mean,
  measureMatchups,
  rate,
  SCORES,
  share,
  SHARED_WINS,
  WINS,
  type Count,
  type Measure,
  type Sampler,
} from '../core/sampler.ts';
import { quote } from '../core/wording.ts';
import type { Bot } from './bots.ts';
import { HALF_WINS, type Outcome, type TurnGame } from './contract.ts';
import { listFactions, runTraced, type Deal } from './match.ts';

export interface FinishedGame {
  readonly deal: Deal;
  /** The moves, which are logged only if the user's code took part. */
  readonly log: readonly string[];
  readonly state: unknown;
  readonly length: number;
  readonly outcome: Outcome;
  /** One for each seat. */
  readonly bots: readonly Bot[];
}

/** Whoever has a rate: a faction, a seat or a bot. */
interface RatedSide {
  readonly name: string;
  listSeats(played: FinishedGame): readonly number[];
}

type NamedCount = readonly [name: string, count: (played: FinishedGame) => Count];

const CAPTIONS = {
  [GAME_LENGTH]: 'Moves are counted over all seats.',
  [SCORES]: 'The mean score at the end of a game.',
  [SHARED_WINS.table]:
    'The share of games that several sides won, though not all. Each of them counts a win.',
};

const toSeatSide = (seat: number): RatedSide => ({ name: `seat${seat + 1}`, listSeats: () => [seat] });

const toBotSide = (name: string): RatedSide => ({
  name,
  listSeats: ({ bots }) => [...bots.keys()].filter((seat) => bots[seat]!.name === name),
});

const toFactionSide = (name: string): RatedSide => ({
  name,
  listSeats: ({ deal: { factions } }) => [...factions.keys()].filter((seat) => factions[seat] === name),
});

const toWinRow = (side: RatedSide): NamedCount => [
  side.name,
  (played) => {
    const seats = side.listSeats(played);
    return [sumBy(seats, (seat) => Number(played.outcome.results[seat] === 'win')), seats.length];
  },
];

const toScoreRow = (side: RatedSide): NamedCount => [
  side.name,
  (played) => {
    const seats = side.listSeats(played);
    return countFraction(
      sumBy(seats, (seat) => played.outcome.scores![seat]!),
      seats.length,
    );
  },
];

/** Where the score counts, a game without a winner may still favour a seat, so a draw needs level scores too. */
const isDrawn = (game: TurnGame, { results, scores }: Outcome): boolean =>
  results.includes('draw') && (game.objective !== 'score' || scores!.every((score) => score === scores![0]));

/** The wins and the scores. Whichever the game is played for are the rates. */
function listResults(
  game: TurnGame,
  { factions, seats, bots }: Record<'factions' | 'seats' | 'bots', readonly RatedSide[]>,
): Measure<FinishedGame>[] {
  const wins: NamedCount[] = [
    ...[...factions, ...seats].map(toWinRow),
    ['draw', ({ outcome }) => [Number(isDrawn(game, outcome)), 1]],
    ...bots.map(toWinRow),
  ];
  const scores = game.hasScores ? [...factions, ...seats, ...bots].map(toScoreRow) : [];
  return game.objective === 'score'
    ? [
        ...scores.map(([name, count]) => rate(name, count, 'mean')),
        ...wins.map(([name, count]) => share(WINS, name, 'share', count)),
      ]
    : [
        ...wins.map(([name, count]) => rate(name, count)),
        ...scores.map(([name, count]) => mean(SCORES, name, 'mean', count)),
      ];
}

/** Each seat of one faction is compared with each seat of the other. Two that both lose to a third have drawn. */
function listMatchups(game: TurnGame, factions: readonly string[]): Measure<FinishedGame>[] {
  const isForScore = game.objective === 'score';
  return measureMatchups(factions, isForScore ? 'mean' : 'share', ({ deal, outcome }, rival, opponent) => {
    if (!deal.factions.includes(factions[rival]!)) return [0, 0];
    const worths = isForScore ? outcome.scores! : outcome.results.map((result) => HALF_WINS[result]);
    const listWorths = (at: number): number[] =>
      worths.filter((_, seat) => deal.factions[seat] === factions[at]);
    const theirs = listWorths(opponent);
    const leads = listWorths(rival).flatMap((own) => theirs.map((other) => own - other));
    if (!isForScore) return [sumBy(leads, (lead) => 1 + Math.sign(lead)), HALF_WINS.win * leads.length];
    return countFraction(sumBy(leads, Number), leads.length);
  });
}

/** A fair share is the mean of all seats, so that draws and shared wins favour nobody. */
const measureFairShare = (game: TurnGame, side: RatedSide): Measure<FinishedGame> =>
  mean(FAIR_SHARE, side.name, game.objective === 'score' ? 'lead' : 'multiple', (played) => {
    const { results, scores } = played.outcome;
    const seats = side.listSeats(played);
    if (game.objective === 'score') {
      const fair = sumBy(scores!, Number) / results.length;
      return countFraction(
        sumBy(seats, (seat) => scores![seat]! - fair),
        seats.length,
      );
    }
    const countWins = (some: readonly number[]): number =>
      sumBy(some, (seat) => Number(results[seat] === 'win'));
    return [countWins(seats) * results.length, countWins([...results.keys()]) * seats.length];
  });

/** The first seats are each on another side, so partners who win together share no win. */
const countSharedWins = (sides: number): Measure<FinishedGame> => ({
  ...SHARED_WINS,
  count: ({ outcome }) => [
    Number(outcome.results.filter((result, seat) => seat < sides && result === 'win').length > 1),
    1,
  ],
});

type Figures = Pick<
  Sampler<FinishedGame>,
  'measures' | 'rateMeaning' | 'rivals' | 'draws' | 'labels' | 'captions' | 'correlations'
>;

/** The figures that every game gets, then the game's own, and what a report must know of them. */
export function describeFigures(
  game: TurnGame,
  setup: unknown,
  seated: readonly Bot[],
  config: Config,
): Figures {
  const seats = seated.map((_, seat) => toSeatSide(seat));
  const botNames = distinct(seated.map(({ name }) => name));
  // Bots have rates of their own only if they differ.
  const bots = botNames.length > 1 ? botNames.map(toBotSide) : [];
  const factionNames = listFactions(game, setup);
  const factions = factionNames.map(toFactionSide);
  const clash = bots.find(({ name }) => factionNames.some((faction) => toId(faction) === toId(name)));
  if (clash)
    throw new InputError(
      `${quote(clash.name)} names both a bot and a faction, and each needs a rate of its own`,
      config.placeOf('bots'),
    );
  const sides = game.sides?.(setup) ?? seats.length;
  const results = listResults(game, { factions, seats, bots });
  const hasFairShares = sides > (config.options.seats === undefined ? 2 : 1);
  return {
    measures: [
      ...results,
      ...(sides > 1 ? listMatchups(game, factionNames) : []),
      ...(hasFairShares ? [...factions, ...seats, ...bots].map((side) => measureFairShare(game, side)) : []),
      ...(sides > 2 ? [countSharedWins(sides)] : []),
      mean(GAME_LENGTH, 'moves', 'mean', ({ length }) => [length, 1]),
      ...game.ends.map((end) =>
        share<FinishedGame>(END_REASONS, end, 'share', ({ outcome }) => [Number(outcome.end === end), 1]),
      ),
      ...game.measures(setup).map((own): Measure<FinishedGame> => ({
        ...own,
        count: ({ deal, log, state }) => runTraced(deal, log, () => own.count(state)),
      })),
    ],
    rateMeaning: game.objective === 'score' ? 'score' : 'games won',
    // Whoever has factions, or seats different bots, is asking which of them is stronger.
    rivals: ([factions, bots].find(({ length }) => length > 0) ?? seats.slice(0, sides)).map(
      ({ name }) => name,
    ),
    draws: results.filter(({ row }) => row === 'draw'),
    labels: new Map(
      seats.map(({ name }, seat) => [name, game.describeSeat?.(setup, seat) ?? `seat ${seat + 1}`]),
    ),
    captions: { ...CAPTIONS, ...game.captions },
    correlations: game.correlations,
  };
}
