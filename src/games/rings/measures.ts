import { sumBy } from '../../core/lists.ts';
import { GAME_LENGTH, mean, share, type Count, type Measure } from '../../core/sampler.ts';
import type { Components } from '../../turns/contract.ts';
import type { Move } from './engine/moves.ts';
import { discardWithheld, type Player } from './engine/player.ts';
import type { Setup } from './engine/setup.ts';
import { BATTLE_OUTCOMES, findMover, findPurchasedCard, type State } from './engine/state.ts';

const perPlayer =
  (valueOf: (player: Player) => number) =>
  ({ players }: State): Count => [sumBy(players, valueOf), players.length];

const sumSpending = ({ history }: Player): number => sumBy(history, ({ moneySpent }) => moneySpent);

function countWinsAmongUsers({ players, order }: State, card: number): Count {
  const users = players.filter(({ played }) => played[card]! > 0);
  const won = order.length === 1 && users.some(({ seat }) => seat === order[0]);
  return [Number(won), users.length];
}

export const measures = ({ cards }: Setup): Measure<State>[] => [
  mean(GAME_LENGTH, 'rounds', 'mean', ({ round }) => [round, 1]),
  ...BATTLE_OUTCOMES.map((outcome) =>
    mean<State>('battles', outcome, 'per_game', ({ battles }) => [battles[outcome], 1]),
  ),
  mean('money', 'spent', 'per_player', perPlayer(sumSpending)),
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
    share('cards', name, 'won', (state) => countWinsAmongUsers(state, index)),
  ]),
];

export const CAPTIONS = {
  [GAME_LENGTH]:
    '"mean" is the average length of a game, in rounds or in moves. Each step of a payment or an attack is a move.',
  battles:
    '"per_game" is the average number of battles in a game that ended this way. Only a conquest destroys a province; ' +
    'a costly win kills the defenders, a tie kills both sides, and a repulse kills the attackers and some defenders.',
  money:
    '"per_player" is the average for one player over a whole game: spent on cards and upgrades, or lost as change.',
  cards:
    '"played" is the average number of copies that a player brought into play in a game. --strength measures ' +
    'what a card causes.',
};

export const CORRELATIONS = {
  cards: {
    column: 'won',
    caption:
      '"won" is the share of the players with at least one who won. It is only a correlation, since players who ' +
      'are ahead buy more.',
  },
};

export function describeSeat({ seats }: Setup, seat: number): string | undefined {
  const { deck } = seats[seat]!;
  if (seats.every((other) => other.deck === deck)) return undefined;
  return `the ${deck!.replace(/^.*[\\/]|\.csv$/gi, '')} deck in seat ${seat + 1}`;
}

/**
 * A withheld card is discarded for free when it turns up. Taking it out of the deck would compare it with the cards
 * that came in its place. Forbidding it would blame it for the province that it then blocks.
 */
export const components: Components<Setup, State, Move> = {
  kind: 'card',
  without:
    'From the moment that the player would first buy or attach the card, each copy is discarded for free as it ' +
    'turns up. It still takes its draw, or its province for a round, and the money stays for other cards.',
  listNames({ cards, seats, factions }) {
    const dealt = new Set(
      [...seats, ...factions.values()].flatMap(({ dynastyDeck, fateDeck }) => [...dynastyDeck, ...fateDeck]),
    );
    return cards.filter((card) => dealt.has(card)).map(({ name }) => name);
  },
  listUsed: (state, move) =>
    move.verb === 'buy' || move.verb === 'equip' ? [findPurchasedCard(move, findMover(state)).name] : [],
  withhold({ players, setup }, seat, name) {
    const player = players[seat]!;
    player.withheld = [...player.withheld, setup.cards.find((card) => card.name === name)!];
    discardWithheld(player);
  },
};
