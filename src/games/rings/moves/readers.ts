import { counted, unknown } from '../../../core/wording.ts';
import { IllegalMove } from '../../../turns/contract.ts';
import { casualtiesAmong, victimOf } from '../engine/army.ts';
import { moverOf, type Board, type Payment } from '../engine/board.ts';
import { harvestOf } from '../engine/holdings.ts';
import { untapped, withId } from '../engine/lists.ts';
import { canPay, isFree, tappable } from '../engine/payment.ts';
import { attackersOf, provinceOf, type Player, type Province } from '../engine/player.ts';
import { billOf, cardOf } from '../engine/purchases.ts';
import type { FateCard } from '../rules/rulebook.ts';
import { ALL, FIGHT, provinceId, seatId, type Move, type Purchase } from './move.ts';

// One reader a verb. The parser has already checked that it is the verb's time, and counted its words.
type Words = readonly string[];

export function refuse(reason: string): never {
  throw new IllegalMove(reason);
}

function find<Item>(what: string, word: string, items: readonly Item[], idOf: (item: Item) => string): Item {
  return items.find((item) => idOf(item) === word) ?? refuse(unknown(what, word, items.map(idOf)));
}

const findInPlay = <Item extends { id: string }>(what: string, word: string, items: readonly Item[]): Item =>
  find(what, word, items, ({ id }) => id);

function findInHand(board: Board, word: string): FateCard {
  const card = find('fate card', word, board.book.fateCards, ({ name }) => name);
  return moverOf(board).hand.includes(card) ? card : refuse(`there is no ${word} in the hand`);
}

function findProvince({ book }: Board, owner: Player, word: string): Province {
  const numbers = Array.from({ length: book.rules.provinces }, (_, at) => at + 1);
  const number = find('province', word, numbers, provinceId);
  return provinceOf(owner, number) ?? refuse(`${word} of ${seatId(owner.seat)} has been destroyed`);
}

function payable(purchase: Purchase, buyer: Player): Purchase {
  const { name } = cardOf(purchase, buyer);
  const bill = billOf(purchase, buyer);
  const purse = untapped(buyer.holdings);
  const money = harvestOf(purse);
  if (money < bill.cost) refuse(`${name} costs ${bill.cost}, and the untapped holdings yield ${money}`);
  if (!canPay(purse, bill))
    refuse(
      `the upgrade takes change of ${bill.change}, and no payment of ${bill.cost} for ${name} leaves so much`,
    );
  if (purchase.overpaid && !isFree(bill))
    refuse(`"overpaid" is only for what is free, and this ${name} is not`);
  if (purchase.overpaid && purse.length === 0) refuse('there is no untapped holding to overpay with');
  return purchase;
}

export function readEquip(board: Board, [bearer = '', name = '', ...flags]: Words): Move {
  const mover = moverOf(board);
  const { honour, attachments } = findInPlay('personality', bearer, mover.army);
  const card = findInHand(board, name);
  if (attachments.length >= board.book.rules.equip_limit)
    refuse(`${bearer} already has ${counted(attachments.length, 'attached card')}, which is the limit`);
  if (honour < card.minHonour) refuse(`${name} needs honour ${card.minHonour}, and ${bearer} has ${honour}`);
  const [upgraded, overpaid] = [flags.includes('upgraded'), flags.includes('overpaid')];
  return payable({ verb: 'equip', bearer, card, upgraded, overpaid }, mover);
}

export function readBuy(board: Board, [word = '', ...flags]: Words): Move {
  const mover = moverOf(board);
  const { number, card, faceUp } = findProvince(board, mover, word);
  if (!card) refuse(`${word} is empty, as the dynasty deck has run out`);
  if (!faceUp) refuse(`the card on ${word} is face down until the next round`);
  return payable({ verb: 'buy', province: number, overpaid: flags.includes('overpaid') }, mover);
}

export function readTap(board: Board, [id = '']: Words): Move {
  const { holdings } = moverOf(board);
  const { bill } = board.pending as Payment;
  const holding = findInPlay('holding', id, holdings);
  if (holding.tapped) refuse(`${id} is tapped until the next round`);
  if (tappable(untapped(holdings), bill).includes(holding)) return { verb: 'tap', id };
  const change = holding.harvest - bill.cost;
  return refuse(
    change >= 0
      ? `${id} would end the payment with change of ${change}, and the upgrade takes ${bill.change}`
      : `after ${id}, no payment would leave the change of ${bill.change} that the upgrade takes`,
  );
}

export function readAttack(board: Board, [seat = '', province = '']: Words): Move {
  const rival = find('seat', seat, board.players, (player) => seatId(player.seat));
  if (rival === moverOf(board)) refuse(`${seat} cannot attack itself`);
  if (rival.provinces.length === 0) refuse(`${seat} has no province left`);
  return { verb: 'attack', seat: rival.seat, province: findProvince(board, rival, province).number };
}

export function readSend(board: Board, [id = '']: Words): Move {
  const { army } = moverOf(board);
  if (id === ALL) return untapped(army).length > 0 ? { verb: 'send', id } : refuse('nobody is left to send');
  const { tapped, attacking } = findInPlay('personality', id, army);
  if (attacking) refuse(`${id} has already been sent`);
  if (tapped) refuse(`${id} has defended in this round, and is tapped`);
  return { verb: 'send', id };
}

export const readFight = (board: Board): Move =>
  attackersOf(moverOf(board)).length > 0
    ? FIGHT
    : refuse('an attack needs at least one personality: send one first');

export function readLose(board: Board, [id = '']: Words): Move {
  const { army } = moverOf(board);
  const bearer = army.find((personality) => personality.id === id || withId(personality.attachments, id));
  if (bearer && !bearer.attacking) refuse(`${id} took no part in the attack`);
  if (bearer && withId(bearer.attachments, id)?.card.type === 'item')
    refuse(`${id} is an item, which is lost only with its personality`);
  findInPlay('attacker or follower', id, casualtiesAmong(attackersOf(moverOf(board))).map(victimOf));
  return { verb: 'lose', id };
}

export const readDiscard = (board: Board, [name = '']: Words): Move => ({
  verb: 'discard',
  card: findInHand(board, name),
});
