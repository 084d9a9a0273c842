// How soundly and how fast `search` plays small games that have no `greedy`.
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { grouped } from '../../src/core/wording.ts';
import type * as Library from '../../src/index.ts';
import {
  connectFour,
  haystack,
  listMoves,
  listSafeMoves,
  listWinningMoves,
  playOn,
  playPerfectly,
  startBoard,
  ticTacToe,
} from '../../src/testing/small-games.ts';
import { inProject, node, race, ratio, scratchPath, SIM, type Command, type Figure } from './harness.ts';

type Play = typeof Library.play;

const GAMES = 400;
const SEEDS = Array.from({ length: GAMES }, (_, at) => at + 1);

async function loadPlay(command: string): Promise<Play> {
  const library = (await import(pathToFileURL(join(dirname(command), 'index.js')).href)) as typeof Library;
  return library.play;
}

const formatShare = (count: number, all: number): string =>
  `${grouped(count)} of ${grouped(all)} (${((100 * count) / all).toFixed(1)}%)`;

function findNeedles(play: Play): Figure {
  const found = SEEDS.filter((seed) => {
    const needle = seed % 90;
    const { seats } = play({ seed, rules: { needle }, seats: [{ bot: 'search' }, {}] }, { game: haystack });
    return seats[0]!.moves[0] === String(needle);
  });
  const work = 'One winning move among 90, found at 100 iterations';
  return { work, result: formatShare(found.length, GAMES), target: 'always' };
}

function loseToPerfectPlay(play: Play): Figure {
  const lost = SEEDS.filter((seed) => {
    const seats = [{ bot: 'perfect' }].toSpliced(seed % 2, 0, { bot: 'search:1000' });
    const played = play({ seed, seats }, { game: ticTacToe, bots: { perfect: playPerfectly } });
    return played.seats[seed % 2]!.result === 'loss';
  });
  const work = 'Tic-tac-toe lost to perfect play, at 1,000 iterations';
  return { work, result: formatShare(lost.length, GAMES), target: '2%' };
}

/** Plays Connect Four with the `search` of one build in each seat. Returns the moves in order. */
function playConnectFour(builds: readonly Play[], seed: number): string[] {
  const moves: string[] = [];
  for (let board = startBoard(connectFour); listMoves(connectFour, board).length > 0;) {
    const mover = moves.length % 2;
    // The game stops at the other seat, which has no bot, so each call adds one move.
    const seats = [0, 1].map((seat) => ({
      moves: moves.filter((_, at) => at % 2 === seat),
      ...(seat === mover && { bot: 'search' }),
    }));
    const played = builds[mover]!({ seed: 100 * seed + moves.length, seats }, { game: connectFour });
    moves.push(played.seats[mover]!.moves.at(-1)!);
    board = playOn(connectFour, board, moves.at(-1)!);
  }
  return moves;
}

function missTactics(play: Play): Figure[] {
  const [wins, blocks]: [boolean[], boolean[]] = [[], []];
  for (const seed of SEEDS) {
    let board = startBoard(connectFour);
    for (const move of playConnectFour([play, play], seed)) {
      const [winning, safe] = [listWinningMoves(connectFour, board), listSafeMoves(connectFour, board)];
      const isThreatened = listWinningMoves(connectFour, { ...board, seat: 3 - board.seat }).length > 0;
      if (winning.length > 0) wins.push(winning.includes(move));
      else if (isThreatened && safe.length > 0) blocks.push(safe.includes(move));
      board = playOn(connectFour, board, move);
    }
  }
  return Object.entries({ 'immediate wins': wins, 'useful blocks': blocks }).map(([kind, taken]) => ({
    work: `Connect Four against itself at 100 iterations: ${kind} missed`,
    result: formatShare(taken.filter((one) => !one).length, taken.length),
    target: 'none',
  }));
}

function meetOtherBuild(play: Play, other: Play): Figure {
  const results = SEEDS.map((seed) => {
    const moves = playConnectFour([other].toSpliced(seed % 2, 0, play), seed);
    const { winner } = moves.reduce(
      (board, move) => playOn(connectFour, board, move),
      startBoard(connectFour),
    );
    return winner === 0 ? 'drawn' : winner === (seed % 2) + 1 ? 'won' : 'lost';
  });
  const count = (result: string): number => results.filter((one) => one === result).length;
  return {
    work: 'Connect Four won against the other build, at 100 iterations',
    result: `${formatShare(count('won'), GAMES)}, and ${count('drawn')} drawn`,
    target: '70% against 3b3d813',
  };
}

/** Whole experiments on one worker. Builds whose `search` differs play other games, which may be longer or shorter. */
export function benchSearchSpeed(): Figure[] {
  const other = process.env.SIM_OTHER;
  if (other === undefined) return [];
  const module = inProject('scripts/bench/connect-four.mjs');
  const flags = '--bots search:1000 --games 100 --workers 1 --fresh'.split(' ');
  const play = (build: string, out: string): Command =>
    node(build, 'balance', '--game', module, ...flags, '--out', scratchPath(out));
  const times = race({ own: play(SIM, 'own-search'), other: play(other, 'other-search') }, 3);
  const work = '100 games of Connect Four at 1,000 iterations / the other build';
  return [{ work, result: ratio(times.own, times.other), target: '0.5x of 03749e9' }];
}

export async function benchSearch(): Promise<Figure[]> {
  const play = await loadPlay(SIM);
  const other = process.env.SIM_OTHER;
  return [
    findNeedles(play),
    ...missTactics(play),
    loseToPerfectPlay(play),
    ...(other === undefined ? [] : [meetOtherBuild(play, await loadPlay(other))]),
  ];
}
