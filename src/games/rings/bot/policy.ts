import type { Policy } from '../../../turns/contract.ts';
import type { FateCard } from '../content/cards.ts';
import { judgeBattle, sumDefence } from '../engine/battle.ts';
import { findCheapestPayment, type Bill } from '../engine/holdings.ts';
import { findBest, listUntapped } from '../engine/lists.ts';
import { checkAttaching, FIGHT, type Move } from '../engine/moves.ts';
import { listAttackers, listVictims, sumStat, type Personality, type Player } from '../engine/player.ts';
import { findMover, type State } from '../engine/state.ts';
import type { Rules } from '../rules.ts';

/** The choices in which `naive` and `greedy` differ. */
export interface BotChoices {
  equip(mover: Player, state: State): Move;
  /** `rivals` begin after the mover's seat, so that bots do not gang up on the first seat where all are alike. */
  attack(mover: Player, rivals: readonly Player[]): Move;
  muster(mover: Player, rival: Player): Move;
  buy(mover: Player, state: State): Move;
  discard(mover: Player): FateCard;
}

/** Makes a policy of a bot's choices, and adds the payments and losses that both bots choose alike. */
export const buildPolicy =
  (strategy: BotChoices): Policy<State, Move> =>
  (state) => {
    const mover = findMover(state);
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

/** Chooses the legal bearer of least honour, which leaves room on the others for cards that need more. */
export const chooseBearer = (card: FateCard, { army }: Player, rules: Rules): Personality | undefined =>
  findBest(army, (bearer) => (checkAttaching(bearer, card, rules) ? -Infinity : -bearer.honour));

const chooseTap = ({ holdings }: Player, bill: Bill): Move => ({
  verb: 'tap',
  id: findCheapestPayment(listUntapped(holdings), bill)!.opener.id,
});

/**
 * Rates a rival as a target. A conquest beats any costly win, and is better the fewer provinces the rival has. Minus
 * infinity means no attack.
 */
function rateTarget(rival: Player, attack: number, rules: Rules): number {
  if (rival.provinces.length === 0) return -Infinity;
  const defence = sumDefence(rival, rules);
  const outcome = judgeBattle(attack - defence, rules);
  if (outcome === 'conquest') return 1 / rival.provinces.length;
  const killsMoreThanItLoses = defence - rules.province_defence > attack - defence;
  return outcome === 'costly_win' && killsMoreThanItLoses ? 0 : -Infinity;
}

/** The personalities who can fight in this round, whether or not they have been sent yet. */
export const listReady = ({ army }: Player): Personality[] =>
  army.filter(({ tapped, attacking }) => attacking || !tapped);

export function chooseRival(mover: Player, rivals: readonly Player[], rules: Rules): Player | undefined {
  const attack = sumStat('attack', listReady(mover));
  return findBest(rivals, (rival) => rateTarget(rival, attack, rules));
}

/** Sends only as many attackers as the best reachable outcome needs, since the rest can still defend. */
export function chooseAttacker(mover: Player, rival: Player, rules: Rules): Move {
  const atHome = listUntapped(mover.army);
  const attackers = listAttackers(mover);
  const margin = sumStat('attack', attackers) - sumDefence(rival, rules);
  const isEnough = judgeBattle(margin, rules) === judgeBattle(margin + sumStat('attack', atHome), rules);
  if (isEnough && attackers.length > 0) return FIGHT;
  return { verb: 'send', id: findBest(atHome, ({ attack, defence }) => 2 * attack - defence)!.id };
}

/** Gives up the card whose attack is nearest to what is due. */
function chooseLoss(mover: Player, due: number): Move {
  const victim = findBest(listVictims(mover), ({ attack, defence }) => -Math.abs(attack - due) - defence)!;
  return { verb: 'lose', id: victim.id };
}
