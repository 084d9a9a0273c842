import { listed } from '../../core/wording.ts';
import { formatTable, type Sheet } from '../../reports/table.ts';
import type { Card, CombatStats, FateCard } from './content/cards.ts';
import { sumHarvest, type Holding, type Receipt } from './engine/holdings.ts';
import {
  COUNTS,
  PERCENTAGES,
  provinceId,
  seatId,
  toStatistics,
  toVictim,
  type Attachment,
  type Casualty,
  type Personality,
  type Player,
  type Province,
} from './engine/player.ts';
import type { BattleOutcome, State } from './engine/state.ts';
import { print } from './notation.ts';

// The story uses the ids that moves use, and hides nothing, so that a script can be written from it.

const formatList = (items: readonly string[]): string => listed(items, 'and') || 'nothing';

const formatNames = (cards: readonly Card[]): string => formatList(cards.map(({ name }) => name));

const formatIds = (cards: readonly { id: string }[]): string => formatList(cards.map(({ id }) => id));

const formatStats = ({ attack, defence }: CombatStats): string => `${attack}/${defence}`;

function formatProvinces(provinces: readonly Province[]): string {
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

const listNames = (cards: readonly Card[]): string[] => cards.map(({ name }) => name);

const viewAttachment = ({ card, durability, ...attachment }: Attachment): object => ({
  ...attachment,
  type: card.type,
  ...(durability !== undefined && { durability }),
});

function viewPersonality(personality: Personality): object {
  const { id, attack, defence, honour, tapped, attacking, attachments } = personality;
  return { id, attack, defence, honour, tapped, attacking, attachments: attachments.map(viewAttachment) };
}

const viewProvince = ({ number, card, faceUp }: Province, isSeen: boolean): object => ({
  number,
  card: card && isSeen ? card.name : null,
  faceDown: card !== undefined && !faceUp,
});

function viewPublicParts(player: Player): object {
  return {
    seat: player.seat + 1,
    honour: player.honour,
    provinces: player.provinces.map((province) => viewProvince(province, province.faceUp)),
    army: player.army.map(viewPersonality),
    holdings: player.holdings.map(({ id, harvest, tapped, links }) => ({
      id,
      harvest,
      tapped,
      links: [...links],
    })),
    discards: listNames(player.discards),
    handSize: player.hand.length,
    dynastyDeckSize: player.dynastyDeck.length,
    fateDeckSize: player.fateDeck.length,
  };
}

function viewPending(state: State): object | null {
  const { pending } = state;
  switch (pending?.step) {
    case 'payment': {
      const { step, purchase, bill, taps } = pending;
      return { step, move: print(state, purchase), taps: [...taps], due: bill.cost, change: bill.change };
    }
    case 'muster':
      return { step: pending.step, move: print(state, pending.target) };
    case 'losses':
      return { ...pending };
    case undefined:
      return null;
  }
}

const viewProgress = (state: State): object => ({
  round: state.round,
  phase: state.phase,
  order: state.order.map((seat) => seat + 1),
  pending: viewPending(state),
  battles: { ...state.battles },
});

export const view = (state: State, seat: number): object => ({
  ...viewProgress(state),
  seat: seat + 1,
  hand: listNames(state.players[seat]!.hand),
  players: state.players.map(viewPublicParts),
});

export const details = (state: State): object => ({
  ...viewProgress(state),
  players: state.players.map((player) => ({
    ...viewPublicParts(player),
    provinces: player.provinces.map((province) => viewProvince(province, true)),
    hand: listNames(player.hand),
    dynastyDeck: listNames(player.dynastyDeck).reverse(),
    fateDeck: listNames(player.fateDeck).reverse(),
    statistics: player.history.map(toStatistics),
  })),
});

// The headings of `COUNTS` and `PERCENTAGES`, short enough for a terminal.
const COUNT_HEADINGS = ['Army', 'After', 'Died', 'Attack+', 'Defence+', 'Spent', 'Lost', 'All lost'];
const PERCENTAGE_HEADINGS = ['Army %', 'Died %', 'Harvest %'];

/** One row for each round and player who took part in it. */
export function sheet({ players }: State): Sheet {
  const lines = players.flatMap(({ seat, name, history }) =>
    history.map((record) => ({ seat: seat + 1, name, ...toStatistics(record) })),
  );
  lines.sort((first, second) => first.round - second.round);
  const header = ['round', 'seat', 'name', ...COUNTS, ...PERCENTAGES] as const;
  return { header, rows: lines.map((line) => header.map((field) => line[field])) };
}

function formatStatistics({ history }: Player): string {
  const rows = history
    .map(toStatistics)
    .map((statistics) => [
      statistics.round,
      ...COUNTS.map((field) => statistics[field]),
      ...PERCENTAGES.map((field) => statistics[field]?.toFixed(2) ?? '-'),
    ]);
  return formatTable({ header: ['Round', ...COUNT_HEADINGS, ...PERCENTAGE_HEADINGS], rows });
}

function formatPersonality(personality: Personality): string {
  const { id, honour, attachments, tapped } = personality;
  const notes = [formatStats(personality), `honour ${honour}`];
  if (attachments.length > 0) notes.push(`with ${formatIds(attachments)}`);
  if (tapped) notes.push('tapped');
  return `${id} (${notes.join(', ')})`;
}

const formatHolding = ({ id, harvest, tapped }: Holding): string =>
  `${id} (${harvest}${tapped ? ', tapped' : ''})`;

function summarisePlayer(player: Player): string {
  return [
    `${player.name} (${seatId(player.seat)})`,
    `  Provinces: ${formatProvinces(player.provinces)}`,
    `  Hand: ${player.hand.map(({ name }) => name).join(', ') || 'none'}`,
    `  Holdings: ${player.holdings.map(formatHolding).join(', ')}`,
    `  Army:${player.army.map((member) => `\n    ${formatPersonality(member)}`).join('') || ' none'}`,
    '',
    formatStatistics(player).replace(/^(?=.)/gm, '  '),
  ].join('\n');
}

export const summary = ({ players }: State): string => players.map(summarisePlayer).join('\n');
