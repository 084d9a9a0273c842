import type { SheetCell } from '../../reports/sheet.ts';
import type { Card } from './cards/card.ts';
import type { Element, Monster } from './monster.ts';
import type { DuelRules } from './rules.ts';

/** What a player may ask of any card at no cost. A magic card has only a name and a description. */
export interface CardInfo {
  readonly name: string;
  readonly description: string;
  readonly hp?: number;
  readonly maxHp?: number;
  readonly atk?: number;
  readonly def?: number;
  readonly element?: Element;
}

export const INFO_COLUMNS = ['name', 'description', 'hp', 'max_hp', 'atk', 'def', 'element'];

export const magicInfo = ({ name, description }: Card): CardInfo => ({ name, description });

export const monsterInfo = ({ breed, hp, atk, def }: Monster, rules: DuelRules): CardInfo => ({
  name: breed.species.name,
  description: breed.species.description,
  hp,
  maxHp: rules.monster_hp,
  atk,
  def,
  element: breed.element,
});

/** One cell for each of `INFO_COLUMNS`, with `blank` for a field that the card lacks. */
export const infoCells = (
  { name, description, hp, maxHp, atk, def, element }: CardInfo,
  blank: SheetCell,
): SheetCell[] => [name, description, hp, maxHp, atk, def, element].map((field) => field ?? blank);
