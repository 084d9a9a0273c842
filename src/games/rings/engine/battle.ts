import {
  tellAttack,
  tellBattle,
  tellBreakage,
  tellCommitment,
  tellDeaths,
  tellLoss,
  tellRazing,
  tellWear,
} from '../report.ts';
import type { Rules } from '../rules.ts';
import { listUntapped, remove } from './lists.ts';
import {
  destroyAttachment,
  findProvince,
  kill,
  listAttackers,
  listCasualties,
  removeCasualty,
  sumStat,
  toVictim,
  wearDown,
  type Casualty,
  type Personality,
  type Player,
} from './player.ts';
import { findMover, type Attack, type BattleOutcome, type Losses, type State } from './state.ts';

export function sumDefence({ army }: Player, rules: Rules): number {
  let total = rules.province_defence;
  for (const { tapped, defence } of army) if (!tapped) total += defence;
  return total;
}

/** `margin` is the attack less the defence. */
export function judgeBattle(margin: number, rules: Rules): BattleOutcome {
  if (margin > rules.province_defence) return 'conquest';
  if (margin > 0) return 'costly_win';
  return margin === 0 ? 'tie' : 'repulse';
}

/** Resolves the mover's attack, up to the losses that a costly win leaves them to choose. */
export function fight(state: State, target: Attack): void {
  const { rules } = state.setup;
  const invader = findMover(state);
  const rival = state.players[target.seat]!;
  const attackers = listAttackers(invader);
  const attack = sumStat('attack', attackers);
  const defence = sumDefence(rival, rules);
  const outcome = judgeBattle(attack - defence, rules);
  state.battles[outcome]++;
  state.narrate?.(tellAttack(invader, attackers, rival, target.province));
  state.narrate?.(tellBattle(attack, defence, outcome));

  if (attack <= defence) killAll(state, invader, attackers);
  if (outcome === 'repulse') repulse(state, rival, attack);
  else killAll(state, rival, listUntapped(rival.army));
  if (outcome === 'conquest') raze(state, rival, target.province);
  if (outcome === 'costly_win') state.pending = { step: 'losses', due: attack - defence };
  else endBattle(state);
}

/** Takes one of the attacker's losses in a costly win. Wear follows the last. */
export function lose(state: State, { due }: Losses, id: string): void {
  const invader = findMover(state);
  const casualty = listCasualties(listAttackers(invader)).find((candidate) => toVictim(candidate).id === id)!;
  const stillDue = takeLoss(state, invader, casualty, due);
  if (stillDue > 0) {
    state.pending = { step: 'losses', due: stillDue };
    return;
  }
  for (const survivor of listAttackers(invader)) wear(state, invader, survivor);
  endBattle(state);
}

function killAll(state: State, player: Player, personalities: readonly Personality[]): void {
  if (personalities.length > 0) state.narrate?.(tellDeaths(player, personalities));
  for (const personality of personalities) kill(player, personality);
}

function raze(state: State, rival: Player, number: number): void {
  const province = findProvince(rival, number)!;
  remove(rival.provinces, province);
  if (province.card) rival.discards.push(province.card);
  state.narrate?.(tellRazing(rival, province));
}

/** Removes a casualty, and returns what is still due. */
function takeLoss(state: State, player: Player, casualty: Casualty, due: number): number {
  const points = toVictim(casualty).attack;
  state.narrate?.(tellLoss(player, casualty, due));
  removeCasualty(player, casualty);
  return due - points;
}

function wear({ setup, narrate }: State, player: Player, survivor: Personality): void {
  survivor.honour -= setup.rules.honour_loss;
  narrate?.(tellWear(player, survivor));
  if (survivor.honour <= 0) {
    kill(player, survivor);
    return;
  }
  survivor.attachments = survivor.attachments.map((attachment) =>
    wearDown(attachment, setup.rules.durability_loss),
  );
  for (const item of survivor.attachments) {
    if (item.durability === undefined || item.durability > 0) continue;
    destroyAttachment(player, survivor, item);
    narrate?.(tellBreakage(player, item));
  }
}

/** Who takes part in repulsing an attack, newest first, and their defence with the province's. */
export function planCommitment(
  { army }: Player,
  attack: number,
  rules: Rules,
): { committed: Personality[]; defence: number } {
  const reserves = listUntapped(army);
  const committed: Personality[] = [];
  let defence = rules.province_defence;
  while (defence <= attack) {
    const defender = reserves.pop()!;
    defence += defender.defence;
    committed.push(defender);
  }
  return { committed, defence };
}

function repulse(state: State, rival: Player, attack: number): void {
  const { committed, defence } = planCommitment(rival, attack, state.setup.rules);
  for (const defender of committed) defender.tapped = true;
  if (committed.length > 0) state.narrate?.(tellCommitment(rival, committed, defence));

  let due = defence - attack;
  while (due > 0 && committed.length > 0) {
    const casualty = state.random.pick(listCasualties(committed));
    due = takeLoss(state, rival, casualty, due);
    if (!casualty.follower) remove(committed, casualty.personality);
  }
}

function endBattle(state: State): void {
  for (const personality of findMover(state).army) personality.attacking = false;
  state.pending = undefined;
}
