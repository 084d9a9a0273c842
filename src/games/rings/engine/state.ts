import type { Random } from '../../../core/random.ts';
import type { Narrator, Outcome, SeatResult } from '../../../turns/contract.ts';
import { buildDeck, toIndex, type Card, type FateCard } from '../content/cards.ts';
import { copyHolding, type Bill } from './holdings.ts';
import { sortBy } from './lists.ts';
import { copyPersonality, copyRecord, findProvince, seatId, type Player } from './player.ts';
import type { Setup } from './setup.ts';

/** The starting phase is not listed, since it has no decisions. */
export type Phase = 'equip' | 'battle' | 'economy' | 'final';

export const BATTLE_OUTCOMES = ['conquest', 'costly_win', 'tie', 'repulse'] as const;
export type BattleOutcome = (typeof BATTLE_OUTCOMES)[number];

export interface Equip {
  readonly verb: 'equip';
  readonly bearer: string;
  readonly card: FateCard;
  readonly upgraded: boolean;
  /** True if the buyer taps one holding for a free card, as the rules allow. */
  readonly overpaid: boolean;
}

export interface Buy {
  readonly verb: 'buy';
  readonly province: number;
  readonly overpaid: boolean;
}

export interface Attack {
  readonly verb: 'attack';
  readonly seat: number;
  readonly province: number;
}

export type Purchase = Equip | Buy;

export interface Payment {
  readonly step: 'payment';
  readonly purchase: Purchase;
  readonly bill: Bill;
  readonly taps: readonly string[];
}

export interface Muster {
  readonly step: 'muster';
  readonly target: Attack;
}

export interface Losses {
  readonly step: 'losses';
  readonly due: number;
}

export interface State {
  readonly setup: Setup;
  readonly random: Random;
  readonly narrate: Narrator | undefined;
  /** By seat. */
  readonly players: readonly Player[];
  /** The seats that are not eliminated, in turn order. */
  order: readonly number[];
  round: number;
  phase: Phase;
  /** An index into `order`. */
  turnIndex: number;
  /** An action of several steps that the mover has begun. */
  pending: Payment | Muster | Losses | undefined;
  over: boolean;
  readonly battles: Record<BattleOutcome, number>;
}

export const findMover = ({ players, order, turnIndex }: State): Player => players[order[turnIndex]!]!;

export const toBill = ({ cost }: Card): Bill => ({ cost, change: 0 });

export const toEquipmentBill = ({ cost, effectCost }: FateCard, upgraded: boolean): Bill => ({
  cost,
  change: upgraded ? effectCost : 0,
});

export const findPurchasedCard = (purchase: Purchase, buyer: Player): Card =>
  purchase.verb === 'equip' ? purchase.card : findProvince(buyer, purchase.province)!.card!;

export const toPurchaseBill = (purchase: Purchase, buyer: Player): Bill =>
  purchase.verb === 'equip'
    ? toEquipmentBill(purchase.card, purchase.upgraded)
    : toBill(findPurchasedCard(purchase, buyer));

export const ENDS = ['last_standing', 'max_rounds'] as const;
export const CAPS = ['max_rounds'] as const;

export function outcome({ over, order, players }: State): Outcome | undefined {
  if (!over) return undefined;
  const survival: SeatResult = order.length === 1 ? 'win' : 'draw';
  return {
    end: survival === 'win' ? 'last_standing' : 'max_rounds',
    results: players.map(({ seat }) => (order.includes(seat) ? survival : 'loss')),
  };
}

/** Shuffles hidden cards. It starts from their counts alone, so that their true order cannot affect the result. */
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
