import type { Random } from '../../../core/random.ts';
import { inCardOrder, type Card } from '../rules/rulebook.ts';
import type { Board } from './board.ts';
import type { Player } from './player.ts';

/** Sorting first wipes out the true order, which would otherwise steer the shuffle. */
const reshuffled = <Kind extends Card>(cards: Kind[], random: Random): Kind[] =>
  random.shuffle(cards.sort(inCardOrder));

function guessPlayer(player: Player, handIsSeen: boolean, random: Random): Player {
  const provinces = player.provinces.map((province) => ({ ...province }));
  const faceDown = provinces.filter(({ card, faceUp }) => card && !faceUp);
  const dynastyDeck = reshuffled(player.dynastyDeck.concat(faceDown.map(({ card }) => card!)), random);
  for (const province of faceDown) province.card = dynastyDeck.pop();

  const fateDeck = reshuffled(player.fateDeck.concat(handIsSeen ? [] : player.hand), random);
  const hand = handIsSeen ? player.hand.slice() : fateDeck.splice(player.fateDeck.length).sort(inCardOrder);

  return {
    ...player,
    provinces,
    dynastyDeck,
    fateDeck,
    hand,
    army: player.army.map((personality) => ({ ...personality })),
    holdings: player.holdings.map((holding) => ({ ...holding })),
    discards: player.discards.slice(),
    played: player.played.slice(),
    ledger: { ...player.ledger },
    history: player.history.slice(),
  };
}

/** A silent copy in which rival hands, face-down cards and the order of every deck are dealt afresh. */
export const guessBoard = (board: Board, seat: number, random: Random): Board => ({
  ...board,
  random,
  story: undefined,
  players: board.players.map((player) => guessPlayer(player, player.seat === seat, random)),
  battles: { ...board.battles },
});
