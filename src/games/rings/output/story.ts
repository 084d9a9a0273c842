import { listed } from '../../../core/wording.ts';
import type { Narrator } from '../../../turns/contract.ts';
import { victimOf, type Attachment, type Casualty, type Personality } from '../engine/army.ts';
import type { BattleOutcome } from '../engine/board.ts';
import { harvestOf } from '../engine/holdings.ts';
import { withId } from '../engine/lists.ts';
import type { Player, Province } from '../engine/player.ts';
import type { Receipt } from '../engine/purchases.ts';
import { provinceId } from '../moves/move.ts';
import type { FateCard } from '../rules/rulebook.ts';
import { idsOf, namesOf, provincesText, strengthText } from './phrases.ts';

interface Battle {
  readonly invader: Player;
  readonly attackers: readonly Personality[];
  readonly rival: Player;
  readonly province: number;
  readonly attack: number;
  readonly defence: number;
  readonly outcome: BattleOutcome;
}

function receiptText({ taps, spent, lost }: Receipt): string {
  if (taps.length === 0) return 'for nothing';
  return `for ${spent}, tapping ${listed(taps, 'and')}${lost > 0 ? ` (${lost} lost)` : ''}`;
}

/** Tells what happens, with the ids that moves use. It hides nothing, so that a script can be written from it. */
export class Story {
  constructor(private readonly tell: Narrator) {}

  setUp(inTurn: readonly Player[]): void {
    this.tell('Set-up, in turn order');
    for (const { name, honour, hand } of inTurn)
      this.tell(`  ${name} has honour ${honour} and draws ${namesOf(hand)}.`);
  }

  round(round: number): void {
    this.tell(`\nRound ${round}`);
  }

  startingPhase({ name, provinces }: Player, drawn: readonly FateCard[]): void {
    this.tell(`  ${name} draws ${namesOf(drawn)}. Provinces: ${provincesText(provinces)}.`);
  }

  equipment({ name }: Player, bearer: Personality, { id, upgraded }: Attachment, receipt: Receipt): void {
    const card = upgraded ? `${id}, upgraded,` : id;
    this.tell(
      `  ${name} gives ${card} to ${bearer.id} (now ${strengthText(bearer)}) ${receiptText(receipt)}.`,
    );
  }

  purchase({ name, holdings }: Player, id: string, { number }: Province, receipt: Receipt): void {
    this.tell(`  ${name} buys ${id} from ${provinceId(number)} ${receiptText(receipt)}.`);
    const links = withId(holdings, id)?.links ?? [];
    if (links.length > 0)
      this.tell(`    It links to ${listed(links, 'and')}, and the total harvest is ${harvestOf(holdings)}.`);
  }

  battle({ invader, attackers, rival, province, attack, defence, outcome }: Battle): void {
    this.tell(`  ${invader.name} attacks ${provinceId(province)} of ${rival.name} with ${idsOf(attackers)}.`);
    this.tell(`    Attack ${attack} against defence ${defence}: a ${outcome.replace('_', ' ')}.`);
  }

  deaths({ name }: Player, dead: readonly Personality[]): void {
    if (dead.length > 0) this.tell(`    ${name} loses ${idsOf(dead)}.`);
  }

  razing({ name }: Player, { number, card }: Province): void {
    this.tell(`    ${name} loses ${provinceId(number)}${card ? ` and its ${card.name}` : ''}.`);
  }

  commitment({ name }: Player, committed: readonly Personality[], defence: number): void {
    if (committed.length > 0)
      this.tell(`    ${name} commits ${idsOf(committed)}, for a defence of ${defence}.`);
  }

  loss({ name }: Player, casualty: Casualty, due: number): void {
    const { id, attack } = victimOf(casualty);
    this.tell(`    ${name} loses ${id}, which counts ${attack} against the ${due} due.`);
  }

  wear({ name }: Player, { id, honour }: Personality): void {
    this.tell(`    ${id} of ${name} ${honour > 0 ? `is left with honour ${honour}` : 'commits seppuku'}.`);
  }

  breakage({ name }: Player, { id }: Attachment): void {
    this.tell(`    ${id} of ${name} breaks.`);
  }

  discard({ name }: Player, card: FateCard): void {
    this.tell(`  ${name} discards ${card.name}.`);
  }

  elimination({ name }: Player): void {
    this.tell(`  ${name} has no province left and is eliminated.`);
  }
}
