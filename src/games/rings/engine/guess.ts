import type { Random } from '../../../core/random.ts';
import { buildDeck, toIndex, type Card } from '../content/cards.ts';
import { copyPersonality } from './army.ts';
import { copyHolding } from './holdings.ts';
import { sortBy } from './lists.ts';
import { seatId, type Player } from './player.ts';
import type { Setup } from './setup.ts';
import type { State } from './state.ts';
import { copyRecord } from './statistics.ts';

/** Only how many there are of each card goes into the shuffle, since their true order would steer it. */
function reshuffle<Kind extends Card>(
  hidden: readonly Kind[],
  kinds: readonly Kind[],
  random: Random,
): Kind[] {
  const counts = new Array<number>((kinds.at(-1)?.index ?? 0) + 1).fill(0);
  for (const { index } of hidden) counts[index]!++;
  return random.shuffle(buildDeck(kinds, ({ index }) => counts[index]!));
}

// Copies name every field. V8 gives each spread copy a shape of its own, which slows all code that reads it.
function guessPlayer(player: Player, handIsSeen: boolean, setup: Setup, random: Random): Player {
  const provinces = player.provinces.map(({ number, card, faceUp }) => ({ number, card, faceUp }));
  const faceDown = provinces.filter(({ card, faceUp }) => card && !faceUp);
  const hiddenDynasty = player.dynastyDeck.concat(faceDown.map(({ card }) => card!));
  const dynastyDeck = reshuffle(hiddenDynasty, setup.dynastyCards, random);
  for (const province of faceDown) province.card = dynastyDeck.pop();

  const hiddenFate = handIsSeen ? player.fateDeck : player.fateDeck.concat(player.hand);
  const fateDeck = reshuffle(hiddenFate, setup.fateCards, random);
  const hand = handIsSeen ? player.hand.slice() : sortBy(fateDeck.splice(player.fateDeck.length), toIndex);

  return {
    seat: player.seat,
    name: player.name,
    honour: player.honour,
    provinces,
    dynastyDeck,
    fateDeck,
    hand,
    army: player.army.map(copyPersonality),
    holdings: player.holdings.map(copyHolding),
    discards: player.discards.slice(),
    played: player.played.slice(),
    withheld: player.withheld,
    record: copyRecord(player.record),
    history: player.history.slice(),
  };
}

/** A silent copy in which rival hands, face-down cards and the order of every deck are dealt afresh. */
export const guess = (state: State, seat: number, random: Random): State => ({
  setup: state.setup,
  random,
  narrate: undefined,
  players: state.players.map((player) => guessPlayer(player, player.seat === seat, state.setup, random)),
  order: state.order,
  round: state.round,
  phase: state.phase,
  turnIndex: state.turnIndex,
  pending: state.pending,
  over: state.over,
  battles: { ...state.battles },
});

function listPlayerCards({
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

export const cards = ({ players }: State): string[] => players.flatMap(listPlayerCards);
