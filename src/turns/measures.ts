// The figures that an experiment reports of every turn game.
import { distinct, sumBy } from '../core/lists.ts';
import {
  countFraction,
  END_REASONS,
  GAME_LENGTH,
  mean,
  rate,
  SCORES,
  share,
  SHARED_WINS,
  WINS,
  type Count,
  type Measure,
  type Sampler,
} from '../core/sampler.ts';
import type { Bot } from './bots.ts';
import type { Outcome, TurnGame } from './contract.ts';
import { runTraced } from './match.ts';

export interface FinishedGame {
  readonly seed: number;
  /** The moves, which are logged only if the user's code took part. */
  readonly log: readonly string[];
  readonly state: unknown;
  readonly length: number;
  readonly outcome: Outcome;
  /** One for each seat. */
  readonly bots: readonly Bot[];
}

/** Whoever has a rate: a seat or a bot. */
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

const toSeatPlayer = (seat: number): RatedSide => ({ name: `seat${seat + 1}`, listSeats: () => [seat] });

const toBotPlayer = (name: string): RatedSide => ({
  name,
  listSeats: ({ bots }) => [...bots.keys()].filter((seat) => bots[seat]!.name === name),
});

const toWinRow = (player: RatedSide): NamedCount => [
  player.name,
  (played) => {
    const seats = player.listSeats(played);
    return [sumBy(seats, (seat) => Number(played.outcome.results[seat] === 'win')), seats.length];
  },
];

const toScoreRow = (player: RatedSide): NamedCount => [
  player.name,
  (played) => {
    const seats = player.listSeats(played);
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
  seats: readonly RatedSide[],
  bots: readonly RatedSide[],
): Measure<FinishedGame>[] {
  const wins: NamedCount[] = [
    ...seats.map(toWinRow),
    ['draw', ({ outcome }) => [Number(isDrawn(game, outcome)), 1]],
    ...bots.map(toWinRow),
  ];
  const scores = game.hasScores ? [...seats, ...bots].map(toScoreRow) : [];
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
export function describeFigures(game: TurnGame, setup: unknown, seated: readonly Bot[]): Figures {
  const seats = seated.map((_, seat) => toSeatPlayer(seat));
  const names = distinct(seated.map(({ name }) => name));
  // Bots have rates of their own only if they differ.
  const bots = names.length > 1 ? names.map(toBotPlayer) : [];
  const sides = game.sides?.(setup) ?? seats.length;
  const results = listResults(game, seats, bots);
  return {
    measures: [
      ...results,
      ...(sides > 2 ? [countSharedWins(sides)] : []),
      mean(GAME_LENGTH, 'moves', 'mean', ({ length }) => [length, 1]),
      ...game.ends.map((end) =>
        share<FinishedGame>(END_REASONS, end, 'share', ({ outcome }) => [Number(outcome.end === end), 1]),
      ),
      ...game.measures(setup).map((own): Measure<FinishedGame> => ({
        ...own,
        count: ({ seed, log, state }) => runTraced(seed, log, () => own.count(state)),
      })),
    ],
    rateMeaning: game.objective === 'score' ? 'score' : 'games won',
    // Whoever seats different bots is asking which of them is stronger.
    rivals: (bots.length > 0 ? bots : seats.slice(0, sides)).map(({ name }) => name),
    draws: results.filter(({ row }) => row === 'draw'),
    labels: new Map(
      seats.map(({ name }, seat) => [name, game.describeSeat?.(setup, seat) ?? `seat ${seat + 1}`]),
    ),
    captions: { ...CAPTIONS, ...game.captions },
    correlations: game.correlations,
  };
}
