import { listed } from '../../../core/wording.ts';
import type { Card, FateCard, CombatStats } from '../content/cards.ts';
import { toVictim, type Attachment, type Casualty, type Personality } from '../engine/army.ts';
import { sumHarvest, type Holding } from '../engine/holdings.ts';
import type { Receipt } from '../engine/payment.ts';
import { provinceId, type Player, type Province } from '../engine/player.ts';
import type { BattleOutcome } from '../engine/state.ts';

// The story uses the ids that moves use, and hides nothing, so that a script can be written from it.

const formatList = (items: readonly string[]): string => listed(items, 'and') || 'nothing';

const formatNames = (cards: readonly Card[]): string => formatList(cards.map(({ name }) => name));

export const formatIds = (cards: readonly { id: string }[]): string => formatList(cards.map(({ id }) => id));

export const formatStats = ({ attack, defence }: CombatStats): string => `${attack}/${defence}`;

export function formatProvinces(provinces: readonly Province[]): string {
  const texts = provinces.map(({ number, card, faceUp }) =>
    card ? `[${number}] ${card.name}${faceUp ? '' : ' (face down)'}` : `[${number}] empty`,
  );
  return texts.join(', ') || 'none';
}

function formatReceipt({ taps, spent, lost }: Receipt): string {
  if (taps.length === 0) return 'for nothing';
  return `for ${spent}, tapping ${listed(taps, 'and')}${lost > 0 ? ` (${lost} lost)` : ''}`;
}

export const tellOpening = (): string => 'Set-up, in turn order';

export const tellStartingHand = ({ name, honour, hand }: Player): string =>
  `  ${name} has honour ${honour} and draws ${formatNames(hand)}.`;

export const tellRound = (round: number): string => `\nRound ${round}`;

export const tellStartingPhase = ({ name, provinces }: Player, drawn: readonly FateCard[]): string =>
  `  ${name} draws ${formatNames(drawn)}. Provinces: ${formatProvinces(provinces)}.`;

export function tellEquipment(
  { name }: Player,
  bearer: Personality,
  { id, upgraded }: Attachment,
  receipt: Receipt,
): string {
  const card = upgraded ? `${id}, upgraded,` : id;
  return `  ${name} gives ${card} to ${bearer.id} (now ${formatStats(bearer)}) ${formatReceipt(receipt)}.`;
}

export const tellPurchase = ({ name }: Player, id: string, { number }: Province, receipt: Receipt): string =>
  `  ${name} buys ${id} from ${provinceId(number)} ${formatReceipt(receipt)}.`;

export const tellLinks = ({ holdings }: Player, { links }: Holding): string =>
  `    It links to ${formatList(links)}, and the total harvest is ${sumHarvest(holdings)}.`;

export const tellAttack = (
  { name }: Player,
  attackers: readonly Personality[],
  rival: Player,
  province: number,
): string => `  ${name} attacks ${provinceId(province)} of ${rival.name} with ${formatIds(attackers)}.`;

export const tellBattle = (attack: number, defence: number, outcome: BattleOutcome): string =>
  `    Attack ${attack} against defence ${defence}: a ${outcome.replace('_', ' ')}.`;

export const tellDeaths = ({ name }: Player, dead: readonly Personality[]): string =>
  `    ${name} loses ${formatIds(dead)}.`;

export const tellRazing = ({ name }: Player, { number, card }: Province): string =>
  `    ${name} loses ${provinceId(number)}${card ? ` and its ${card.name}` : ''}.`;

export const tellCommitment = (
  { name }: Player,
  committed: readonly Personality[],
  defence: number,
): string => `    ${name} commits ${formatIds(committed)}, for a defence of ${defence}.`;

export function tellLoss({ name }: Player, casualty: Casualty, due: number): string {
  const { id, attack } = toVictim(casualty);
  return `    ${name} loses ${id}, which counts ${attack} against the ${due} due.`;
}

export const tellWear = ({ name }: Player, { id, honour }: Personality): string =>
  `    ${id} of ${name} ${honour > 0 ? `is left with honour ${honour}` : 'commits seppuku'}.`;

export const tellBreakage = ({ name }: Player, { id }: Attachment): string => `    ${id} of ${name} breaks.`;

export const tellDiscard = ({ name }: Player, card: FateCard): string => `  ${name} discards ${card.name}.`;

export const tellElimination = ({ name }: Player): string =>
  `  ${name} has no province left and is eliminated.`;
