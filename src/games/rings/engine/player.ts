import type { Random } from '../../../core/random.ts';
import {
  toIndex,
  type Card,
  type CombatStats,
  type DynastyCard,
  type FateCard,
  type PersonalityCard,
} from '../content/cards.ts';
import { createStronghold, type Holding } from './holdings.ts';
import { insert, remove } from './lists.ts';
import type { Setup } from './setup.ts';

/** A follower or an item in play. Its strength includes its upgrade. */
export interface Attachment extends CombatStats {
  readonly id: string;
  readonly card: FateCard;
  readonly upgraded: boolean;
  readonly durability: number | undefined;
}

export interface Personality {
  readonly id: string;
  readonly card: PersonalityCard;
  /** `attack` and `defence` include all attachments. */
  attack: number;
  defence: number;
  honour: number;
  tapped: boolean;
  /** True if it has been sent to the current battle. */
  attacking: boolean;
  /** Oldest first. The list is replaced, never changed, so copies of a game share it. */
  attachments: readonly Attachment[];
}

/** What a side can lose in battle: a personality, or only one follower of it. */
export interface Casualty {
  readonly personality: Personality;
  readonly follower?: Attachment;
}

export function createPersonality(id: string, card: PersonalityCard): Personality {
  const { attack, defence, honour } = card;
  return { id, card, attack, defence, honour, tapped: false, attacking: false, attachments: [] };
}

export const copyPersonality = ({
  id,
  card,
  attack,
  defence,
  honour,
  tapped,
  attacking,
  attachments,
}: Personality): Personality => ({ id, card, attack, defence, honour, tapped, attacking, attachments });

export function createAttachment(id: string, card: FateCard, upgraded: boolean): Attachment {
  const bonus = upgraded ? card.effectBonus : 0;
  const { attack, defence, durability } = card;
  return { id, card, upgraded, attack: attack + bonus, defence: defence + bonus, durability };
}

/** Returns the attachment with less durability. A follower has none, and stays as it is. */
export function wearDown(attachment: Attachment, loss: number): Attachment {
  const { id, card, upgraded, attack, defence, durability } = attachment;
  if (durability === undefined) return attachment;
  return { id, card, upgraded, attack, defence, durability: durability - loss };
}

export function sumStat(strength: keyof CombatStats, personalities: readonly Personality[]): number {
  let total = 0;
  // Reading `personality[strength]` would look the field up by its name each time.
  for (const personality of personalities)
    total += strength === 'attack' ? personality.attack : personality.defence;
  return total;
}

/** Each personality, followed by its followers, oldest first. */
export function listCasualties(personalities: readonly Personality[]): Casualty[] {
  const casualties: Casualty[] = [];
  for (const personality of personalities) {
    casualties.push({ personality });
    for (const follower of personality.attachments)
      if (follower.card.type === 'follower') casualties.push({ personality, follower });
  }
  return casualties;
}

/** The card that a casualty removes. Its attack is what the loss counts for. */
export const toVictim = ({ personality, follower }: Casualty): Personality | Attachment =>
  follower ?? personality;

/** A player's running figures for one round. */
export interface RoundRecord {
  readonly round: number;
  readonly initialArmy: number;
  readonly initialHarvest: number;
  finalArmy: number;
  finalHarvest: number;
  armyLost: number;
  attackBonus: number;
  defBonus: number;
  moneySpent: number;
  moneyLostRound: number;
  /** The money lost since the game began. */
  moneyLost: number;
}

export const COUNTS = [
  'initialArmy',
  'finalArmy',
  'armyLost',
  'attackBonus',
  'defBonus',
  'moneySpent',
  'moneyLostRound',
  'moneyLost',
] as const;
export const PERCENTAGES = ['armyPercentage', 'armyLostPercentage', 'moneyPercentage'] as const;

export type RoundStatistics = Readonly<
  Record<'round' | (typeof COUNTS)[number], number> & Record<(typeof PERCENTAGES)[number], number | null>
>;

export const openRecord = (round: number, army: number, harvest: number, moneyLost: number): RoundRecord => ({
  round,
  initialArmy: army,
  initialHarvest: harvest,
  finalArmy: army,
  finalHarvest: harvest,
  armyLost: 0,
  attackBonus: 0,
  defBonus: 0,
  moneySpent: 0,
  moneyLostRound: 0,
  moneyLost,
});

export const copyRecord = (record: RoundRecord): RoundRecord => ({
  round: record.round,
  initialArmy: record.initialArmy,
  initialHarvest: record.initialHarvest,
  finalArmy: record.finalArmy,
  finalHarvest: record.finalHarvest,
  armyLost: record.armyLost,
  attackBonus: record.attackBonus,
  defBonus: record.defBonus,
  moneySpent: record.moneySpent,
  moneyLostRound: record.moneyLostRound,
  moneyLost: record.moneyLost,
});

/** Rounds to two decimals, with halves away from zero. Returns null if the whole is 0. */
export function toPercentage(part: number, whole: number): number | null {
  if (whole === 0) return null;
  // Adding 0 turns -0 into 0.
  return (Math.sign(part) * Math.round((10_000 * Math.abs(part)) / whole)) / 100 + 0;
}

export function toStatistics({ initialHarvest, finalHarvest, ...counts }: RoundRecord): RoundStatistics {
  return {
    ...counts,
    armyPercentage: toPercentage(counts.finalArmy - counts.initialArmy, counts.initialArmy),
    armyLostPercentage: toPercentage(counts.armyLost, counts.initialArmy) ?? 0,
    moneyPercentage: toPercentage(finalHarvest - initialHarvest, initialHarvest),
  };
}

export interface Province {
  /** Counts from 1, and stays the same when other provinces fall. */
  readonly number: number;
  card: DynastyCard | undefined;
  faceUp: boolean;
}

export interface Player {
  readonly seat: number;
  readonly name: string;
  readonly honour: number;
  /** The provinces that are not destroyed. */
  readonly provinces: Province[];
  /** The top card is the last, here and in `fateDeck`. */
  readonly dynastyDeck: DynastyCard[];
  readonly fateDeck: FateCard[];
  /** In the order of the setup's `cards`. */
  readonly hand: FateCard[];
  /** Oldest first, as are `holdings`. */
  readonly army: Personality[];
  readonly holdings: Holding[];
  /** Discarded and destroyed cards. */
  readonly discards: Card[];
  /** How many copies of each card have come into play, by the card's index. */
  readonly played: number[];
  /** Cards that the player goes without, so that their strength can be measured. Replaced, never changed. */
  withheld: readonly Card[];
  record: RoundRecord;
  /** The records of the set-up and of each finished round. */
  readonly history: RoundRecord[];
}

export const seatId = (seat: number): string => `seat${seat + 1}`;
export const provinceId = (number: number): string => `province${number}`;

export function createPlayer(setup: Setup, seat: number, random: Random): Player {
  const { rules } = setup;
  const { name, honour, ...unshuffled } = setup.seats[seat]!;
  const dynastyDeck = random.shuffle([...unshuffled.dynastyDeck]);
  const fateDeck = random.shuffle([...unshuffled.fateDeck]);
  const record = openRecord(0, 0, rules.stronghold_harvest, 0);
  const player: Player = {
    seat,
    name,
    honour,
    provinces: [],
    dynastyDeck,
    fateDeck,
    hand: [],
    army: [],
    holdings: [createStronghold(rules)],
    discards: [],
    played: setup.cards.map(() => 0),
    withheld: [],
    record,
    history: [record],
  };
  draw(player, rules.starting_hand);
  for (let number = 1; number <= rules.provinces; number++)
    player.provinces.push({ number, card: dynastyDeck.pop(), faceUp: false });
  return player;
}

export const listAttackers = ({ army }: Player): Personality[] => army.filter(({ attacking }) => attacking);

/** The attackers and their followers: what a costly win can take. */
export const listVictims = (player: Player): (Personality | Attachment)[] =>
  listCasualties(listAttackers(player)).map(toVictim);

export const findProvince = ({ provinces }: Player, number: number): Province | undefined =>
  provinces.find((province) => province.number === number);

/** Draws as many of `count` cards as there are, and returns them. */
export function draw({ fateDeck, hand }: Player, count: number): FateCard[] {
  const drawn = fateDeck.splice(Math.max(0, fateDeck.length - count));
  for (const card of drawn) insert(hand, card, toIndex);
  return drawn;
}

/** Puts the next dynasty card face down on a province. */
export function refill({ dynastyDeck }: Player, province: Province): void {
  province.card = dynastyDeck.pop();
  province.faceUp = false;
}

/**
 * Discards withheld cards from the hand and the face-up provinces, so that no move can name one and none blocks a
 * province.
 */
export function discardWithheld(player: Player): void {
  const { withheld, hand, provinces, discards } = player;
  for (const card of withheld) {
    for (const copy of hand.filter((held) => held === card)) {
      remove(hand, copy);
      discards.push(copy);
    }
    for (const province of provinces.filter((open) => open.faceUp && open.card === card)) {
      refill(player, province);
      discards.push(card);
    }
  }
}

/**
 * Cards are numbered as they come into play, so an id tells nothing of a hand or a deck. After a name that ends in a
 * digit comes a point, or else the first `ninja1` would be taken for the eleventh `ninja`.
 */
export const bringIntoPlay = ({ played }: Player, { name, index }: Card): string =>
  `${name}${/\d$/.test(name) ? '.' : ''}${++played[index]!}`;

function addStats({ record }: Player, bearer: Personality, attack: number, defence: number): void {
  bearer.attack += attack;
  bearer.defence += defence;
  record.attackBonus += attack;
  record.defBonus += defence;
}

export function attach(player: Player, bearer: Personality, attachment: Attachment): void {
  bearer.attachments = [...bearer.attachments, attachment];
  addStats(player, bearer, attachment.attack, attachment.defence);
}

export function destroyAttachment(player: Player, bearer: Personality, attachment: Attachment): void {
  bearer.attachments = bearer.attachments.filter((other) => other !== attachment);
  addStats(player, bearer, -attachment.attack, -attachment.defence);
  player.discards.push(attachment.card);
}

export function kill(player: Player, personality: Personality): void {
  for (const attachment of personality.attachments) destroyAttachment(player, personality, attachment);
  remove(player.army, personality);
  player.discards.push(personality.card);
  player.record.armyLost++;
}

export function removeCasualty(player: Player, { personality, follower }: Casualty): void {
  if (follower) destroyAttachment(player, personality, follower);
  else kill(player, personality);
}
