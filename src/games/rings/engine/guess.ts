import type { Random } from '../../../core/random.ts';
import { deckOf, indexOf, type Card, type Rulebook } from '../rules/rulebook.ts';
import type { Board } from './board.ts';
import { sortedBy } from './lists.ts';
import type { Player } from './player.ts';

/** Only how many there are of each card goes into the shuffle, since their true order would steer it. */
function reshuffled<Kind extends Card>(
  hidden: readonly Kind[],
  kinds: readonly Kind[],
  random: Random,
): Kind[] {
  const counts = new Array<number>(kinds.at(-1)!.index + 1).fill(0);
  for (const { index } of hidden) counts[index]!++;
  return random.shuffle(deckOf(kinds, ({ index }) => counts[index]!));
}

function guessPlayer(player: Player, handIsSeen: boolean, book: Rulebook, random: Random): Player {
  const provinces = player.provinces.map((province) => ({ ...province }));
  const faceDown = provinces.filter(({ card, faceUp }) => card && !faceUp);
  const hiddenDynasty = player.dynastyDeck.concat(faceDown.map(({ card }) => card!));
  const dynastyDeck = reshuffled(hiddenDynasty, book.dynastyCards, random);
  for (const province of faceDown) province.card = dynastyDeck.pop();

  const hiddenFate = handIsSeen ? player.fateDeck : player.fateDeck.concat(player.hand);
  const fateDeck = reshuffled(hiddenFate, book.fateCards, random);
  const hand = handIsSeen ? player.hand.slice() : sortedBy(fateDeck.splice(player.fateDeck.length), indexOf);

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
  players: board.players.map((player) => guessPlayer(player, player.seat === seat, board.book, random)),
  battles: { ...board.battles },
});
