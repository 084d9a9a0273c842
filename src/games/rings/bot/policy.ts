import type { Policy } from '../../../turns/contract.ts';
import type { FateCard } from '../content/cards.ts';
import { totalOf, type Personality } from '../engine/army.ts';
import { battleOutcome, defenceOf } from '../engine/battle.ts';
import { toAttaching } from '../engine/legality.ts';
import { best, untapped } from '../engine/lists.ts';
import { FIGHT, type Move } from '../engine/moves.ts';
import { cheapestPayment, type Bill } from '../engine/payment.ts';
import { attackersOf, victimsOf, type Player } from '../engine/player.ts';
import { moverOf, type State } from '../engine/state.ts';
import type { Rules } from '../rules.ts';

/** The choices in which `naive` and `greedy` differ. */
export interface Strategy {
  equip(mover: Player, state: State): Move;
  /** `rivals` begin after the mover's seat, so that bots do not gang up on the first seat where all are alike. */
  attack(mover: Player, rivals: readonly Player[]): Move;
  muster(mover: Player, rival: Player): Move;
  buy(mover: Player, state: State): Move;
  discard(mover: Player): FateCard;
}

/** It needs no memory and no chance. */
export const policyOf =
  (strategy: Strategy): Policy<State, Move> =>
  (state) => {
    const mover = moverOf(state);
    const { pending, phase, players } = state;
    if (pending?.step === 'payment') return chooseTap(mover, pending.bill);
    if (pending?.step === 'muster') return strategy.muster(mover, players[pending.target.seat]!);
    if (pending?.step === 'losses') return chooseLoss(mover, pending.due);
    switch (phase) {
      case 'equip':
        return strategy.equip(mover, state);
      case 'battle':
        return strategy.attack(mover, [...players.slice(mover.seat + 1), ...players.slice(0, mover.seat)]);
      case 'economy':
        return strategy.buy(mover, state);
      case 'final':
        return { verb: 'discard', card: strategy.discard(mover) };
    }
  };

/** The humblest bearer leaves room on the others for cards that ask for more honour. */
export const bearerOf = (card: FateCard, { army }: Player, rules: Rules): Personality | undefined =>
  best(army, (bearer) => (toAttaching(bearer, card, rules) ? -Infinity : -bearer.honour));

const chooseTap = ({ holdings }: Player, bill: Bill): Move => ({
  verb: 'tap',
  id: cheapestPayment(untapped(holdings), bill)!.opener.id,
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

/** Those who can fight in this round, whether or not they have been sent yet. */
export const readyOf = ({ army }: Player): Personality[] =>
  army.filter(({ tapped, attacking }) => attacking || !tapped);

export function rivalToBeat(mover: Player, rivals: readonly Player[], rules: Rules): Player | undefined {
  const attack = totalOf('attack', readyOf(mover));
  return best(rivals, (rival) => appealOf(rival, attack, rules));
}

/** Sends no more than the best outcome within reach takes, since the rest can still defend. */
export function chooseAttacker(mover: Player, rival: Player, rules: Rules): Move {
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
