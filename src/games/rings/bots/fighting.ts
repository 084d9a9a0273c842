import { casualtiesAmong, totalOf, victimOf } from '../engine/army.ts';
import { defenceOf, outcomeOf } from '../engine/battle.ts';
import { best, untapped } from '../engine/lists.ts';
import { attackersOf, type Player } from '../engine/player.ts';
import { FIGHT, PASS, type Move } from '../moves/move.ts';
import type { RingsRules } from '../rules/table.ts';

/** Above every costly win comes the conquest of whoever is nearest to falling. Minus infinity is "do not". */
function appealOf(rival: Player, attack: number, rules: RingsRules): number {
  if (rival.provinces.length === 0) return -Infinity;
  const defence = defenceOf(rival, rules);
  const outcome = outcomeOf(attack - defence, rules);
  if (outcome === 'conquest') return 1 / rival.provinces.length;
  const killsMoreThanItLoses = defence - rules.province_defence > attack - defence;
  return outcome === 'costly_win' && killsMoreThanItLoses ? 0 : -Infinity;
}

export function chooseAttack(mover: Player, players: readonly Player[], rules: RingsRules): Move {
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
export function chooseAttacker(mover: Player, rival: Player, rules: RingsRules): Move {
  const atHome = untapped(mover.army);
  const attackers = attackersOf(mover);
  const margin = totalOf('attack', attackers) - defenceOf(rival, rules);
  const isEnough = outcomeOf(margin, rules) === outcomeOf(margin + totalOf('attack', atHome), rules);
  if (isEnough && attackers.length > 0) return FIGHT;
  return { verb: 'send', id: best(atHome, ({ attack, defence }) => 2 * attack - defence)!.id };
}

/** Gives up whatever comes nearest to what is due. */
export function chooseLoss(mover: Player, due: number): Move {
  const victims = casualtiesAmong(attackersOf(mover)).map(victimOf);
  const victim = best(victims, ({ attack, defence }) => -Math.abs(attack - due) - defence)!;
  return { verb: 'lose', id: victim.id };
}
