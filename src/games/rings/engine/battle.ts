import type { Attack } from '../moves/move.ts';
import type { RingsRules } from '../rules/table.ts';
import { casualtiesAmong, totalOf, victimOf, type Casualty, type Personality } from './army.ts';
import { moverOf, type BattleOutcome, type Board, type Losses } from './board.ts';
import { remove, untapped } from './lists.ts';
import { attackersOf, destroyAttachment, kill, provinceOf, suffer, type Player } from './player.ts';
import { endTurn } from './rounds.ts';

export const defenceOf = ({ army }: Player, rules: RingsRules): number =>
  rules.province_defence + totalOf('defence', untapped(army));

/** `margin` is the attack less the defence. */
export function outcomeOf(margin: number, rules: RingsRules): BattleOutcome {
  if (margin > rules.province_defence) return 'conquest';
  if (margin > 0) return 'costly_win';
  return margin === 0 ? 'tie' : 'repulse';
}

/** Resolves the mover's attack, up to the losses that a costly win leaves them to choose. */
export function fight(board: Board, target: Attack): void {
  const { rules } = board.book;
  const invader = moverOf(board);
  const rival = board.players[target.seat]!;
  const attackers = attackersOf(invader);
  const attack = totalOf('attack', attackers);
  const defence = defenceOf(rival, rules);
  const outcome = outcomeOf(attack - defence, rules);
  board.battles[outcome]++;
  board.story?.battle({ invader, attackers, rival, province: target.province, attack, defence, outcome });

  if (attack <= defence) killAll(board, invader, attackers);
  if (outcome === 'repulse') repulse(board, rival, attack);
  else killAll(board, rival, untapped(rival.army));
  if (outcome === 'conquest') raze(board, rival, target.province);
  if (outcome === 'costly_win') board.pending = { step: 'losses', due: attack - defence };
  else endBattle(board);
}

/** Takes one of the attacker's losses in a costly win. Wear follows the last. */
export function lose(board: Board, { due }: Losses, id: string): void {
  const invader = moverOf(board);
  const casualty = casualtiesAmong(attackersOf(invader)).find((candidate) => victimOf(candidate).id === id)!;
  const stillDue = takeLoss(board, invader, casualty, due);
  if (stillDue > 0) {
    board.pending = { step: 'losses', due: stillDue };
    return;
  }
  for (const survivor of attackersOf(invader)) wear(board, invader, survivor);
  endBattle(board);
}

function killAll(board: Board, player: Player, personalities: readonly Personality[]): void {
  board.story?.deaths(player, personalities);
  for (const personality of personalities) kill(player, personality);
}

function raze(board: Board, rival: Player, number: number): void {
  const province = provinceOf(rival, number)!;
  remove(rival.provinces, province);
  if (province.card) rival.discards.push(province.card);
  board.story?.razing(rival, province);
}

/** Returns what is still due. */
function takeLoss(board: Board, player: Player, casualty: Casualty, due: number): number {
  const points = victimOf(casualty).attack;
  board.story?.loss(player, casualty, due);
  suffer(player, casualty);
  return due - points;
}

function wear({ book, story }: Board, player: Player, survivor: Personality): void {
  survivor.honour -= book.rules.honour_loss;
  story?.wear(player, survivor);
  if (survivor.honour <= 0) {
    kill(player, survivor);
    return;
  }
  survivor.attachments = survivor.attachments.map((attachment) =>
    attachment.durability === undefined
      ? attachment
      : { ...attachment, durability: attachment.durability - book.rules.durability_loss },
  );
  for (const item of survivor.attachments) {
    if (item.durability === undefined || item.durability > 0) continue;
    destroyAttachment(player, survivor, item);
    story?.breakage(player, item);
  }
}

function repulse(board: Board, rival: Player, attack: number): void {
  const reserves = untapped(rival.army);
  const committed: Personality[] = [];
  let defence = board.book.rules.province_defence;
  while (defence <= attack) {
    const defender = reserves.pop()!;
    defender.tapped = true;
    defence += defender.defence;
    committed.push(defender);
  }
  board.story?.commitment(rival, committed, defence);

  let due = defence - attack;
  while (due > 0 && committed.length > 0) {
    const casualty = board.random.pick(casualtiesAmong(committed));
    due = takeLoss(board, rival, casualty, due);
    if (!casualty.follower) remove(committed, casualty.personality);
  }
}

function endBattle(board: Board): void {
  for (const personality of moverOf(board).army) personality.attacking = false;
  board.pending = undefined;
  endTurn(board);
}
