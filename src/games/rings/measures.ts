import type { Measure } from '../../core/experiment.ts';
import { BATTLE_OUTCOMES, type Board } from './engine/board.ts';
import type { Player } from './engine/player.ts';
import type { Rulebook } from './rules/rulebook.ts';

/** A measure, with the amount and the base that a finished game adds to it. */
interface Figure {
  readonly measure: Measure;
  count(board: Board): readonly [amount: number, base: number];
}

const sum = <Item>(items: readonly Item[], valueOf: (item: Item) => number): number =>
  items.reduce((total, item) => total + valueOf(item), 0);

const perPlayer =
  (valueOf: (player: Player) => number): Figure['count'] =>
  ({ players }) => [sum(players, valueOf), players.length];

const mean = (table: string, row: string, column: string, count: Figure['count']): Figure => ({
  measure: { table, row, column, unit: 'mean' },
  count,
});

function winsAmongUsers({ players, order }: Board, card: number): readonly [number, number] {
  const users = players.filter(({ played }) => played[card]! > 0);
  const won = order.length === 1 && users.some(({ seat }) => seat === order[0]);
  return [Number(won), users.length];
}

export const figuresOf = ({ cards }: Rulebook): readonly Figure[] => [
  mean('game_length', 'rounds', 'mean', ({ round }) => [round, 1]),
  ...BATTLE_OUTCOMES.map((outcome) =>
    mean('battles', outcome, 'per_game', ({ battles }) => [battles[outcome], 1]),
  ),
  mean(
    'money',
    'spent',
    'per_player',
    perPlayer(({ history }) => sum(history, ({ moneySpent }) => moneySpent)),
  ),
  mean(
    'money',
    'lost',
    'per_player',
    perPlayer(({ ledger }) => ledger.moneyLost),
  ),
  ...cards.flatMap(({ name, index }): Figure[] => [
    mean(
      'cards',
      name,
      'played',
      perPlayer(({ played }) => played[index]!),
    ),
    {
      measure: { table: 'cards', row: name, column: 'won', unit: 'share' },
      count: (board) => winsAmongUsers(board, index),
    },
  ]),
];
