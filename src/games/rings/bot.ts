import { sumOf } from '../../core/lists.ts';
import type { Policy } from '../../turns/contract.ts';
import { mightOf } from './content/cards.ts';
import { totalOf } from './engine/army.ts';
import { battleOutcome, defenceOf } from './engine/battle.ts';
import { harvestOf, type Holding } from './engine/holdings.ts';
import { best, sortedBy, untapped } from './engine/lists.ts';
import { FIGHT, PASS, type Move } from './engine/moves.ts';
import { cheapestPayment, isFree, type Bill } from './engine/payment.ts';
import { attackersOf, victimsOf, type Player, type Province } from './engine/player.ts';
import { equipmentBill } from './engine/purchases.ts';
import type { Setup } from './engine/setup.ts';
import { moverOf, type State } from './engine/state.ts';
import type { Rules } from './rules.ts';

/** Builds an economy, equips with what is left, and attacks when it can win. It needs no memory and no chance. */
export function greedy({ rules, seats }: Setup): Policy<State, Move> {
  const highestCosts = seats.map(({ dynastyDeck }) =>
    dynastyDeck.reduce((most, { cost }) => Math.max(most, cost), 0),
  );
  return (state) => {
    const mover = moverOf(state);
    const highestCost = highestCosts[mover.seat]!;
    const { pending, phase, players } = state;
    if (pending?.step === 'payment') return chooseTap(mover, pending.bill);
    if (pending?.step === 'muster') return chooseAttacker(mover, players[pending.target.seat]!, rules);
    if (pending?.step === 'losses') return chooseLoss(mover, pending.due);
    switch (phase) {
      case 'equip':
        return chooseEquipment(mover, highestCost, rules);
      case 'battle':
        return chooseAttack(mover, players, rules);
      case 'economy':
        return choosePurchase(mover, highestCost);
      case 'final':
        return chooseDiscard(mover);
    }
  };
}

/** The provinces to buy from this round, the most wanted first, and the money that they leave. */
function shoppingList(
  { provinces, holdings }: Player,
  highestCost: number,
): { wanted: Province[]; spare: number } {
  // Unbought cards block their provinces for good, so income comes first until any card can be paid for.
  const favoured = harvestOf(holdings) < highestCost ? 'holding' : 'personality';
  const offers = sortedBy(
    provinces.filter(({ card, faceUp }) => card && faceUp),
    ({ card }) => (card!.type === favoured ? 0 : highestCost + 1) - card!.cost,
  );

  const wanted: Province[] = [];
  let spare = harvestOf(untapped(holdings));
  for (const province of offers) {
    if (province.card!.cost > spare) continue;
    spare -= province.card!.cost;
    wanted.push(province);
  }
  return { wanted, spare };
}

function choosePurchase(mover: Player, highestCost: number): Move {
  const [province] = shoppingList(mover, highestCost).wanted;
  return province ? { verb: 'buy', province: province.number, overpaid: false } : PASS;
}

function fitsWithin(spare: number, purse: readonly Holding[], bill: Bill): boolean {
  if (bill.cost + bill.change > spare) return false;
  return isFree(bill) || (cheapestPayment(purse, bill)?.total ?? Infinity) <= spare;
}

function chooseEquipment(mover: Player, highestCost: number, rules: Rules): Move {
  const { spare } = shoppingList(mover, highestCost);
  const purse = untapped(mover.holdings);
  const withRoom = mover.army.filter(({ attachments }) => attachments.length < rules.equip_limit);
  for (const card of sortedBy(mover.hand, (held) => -mightOf(held))) {
    if (card.cost > spare) continue;
    // The humblest bearer leaves room on the others for cards that ask for more honour.
    const bearer = best(withRoom, ({ honour }) => (honour >= card.minHonour ? -honour : -Infinity));
    if (!bearer) continue;
    const upgraded = [true, false].find((upgrade) => fitsWithin(spare, purse, equipmentBill(card, upgrade)));
    if (upgraded !== undefined) return { verb: 'equip', bearer: bearer.id, card, upgraded, overpaid: false };
  }
  return PASS;
}

const chooseTap = ({ holdings }: Player, bill: Bill): Move => ({
  verb: 'tap',
  id: cheapestPayment(untapped(holdings), bill)!.opener.id,
});

const chooseDiscard = ({ hand }: Player): Move => ({
  verb: 'discard',
  card: best(hand, (card) => -mightOf(card))!,
});

/** Above every costly win comes the conquest of whoever is nearest to falling. Minus infinity is "do not". */
function appealOf(rival: Player, attack: number, rules: Rules): number {
  if (rival.provinces.length === 0) return -Infinity;
  const defence = defenceOf(rival, rules);
  const outcome = battleOutcome(attack - defence, rules);
  if (outcome === 'conquest') return 1 / rival.provinces.length;
  const killsMoreThanItLoses = defence - rules.province_defence > attack - defence;
  return outcome === 'costly_win' && killsMoreThanItLoses ? 0 : -Infinity;
}

function chooseAttack(mover: Player, players: readonly Player[], rules: Rules): Move {
  const attack = totalOf('attack', untapped(mover.army));
  // Starting after its own seat, the bot does not gang up on the first seat where rivals are alike.
  const rivals = [...players.slice(mover.seat + 1), ...players.slice(0, mover.seat)];
  const rival = best(rivals, (candidate) => appealOf(candidate, attack, rules));
  if (!rival) return PASS;
  // A dear card that is not yet bought may be clogging its province, and the rival is welcome to it.
  const province = best(rival.provinces, ({ card }) => -(card?.cost ?? Number.MAX_VALUE))!;
  return { verb: 'attack', seat: rival.seat, province: province.number };
}

/** Sends no more than the best outcome within reach takes, since the rest can still defend. */
function chooseAttacker(mover: Player, rival: Player, rules: Rules): Move {
  const atHome = untapped(mover.army);
  const attackers = attackersOf(mover);
  const margin = totalOf('attack', attackers) - defenceOf(rival, rules);
  const isEnough = battleOutcome(margin, rules) === battleOutcome(margin + totalOf('attack', atHome), rules);
  if (isEnough && attackers.length > 0) return FIGHT;
  return { verb: 'send', id: best(atHome, ({ attack, defence }) => 2 * attack - defence)!.id };
}

/** Gives up whatever comes nearest to what is due. */
function chooseLoss(mover: Player, due: number): Move {
  const victim = best(victimsOf(mover), ({ attack, defence }) => -Math.abs(attack - due) - defence)!;
  return { verb: 'lose', id: victim.id };
}

// In points of attack or defence. A point of harvest buys about one of those a round.
const PROVINCE_WORTH = 25;
const HARVEST_WORTH = 2;

function powerOf({ provinces, army, holdings }: Player): number {
  if (provinces.length === 0) return 0;
  const might = totalOf('attack', army) + totalOf('defence', army);
  return PROVINCE_WORTH * provinces.length + HARVEST_WORTH * harvestOf(holdings) + might;
}

/** The seat's share of all the power in the game. */
export function evaluate({ players }: State, seat: number): number {
  return powerOf(players[seat]!) / sumOf(players, powerOf);
}
