import type { Random } from '../../../core/random.ts';
import {
  deckOf,
  indexOf,
  type Card,
  type DynastyCard,
  type FateCard,
  type Rulebook,
} from '../rules/rulebook.ts';
import type { Attachment, Casualty, Personality } from './army.ts';
import { newStronghold, type Holding } from './holdings.ts';
import { insert, remove } from './lists.ts';
import { openLedger, type Ledger } from './statistics.ts';

export interface Province {
  /** From 1, and kept when others fall. */
  readonly number: number;
  card: DynastyCard | undefined;
  faceUp: boolean;
}

export interface Entrant {
  readonly name: string;
  readonly honour: number;
}

export interface Player extends Entrant {
  readonly seat: number;
  /** Those that stand. */
  readonly provinces: Province[];
  /** The top card is the last, here and in `fateDeck`. */
  readonly dynastyDeck: DynastyCard[];
  readonly fateDeck: FateCard[];
  /** In the rulebook's order. */
  readonly hand: FateCard[];
  /** Oldest first, as are `holdings`. */
  readonly army: Personality[];
  readonly holdings: Holding[];
  /** Discarded and destroyed cards. */
  readonly discards: Card[];
  /** How many copies of each card have come into play, by the card's index. */
  readonly played: number[];
  ledger: Ledger;
  /** The ledgers of the set-up and of each finished round. */
  readonly history: Ledger[];
}

export function newPlayer(seat: number, { name, honour }: Entrant, book: Rulebook, random: Random): Player {
  const { rules } = book;
  const dynastyDeck = random.shuffle(deckOf(book.dynastyCards));
  const fateDeck = random.shuffle(deckOf(book.fateCards));
  const ledger = openLedger(0, 0, rules.stronghold_harvest, 0);
  const player: Player = {
    seat,
    name,
    honour,
    provinces: [],
    dynastyDeck,
    fateDeck,
    hand: [],
    army: [],
    holdings: [newStronghold(rules)],
    discards: [],
    played: book.cards.map(() => 0),
    ledger,
    history: [ledger],
  };
  draw(player, rules.starting_hand);
  for (let number = 1; number <= rules.provinces; number++)
    player.provinces.push({ number, card: dynastyDeck.pop(), faceUp: false });
  return player;
}

export const attackersOf = ({ army }: Player): Personality[] => army.filter(({ attacking }) => attacking);

export const provinceOf = ({ provinces }: Player, number: number): Province | undefined =>
  provinces.find((province) => province.number === number);

/** Draws as many of `count` cards as there are, and returns them. */
export function draw({ fateDeck, hand }: Player, count: number): FateCard[] {
  const drawn = fateDeck.splice(Math.max(0, fateDeck.length - count));
  for (const card of drawn) insert(hand, card, indexOf);
  return drawn;
}

/** Cards are numbered as they come into play, so an id tells nothing of a hand or a deck. */
export const bringIntoPlay = ({ played }: Player, card: Card): string =>
  `${card.name}${++played[card.index]!}`;

function addStrength({ ledger }: Player, bearer: Personality, attack: number, defence: number): void {
  bearer.attack += attack;
  bearer.defence += defence;
  ledger.attackBonus += attack;
  ledger.defBonus += defence;
}

export function attach(player: Player, bearer: Personality, attachment: Attachment): void {
  bearer.attachments = [...bearer.attachments, attachment];
  addStrength(player, bearer, attachment.attack, attachment.defence);
}

export function destroyAttachment(player: Player, bearer: Personality, attachment: Attachment): void {
  bearer.attachments = bearer.attachments.filter((other) => other !== attachment);
  addStrength(player, bearer, -attachment.attack, -attachment.defence);
  player.discards.push(attachment.card);
}

export function kill(player: Player, personality: Personality): void {
  for (const attachment of personality.attachments) destroyAttachment(player, personality, attachment);
  remove(player.army, personality);
  player.discards.push(personality.card);
  player.ledger.armyLost++;
}

export function suffer(player: Player, { personality, follower }: Casualty): void {
  if (follower) destroyAttachment(player, personality, follower);
  else kill(player, personality);
}
