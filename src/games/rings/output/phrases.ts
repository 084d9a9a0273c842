import { listed } from '../../../core/wording.ts';
import type { Province } from '../engine/player.ts';
import type { Card, Strength } from '../rules/rulebook.ts';

const allOf = (items: readonly string[]): string => listed(items, 'and') || 'nothing';

export const namesOf = (cards: readonly Card[]): string => allOf(cards.map(({ name }) => name));

export const idsOf = (cards: readonly { id: string }[]): string => allOf(cards.map(({ id }) => id));

export const strengthText = ({ attack, defence }: Strength): string => `${attack}/${defence}`;

export function provincesText(provinces: readonly Province[]): string {
  const texts = provinces.map(({ number, card, faceUp }) =>
    card ? `[${number}] ${card.name}${faceUp ? '' : ' (face down)'}` : `[${number}] empty`,
  );
  return texts.join(', ') || 'none';
}
