import { sumOf } from '../../core/lists.ts';
import { mean, share, type Count, type Measure } from '../../core/sampler.ts';
import type { Player } from './engine/player.ts';
import type { Setup } from './engine/setup.ts';
import { BATTLE_OUTCOMES, type State } from './engine/state.ts';

const perPlayer =
  (valueOf: (player: Player) => number) =>
  ({ players }: State): Count => [sumOf(players, valueOf), players.length];

const spentBy = ({ history }: Player): number => sumOf(history, ({ moneySpent }) => moneySpent);

function winsAmongUsers({ players, order }: State, card: number): Count {
  const users = players.filter(({ played }) => played[card]! > 0);
  const won = order.length === 1 && users.some(({ seat }) => seat === order[0]);
  return [Number(won), users.length];
}

export const measures = ({ cards }: Setup): Measure<State>[] => [
  mean('game_length', 'rounds', 'mean', ({ round }) => [round, 1]),
  ...BATTLE_OUTCOMES.map((outcome) =>
    mean<State>('battles', outcome, 'per_game', ({ battles }) => [battles[outcome], 1]),
  ),
  mean('money', 'spent', 'per_player', perPlayer(spentBy)),
  mean(
    'money',
    'lost',
    'per_player',
    perPlayer(({ record }) => record.moneyLost),
  ),
  ...cards.flatMap(({ name, index }): Measure<State>[] => [
    mean(
      'cards',
      name,
      'played',
      perPlayer(({ played }) => played[index]!),
    ),
    share('cards', name, 'won', (state) => winsAmongUsers(state, index)),
  ]),
];
