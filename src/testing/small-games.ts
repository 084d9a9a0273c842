// Small game modules whose answers are known, for the tests and the benchmark.
import type { GameModule } from '../loader/game-module.ts';
import type { Turn } from '../turns/bots.ts';

export interface GridState {
  /** Row by row from the bottom: 0, or the seat whose mark is there. */
  readonly cells: number[];
  seat: number;
  winner: number;
}

const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
] as const;

/** Seats take turns to mark a cell, and `length` marks in a line win. With `falls`, a move names a column. */
export function inARow(rows: number, cols: number, length: number, falls = false): GameModule<GridState> {
  const countRun = (board: GridState, cell: number, up: number, right: number): number => {
    const [row, col] = [Math.floor(cell / cols) + up, (cell % cols) + right];
    const next = row * cols + col;
    return col >= 0 && col < cols && board.cells[next] === board.seat
      ? 1 + countRun(board, next, up, right)
      : 0;
  };
  return {
    name: 'in a row',
    seats: 2,
    start: () => ({ cells: Array<number>(rows * cols).fill(0), seat: 1, winner: 0 }),
    turn: ({ cells, seat, winner }) => (winner === 0 && cells.includes(0) ? seat : undefined),
    moves: ({ cells }) =>
      (falls ? cells.slice(-cols) : cells).map((mark, at) => (mark ? '' : String(at))).filter(Boolean),
    apply(board, move) {
      let cell = Number(move);
      while (board.cells[cell] !== 0) cell += cols;
      board.cells[cell] = board.seat;
      const isLine = ([up, right]: readonly [number, number]): boolean =>
        1 + countRun(board, cell, up, right) + countRun(board, cell, -up, -right) >= length;
      if (DIRECTIONS.some(isLine)) board.winner = board.seat;
      board.seat = 3 - board.seat;
    },
    winners: ({ winner }) => (winner ? [winner] : []),
  };
}

export const ticTacToe = inARow(3, 3, 3);
export const connectFour = inARow(6, 7, 4, true);

const TWO_SEATS = { rules: {}, content: {}, seats: 2, factions: [], random: (): number => 0 };

export function playOn(game: GameModule<GridState>, board: GridState, move: string): GridState {
  const next = { ...board, cells: [...board.cells] };
  game.apply(next, move, TWO_SEATS);
  return next;
}

export const startBoard = (game: GameModule<GridState>): GridState => game.start(TWO_SEATS);

export const listMoves = (game: GameModule<GridState>, board: GridState): readonly string[] =>
  game.turn(board, TWO_SEATS) ? game.moves(board, TWO_SEATS) : [];

export const listWinningMoves = (game: GameModule<GridState>, board: GridState): string[] =>
  listMoves(game, board).filter((move) => playOn(game, board, move).winner !== 0);

/** The moves after which the opponent cannot win at once. */
export const listSafeMoves = (game: GameModule<GridState>, board: GridState): string[] =>
  listMoves(game, board).filter((move) => listWinningMoves(game, playOn(game, board, move)).length === 0);

const solved = new Map<string, number>();

/** The worth of a board of tic-tac-toe to the seat to move, by minimax: 1, 0 or -1. */
function solve(board: GridState): number {
  const key = board.cells.join('');
  if (!solved.has(key)) {
    const worths = listMoves(ticTacToe, board).map((move) => -solve(playOn(ticTacToe, board, move)));
    solved.set(key, worths.length > 0 ? Math.max(...worths) : -Math.sign(board.winner));
  }
  return solved.get(key)!;
}

/** Plays tic-tac-toe perfectly, with any of the best moves. */
export function playPerfectly({ view, moves, random }: Turn<GridState, unknown>): string {
  const best = moves.filter((move) => -solve(playOn(ticTacToe, view, move)) === solve(view));
  return best[Math.floor(random() * best.length)]!;
}

/** The first seat has 90 moves. One of them, set by the rule `needle`, wins at once; the others toss a coin later. */
export const haystack: GameModule<{ moves: number; winner: number }> = {
  name: 'haystack',
  seats: 2,
  rules: { needle: 0 },
  start: () => ({ moves: 0, winner: 0 }),
  turn: ({ moves, winner }) => (winner ? undefined : moves + 1),
  moves: ({ moves }) => (moves === 0 ? Array.from({ length: 90 }, (_, at) => String(at)) : ['toss']),
  apply(state, move, { rules, random }) {
    state.moves++;
    if (move === 'toss') state.winner = random() < 0.5 ? 1 : 2;
    else if (Number(move) === rules.needle) state.winner = 1;
  },
  winners: ({ winner }) => [winner],
};

interface Hand {
  /** Each seat's card: 0 is the jack, 1 the queen and 2 the king. */
  cards: number[];
  /** The moves so far, by their first letters. */
  bets: string;
}

function settleHand({ cards, bets }: Hand): number[] {
  const showdown = (cards[0]! > cards[1]! ? 1 : -1) * (bets.endsWith('bb') ? 2 : 1);
  const first = bets === 'bp' ? 1 : bets === 'pbp' ? -1 : showdown;
  return [first, -first];
}

/** By the moves so far, how often to bet or call with each card. This is Kuhn's equilibrium with α = 1/3. */
const EQUILIBRIUM: Readonly<Record<string, readonly number[]>> = {
  '': [1 / 3, 0, 1],
  p: [1 / 3, 0, 1],
  b: [0, 1 / 3, 1],
  pb: [0, 2 / 3, 1],
};

const drawOtherCard = (card: number, random: () => number): number => (card + (random() < 0.5 ? 1 : 2)) % 3;

/** Kuhn poker. Under the equilibrium, which `greedy` plays, the first seat loses 1/18 a hand. */
export const kuhnPoker: GameModule<Hand, Record<string, number>, { card: number; bets: string }> = {
  name: 'kuhn',
  seats: 2,
  start({ random }) {
    const card = Math.floor(random() * 3);
    return { cards: [card, drawOtherCard(card, random)], bets: '' };
  },
  turn: ({ bets }) => (bets in EQUILIBRIUM ? (bets.length % 2) + 1 : undefined),
  moves: () => ['pass', 'bet'],
  apply(hand, move) {
    hand.bets += move.charAt(0);
  },
  winners: (hand) => [settleHand(hand)[0]! > 0 ? 1 : 2],
  scores: settleHand,
  view: ({ cards, bets }, seat) => ({ card: cards[seat - 1]!, bets }),
  guess({ cards }, seat, { random }) {
    cards[2 - seat] = drawOtherCard(cards[seat - 1]!, random);
  },
  bots: { greedy: ({ view, random }) => (random() < EQUILIBRIUM[view.bets]![view.card]! ? 'bet' : 'pass') },
};
