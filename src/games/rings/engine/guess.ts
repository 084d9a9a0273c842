import type { Random } from '../../../core/random.ts';
import { deckOf, indexOf, type Card } from '../content/cards.ts';
import { sortedBy } from './lists.ts';
import { seatId, type Player } from './player.ts';
import type { Setup } from './setup.ts';
import type { State } from './state.ts';

/** Only how many there are of each card goes into the shuffle, since their true order would steer it. */
function reshuffled<Kind extends Card>(
  hidden: readonly Kind[],
  kinds: readonly Kind[],
  random: Random,
): Kind[] {
  const counts = new Array<number>((kinds.at(-1)?.index ?? 0) + 1).fill(0);
  for (const { index } of hidden) counts[index]!++;
  return random.shuffle(deckOf(kinds, ({ index }) => counts[index]!));
}

function guessPlayer(player: Player, handIsSeen: boolean, setup: Setup, random: Random): Player {
  const provinces = player.provinces.map((province) => ({ ...province }));
  const faceDown = provinces.filter(({ card, faceUp }) => card && !faceUp);
  const hiddenDynasty = player.dynastyDeck.concat(faceDown.map(({ card }) => card!));
  const dynastyDeck = reshuffled(hiddenDynasty, setup.dynastyCards, random);
  for (const province of faceDown) province.card = dynastyDeck.pop();

  const hiddenFate = handIsSeen ? player.fateDeck : player.fateDeck.concat(player.hand);
  const fateDeck = reshuffled(hiddenFate, setup.fateCards, random);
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
    record: { ...player.record },
    history: player.history.slice(),
  };
}

/** A silent copy in which rival hands, face-down cards and the order of every deck are dealt afresh. */
export const guess = (state: State, seat: number, random: Random): State => ({
  ...state,
  random,
  narrate: undefined,
  players: state.players.map((player) => guessPlayer(player, player.seat === seat, state.setup, random)),
  battles: { ...state.battles },
});

function cardsOf({
  seat,
  provinces,
  dynastyDeck,
  fateDeck,
  hand,
  army,
  holdings,
  discards,
}: Player): string[] {
  const inPlay = army.flatMap(({ card, attachments }) => [
    card,
    ...attachments.map((attached) => attached.card),
  ]);
  const dealt = provinces.flatMap(({ card }) => card ?? []);
  return [...dynastyDeck, ...fateDeck, ...hand, ...dealt, ...inPlay, ...holdings, ...discards].map(
    ({ name }) => `${seatId(seat)} ${name}`,
  );
}

export const cards = ({ players }: State): string[] => players.flatMap(cardsOf);
