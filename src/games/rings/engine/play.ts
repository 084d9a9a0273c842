import type { Random } from '../../../core/random.ts';
import type { Narrator } from '../../../turns/contract.ts';
import type { FateCard } from '../content/cards.ts';
import {
  tellDiscard,
  tellElimination,
  tellEquipment,
  tellLinks,
  tellOpening,
  tellPurchase,
  tellRound,
  tellStartingHand,
  tellStartingPhase,
} from '../report.ts';
import { fight, lose } from './battle.ts';
import { addHolding, isFree, reduceBill, sumHarvest, type Receipt } from './holdings.ts';
import { findById, listUntapped, remove } from './lists.ts';
import { ALL, type Move } from './moves.ts';
import {
  attach,
  bringIntoPlay,
  createAttachment,
  createPersonality,
  createPlayer,
  discardWithheld,
  draw,
  findProvince,
  openRecord,
  refill,
  type Player,
} from './player.ts';
import type { Setup } from './setup.ts';
import {
  findMover,
  findPurchasedCard,
  toPurchaseBill,
  type Buy,
  type Equip,
  type Losses,
  type Muster,
  type Payment,
  type Purchase,
  type State,
} from './state.ts';

export function start(setup: Setup, random: Random, narrate?: Narrator): State {
  const players = setup.seats.map((_, seat) => createPlayer(setup, seat, random));
  const inTurn = players.toSorted((first, second) => second.honour - first.honour);
  const state: State = {
    setup,
    random,
    narrate,
    players,
    order: inTurn.map(({ seat }) => seat),
    round: 0,
    phase: 'equip',
    turnIndex: 0,
    pending: undefined,
    over: false,
    battles: { conquest: 0, costly_win: 0, tie: 0, repulse: 0 },
  };
  narrate?.(tellOpening());
  for (const player of inTurn) narrate?.(tellStartingHand(player));
  startRound(state);
  skipIdleTurns(state);
  return state;
}

export const turn = ({ over, order, turnIndex }: State): number | undefined =>
  over ? undefined : order[turnIndex];

/** Plays a move, and then all that follows without a decision. */
export function apply(state: State, move: Move): void {
  switch (move.verb) {
    case 'equip':
    case 'buy':
      beginPurchase(state, move);
      break;
    case 'tap':
      tap(state, state.pending as Payment, move.id);
      break;
    case 'attack':
      state.pending = { step: 'muster', target: move };
      break;
    case 'send':
      send(findMover(state), move.id);
      break;
    case 'fight':
      fight(state, (state.pending as Muster).target);
      endTurnAfterBattle(state);
      break;
    case 'lose':
      lose(state, state.pending as Losses, move.id);
      endTurnAfterBattle(state);
      break;
    case 'discard':
      discard(state, move.card);
      break;
    case 'pass':
      endTurn(state);
  }
  skipIdleTurns(state);
}

/** A costly win keeps the turn open until the attacker has chosen its losses. */
function endTurnAfterBattle(state: State): void {
  if (!state.pending) endTurn(state);
}

function send({ army }: Player, id: string): void {
  for (const personality of listUntapped(army))
    if (id === ALL || id === personality.id) personality.tapped = personality.attacking = true;
}

function discard(state: State, card: FateCard): void {
  const player = findMover(state);
  remove(player.hand, card);
  player.discards.push(card);
  state.narrate?.(tellDiscard(player, card));
}

const NEXT_PHASE = { equip: 'battle', battle: 'economy', economy: 'final' } as const;

function endTurn(state: State): void {
  if (++state.turnIndex < state.order.length) return;
  state.turnIndex = 0;
  if (state.phase === 'final') endRound(state);
  else state.phase = NEXT_PHASE[state.phase];
}

/** Plays on until someone has a decision to make, or the game is over. */
export function skipIdleTurns(state: State): void {
  while (!state.over && !state.pending && isIdle(findMover(state), state)) endTurn(state);
}

function isIdle({ army, hand, provinces }: Player, { phase, setup }: State): boolean {
  switch (phase) {
    case 'equip':
      return army.length === 0 || hand.length === 0;
    case 'battle':
      return army.every(({ tapped }) => tapped);
    case 'economy':
      return provinces.length === 0;
    case 'final':
      return hand.length <= setup.rules.hand_limit;
  }
}

function startRound(state: State): void {
  state.round++;
  state.phase = 'equip';
  state.narrate?.(tellRound(state.round));
  for (const seat of state.order) playStartingPhase(state.players[seat]!, state);
}

function playStartingPhase(player: Player, { round, setup, narrate }: State): void {
  const { army, holdings, provinces, record } = player;
  for (const personality of army) personality.tapped = false;
  for (const holding of holdings) holding.tapped = false;
  const drawn = draw(player, setup.rules.draw_per_round);
  for (const province of provinces) province.faceUp = true;
  discardWithheld(player);
  player.record = openRecord(round, army.length, sumHarvest(holdings), record.moneyLost);
  narrate?.(tellStartingPhase(player, drawn));
}

function endRound(state: State): void {
  for (const seat of state.order) {
    const player = state.players[seat]!;
    player.record.finalArmy = player.army.length;
    player.record.finalHarvest = sumHarvest(player.holdings);
    player.history.push(player.record);
    if (player.provinces.length === 0) state.narrate?.(tellElimination(player));
  }
  state.order = state.order.filter((seat) => state.players[seat]!.provinces.length > 0);
  state.over = state.order.length === 1 || state.round === state.setup.rules.max_rounds;
  if (!state.over) startRound(state);
}

function beginPurchase(state: State, purchase: Purchase): void {
  const payment: Payment = {
    step: 'payment',
    purchase,
    bill: toPurchaseBill(purchase, findMover(state)),
    taps: [],
  };
  if (isFree(payment.bill) && !purchase.overpaid) settle(state, payment);
  else state.pending = payment;
}

function tap(state: State, { purchase, bill, taps }: Payment, id: string): void {
  const holding = findById(findMover(state).holdings, id)!;
  holding.tapped = true;
  const payment: Payment = {
    step: 'payment',
    purchase,
    bill: reduceBill(bill, holding),
    taps: [...taps, id],
  };
  if (payment.bill.cost <= 0) settle(state, payment);
  else state.pending = payment;
}

function settle(state: State, { purchase, bill, taps }: Payment): void {
  const buyer = findMover(state);
  const spent = findPurchasedCard(purchase, buyer).cost + bill.change;
  const lost = 0 - bill.cost - bill.change;
  buyer.record.moneySpent += spent;
  buyer.record.moneyLostRound += lost;
  buyer.record.moneyLost += lost;
  state.pending = undefined;
  if (purchase.verb === 'equip') equip(state, purchase, { taps, spent, lost });
  else buy(state, purchase, { taps, spent, lost });
}

function equip(state: State, { bearer, card, upgraded }: Equip, receipt: Receipt): void {
  const buyer = findMover(state);
  const personality = findById(buyer.army, bearer)!;
  const attachment = createAttachment(bringIntoPlay(buyer, card), card, upgraded);
  remove(buyer.hand, card);
  attach(buyer, personality, attachment);
  state.narrate?.(tellEquipment(buyer, personality, attachment, receipt));
}

function buy(state: State, purchase: Buy, receipt: Receipt): void {
  const buyer = findMover(state);
  const province = findProvince(buyer, purchase.province)!;
  const card = province.card!;
  const id = bringIntoPlay(buyer, card);
  refill(buyer, province);
  state.narrate?.(tellPurchase(buyer, id, province, receipt));
  if (card.type === 'personality') buyer.army.push(createPersonality(id, card));
  else {
    const holding = addHolding(buyer.holdings, id, card, state.setup.rules);
    if (holding.links.length > 0) state.narrate?.(tellLinks(buyer, holding));
  }
}
