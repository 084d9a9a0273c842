// Connect Four as a designer would first write it, with a board of rows.
const [ROWS, COLUMNS] = [6, 7];
const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];

const isOnBoard = (row, column) => row >= 0 && row < ROWS && column >= 0 && column < COLUMNS;

function countRun(board, seat, row, column, up, right) {
  let run = 0;
  while (isOnBoard((row += up), (column += right)) && board[row][column] === seat) run++;
  return run;
}

export default {
  name: 'connect four',
  seats: 2,
  start: () => ({
    board: Array.from({ length: ROWS }, () => Array(COLUMNS).fill(0)),
    seat: 1,
    winner: 0,
    discs: 0,
  }),
  turn: ({ seat, winner, discs }) => (winner || discs === ROWS * COLUMNS ? undefined : seat),
  moves({ board }) {
    const moves = [];
    for (let column = 0; column < COLUMNS; column++)
      if (board[ROWS - 1][column] === 0) moves.push(String(column));
    return moves;
  },
  apply(state, move) {
    const { board, seat } = state;
    const column = Number(move);
    const row = board.findIndex((cells) => cells[column] === 0);
    board[row][column] = seat;
    for (const [up, right] of DIRECTIONS)
      if (
        countRun(board, seat, row, column, up, right) + countRun(board, seat, row, column, -up, -right) >=
        3
      )
        state.winner = seat;
    state.discs++;
    state.seat = 3 - seat;
  },
  winners: ({ winner }) => (winner ? [winner] : []),
};
