import type { FateCard, PersonalityCard, CombatStats } from '../content/cards.ts';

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
  /** With all that is attached, as is `defence`. */
  attack: number;
  defence: number;
  honour: number;
  tapped: boolean;
  /** Sent to the battle that is under way. */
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

/** A follower does not wear. */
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

/** The card that goes, whose attack is what the loss counts for. */
export const toVictim = ({ personality, follower }: Casualty): Personality | Attachment =>
  follower ?? personality;
