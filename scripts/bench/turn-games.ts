import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Results } from '../../src/balance/results/results.ts';
import { grouped } from '../../src/core/wording.ts';
import { baseline, checksum, inProject, node, race, ratio, run, scratchPath, sim } from './harness.ts';
import type { Command, Figure } from './harness.ts';

// The registry imports the games' data files in a way that only the bundler reads, so their folders name them here.
const TURN_GAMES = readdirSync(inProject('src/games'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && entry.name !== 'league')
  .map((entry) => entry.name);

interface Series {
  readonly game: string;
  readonly bots: readonly [string, ...string[]];
  readonly games: number;
  /** Changed rules, as `--set` takes them. */
  readonly set?: readonly string[];
}

const CONTESTS: readonly Series[] = [
  { game: 'koltsina', bots: ['greedy', 'random'], games: 10_000 },
  { game: 'koltsina', bots: ['search', 'greedy'], games: 500 },
  { game: 'rings', bots: ['greedy', 'random'], games: 2000 },
  { game: 'rings', bots: ['greedy', 'naive'], games: 4000 },
  { game: 'rings', bots: ['search', 'greedy'], games: 300 },
  { game: 'duel', bots: ['greedy', 'naive'], games: 4000 },
  { game: 'duel', bots: ['search', 'naive'], games: 500 },
];

/** Series in which the draws and the losses say as much as the wins. */
const STALLS: readonly Series[] = [
  { game: 'duel', bots: ['greedy', 'search'], games: 200 },
  { game: 'duel', bots: ['greedy', 'search'], games: 600, set: ['min_damage=25'] },
  { game: 'duel', bots: ['search'], games: 100 },
  { game: 'duel', bots: ['search'], games: 100, set: ['min_damage=25'] },
];

/** Under the standard rules a full party wins nearly every run, whoever leads it. */
const STRONGER_MONSTERS = ['monster.level_offset_min=-1', 'monster.level_offset_max=3'];
const QUESTS: readonly Series[] = [
  { game: 'quest', bots: ['greedy'], games: 1000, set: STRONGER_MONSTERS },
  { game: 'quest', bots: ['search'], games: 200, set: STRONGER_MONSTERS },
];

const folderOf = ({ game, bots, games, set = [] }: Series): string =>
  scratchPath([game, ...bots, games, ...set].join('-'));
const resultsOf = (series: Series): string => join(folderOf(series), 'results.json');

const variantOf = (series: Series): Results['variants'][number] =>
  (JSON.parse(readFileSync(resultsOf(series), 'utf8')) as Results).variants[0]!;

function experiment(series: Series, ...flags: string[]): Command {
  const { game, bots, games, set = [] } = series;
  return sim(
    'balance',
    '--game',
    game,
    '--bots',
    bots.join(),
    '--games',
    String(games),
    '--out',
    folderOf(series),
    ...set.flatMap((setting) => ['--set', setting]),
    ...flags,
  );
}

const onOneWorker = (series: Series): Command => experiment(series, '--workers', '1');

function randomKoltsina(): Figure {
  const series: Series = { game: 'koltsina', bots: ['random'], games: 20_000 };
  const times = race({ games: onOneWorker(series), baseline: baseline() }, 5);
  return {
    work: '20,000 random Koltsina games / baseline',
    result: ratio(times.games, times.baseline),
    target: '15x',
    checksum: checksum(resultsOf(series)),
  };
}

function randomPig(): Figure {
  const [game, games, out] = [inProject('examples/pig/pig.mjs'), '500000', scratchPath('pig')];
  const adapted = sim(
    'balance',
    '--game',
    game,
    '--bots',
    'random',
    '--games',
    games,
    '--workers',
    '1',
    '--out',
    out,
  );
  const times = race({ adapted, bare: node(inProject('scripts/bench/bare-loop.mjs'), game, games) }, 3);
  return {
    work: '500,000 random games of the module Pig / a bare loop over it',
    result: ratio(times.adapted, times.bare),
    target: '5x',
    checksum: checksum(join(out, 'results.json')),
  };
}

/** A run of one game is taken off, since start-up and the reports would drown a few games. */
function speed(series: Series): Figure {
  const times = race({ all: onOneWorker(series), one: onOneWorker({ ...series, games: 1 }) }, 1);
  const perSecond = (1000 * (series.games - 1)) / (times.all - times.one);
  const moves = variantOf(series).figures.find(
    ({ table, row }) => table === 'game_length' && row === 'moves',
  )!.mean!;
  const games = perSecond < 10 ? perSecond.toFixed(1) : grouped(Math.round(perSecond));
  return {
    work: `${series.game}, ${grouped(series.games)} games of ${series.bots[0]} on one worker`,
    result: `${games} games a second, ${(1e6 / perSecond / moves).toFixed(1)} µs a decision`,
    checksum: checksum(resultsOf(series)),
  };
}

/** Plays a series, and gives the text of any of its rates. */
function ratesOf(series: Series): (name: string) => string {
  run(experiment(series));
  const { rates } = variantOf(series);
  const percent = (share: number | null): string => `${(100 * share!).toFixed(1)}%`;
  return (name) => {
    const { mean, low, high } = rates[name]!;
    return `${percent(mean)} (${percent(low)} to ${percent(high)})`;
  };
}

const settingOf = ({ game, set }: Series): string => (set ? `${game} with ${set.join(' ')}` : game);

const titleOf = (series: Series): string => {
  const [first, second = first] = series.bots;
  return `${settingOf(series)}, ${first} against ${second} in ${grouped(series.games)} games`;
};

const quest = (series: Series): Figure => ({
  work: `${settingOf(series)}, ${series.bots[0]} in ${grouped(series.games)} runs`,
  result: `wins ${ratesOf(series)('seat1')}`,
  checksum: checksum(resultsOf(series)),
});

const contest = (series: Series): Figure => ({
  work: titleOf(series),
  result: `wins ${ratesOf(series)(series.bots[0])}`,
  target: 'above 50%',
  checksum: checksum(resultsOf(series)),
});

function stall(series: Series): Figure {
  const rateOf = ratesOf(series);
  const names = [...(series.bots.length > 1 ? series.bots : []), 'draw'];
  return {
    work: titleOf(series),
    result: names.map((name) => `${name} ${rateOf(name)}`).join(', '),
    checksum: checksum(resultsOf(series)),
  };
}

export const benchTurnGames = (): Figure[] => [
  randomKoltsina(),
  randomPig(),
  ...TURN_GAMES.flatMap((game) => [
    speed({ game, bots: ['greedy'], games: 10_000 }),
    speed({ game, bots: ['search'], games: 150 }),
  ]),
  ...CONTESTS.map(contest),
  ...STALLS.map(stall),
  ...QUESTS.map(quest),
];
