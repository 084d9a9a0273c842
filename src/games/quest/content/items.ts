export const ELEMENTS = ['fire', 'ice', 'lightning'] as const;
export type Element = (typeof ELEMENTS)[number];

/** What a potion can raise. */
export const ATTRIBUTES = ['hp', 'mp', 'str', 'dex', 'agi'] as const;
export type Attribute = (typeof ATTRIBUTES)[number];

export interface ItemBase {
  readonly id: string;
  readonly price: number;
  /** The level that a hero needs to buy it. */
  readonly level: number;
}

export interface Weapon extends ItemBase {
  readonly kind: 'weapon';
  readonly damage: number;
  readonly hands: number;
}

export interface Armour extends ItemBase {
  readonly kind: 'armour';
  readonly protection: number;
}

export interface Potion extends ItemBase {
  readonly kind: 'potion';
  readonly raises: Attribute;
  readonly amount: number;
}

export interface Spell extends ItemBase {
  readonly kind: 'spell';
  readonly element: Element;
  readonly mana: number;
  readonly damage: number;
  readonly rounds: number;
  readonly debuff: number;
}

export type Gear = Weapon | Armour;
export type Item = Gear | Potion | Spell;
export type ItemKind = Item['kind'];

export const ITEM_KINDS: readonly ItemKind[] = ['weapon', 'armour', 'potion', 'spell'];

/** Where a hero holds its gear. */
export const SLOTS = [0, 1] as const;
export type Slot = (typeof SLOTS)[number];

export const isGear = (item: Item): item is Gear => item.kind === 'weapon' || item.kind === 'armour';

export const isTwoHanded = (gear: Gear | undefined): boolean => gear?.kind === 'weapon' && gear.hands === 2;

export const heals = (item: Item): item is Potion & { readonly raises: 'hp' } =>
  item.kind === 'potion' && item.raises === 'hp';

/** What costs nothing is a starter good, which the Market does not stock. */
export const isOnSale = (item: Item): boolean => item.price > 0;

/** `a weapon`, `an armour`. */
export const describeKind = ({ kind }: Pick<Item, 'kind'>): string =>
  `${kind === 'armour' ? 'an' : 'a'} ${kind}`;
