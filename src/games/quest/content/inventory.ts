import type { Host } from '../../../core/game-input.ts';
import { InputError, type Place } from '../../../core/input-error.ts';
import { given } from '../../../core/lists.ts';
import { counted } from '../../../core/wording.ts';
import type { Rules } from '../rules.ts';
import type { Catalogue } from './catalogue.ts';
import {
  describeKind,
  heals,
  isGear,
  isTwoHanded,
  ITEM_KINDS,
  type Gear,
  type Item,
  type ItemKind,
  type Potion,
  type Slot,
} from './items.ts';

export function bagSize(kind: ItemKind, rules: Rules): number {
  switch (kind) {
    case 'weapon':
      return rules['bag.weapons'];
    case 'armour':
      return rules['bag.armours'];
    case 'potion':
      return rules['bag.potions'];
    case 'spell':
      return rules['bag.spells'];
  }
}

/** All that a hero owns. It never changes, so new heroes and copies of a game can share one. */
export class Inventory {
  constructor(
    /** A two-handed weapon stands in the first, and keeps the second empty. */
    readonly slots: readonly [Gear | undefined, Gear | undefined],
    /** The four bags as one list, oldest item first. */
    readonly bags: readonly Item[],
  ) {}

  get damage(): number {
    return toDamage(this.slots[0]) + toDamage(this.slots[1]);
  }

  get protection(): number {
    return toProtection(this.slots[0]) + toProtection(this.slots[1]);
  }

  /** Whether the item is in a bag. What is equipped is not. */
  carries(item: Item): boolean {
    return this.bags.includes(item);
  }

  count(kind: ItemKind): number {
    let count = 0;
    for (const item of this.bags) if (item.kind === kind) count++;
    return count;
  }

  with(item: Item): Inventory {
    return new Inventory(this.slots, [...this.bags, item]);
  }

  without(item: Item): Inventory {
    return new Inventory(this.slots, this.bags.toSpliced(this.bags.indexOf(item), 1));
  }

  /** Without any copy of the item, in a bag or in a slot. */
  withoutAny(item: Item): Inventory {
    const [first, second] = this.slots.map((gear) => (gear === item ? undefined : gear));
    return new Inventory(
      [first, second],
      this.bags.filter((other) => other !== item),
    );
  }

  /** What would go to the bags to make room for the gear. */
  displacedBy(gear: Gear, slot: Slot): Gear[] {
    const freed: readonly (Gear | undefined)[] = this.freesBoth(gear) ? this.slots : [this.slots[slot]];
    return given(...freed);
  }

  equipping(gear: Gear, slot: Slot): Inventory {
    const kept = this.freesBoth(gear) ? undefined : this.slots[1 - slot];
    const bags = [...this.without(gear).bags, ...this.displacedBy(gear, slot)];
    return new Inventory(slot === 0 || isTwoHanded(gear) ? [gear, kept] : [kept, gear], bags);
  }

  private freesBoth(gear: Gear): boolean {
    return isTwoHanded(gear) || isTwoHanded(this.slots[0]);
  }
}

export const toDamage = (gear: Gear | undefined): number => (gear?.kind === 'weapon' ? gear.damage : 0);

export const toProtection = (gear: Gear | undefined): number =>
  gear?.kind === 'armour' ? gear.protection : 0;

/** An id that a standard setting names, and the catalogue that should hold it. */
type KitItem = readonly [id: string, kind: ItemKind];

const STANDARD_KIT: Readonly<Record<'equipped' | 'carried', readonly KitItem[]>> = {
  equipped: [
    ['twig', 'weapon'],
    ['pot_lid', 'armour'],
  ],
  carried: [
    ['twig', 'weapon'],
    ['pot_lid', 'armour'],
    ['dewdrop', 'potion'],
    ['ember', 'spell'],
  ],
};

const STANDARD_REMEDY = 'mend_2';
/** The same potion in the original game's list. */
const ORIGINAL_REMEDY = 'medium_health_potion';

/** The options that name items. */
export interface ItemOptions {
  readonly equipped?: readonly string[] | undefined;
  readonly carried?: readonly string[] | undefined;
  readonly remedy?: string | undefined;
  placeOf(option: string, entry?: number): Place | undefined;
}

function findNamedItem(id: string, catalogue: Catalogue, place: Place | undefined): Item {
  const item = catalogue.find(id);
  if (!item) throw new InputError(catalogue.describeUnknown(id), place);
  return item;
}

function findStandardItem([id, kind]: KitItem, catalogue: Catalogue): Item {
  const item = catalogue.find(id);
  if (item) return item;
  throw new InputError(
    `the starting kit holds "${id}", which this catalogue lacks; add it, ` +
      'or give the heroes another kit with both of the options "equipped" and "carried"',
    catalogue.locateFile(kind),
  );
}

/** What every hero starts with. */
export function buildKit(options: ItemOptions, catalogue: Catalogue, rules: Rules): Inventory {
  const listItems = (option: keyof typeof STANDARD_KIT): Item[] =>
    options[option]?.map((id, at) => findNamedItem(id, catalogue, options.placeOf(option, at))) ??
    STANDARD_KIT[option].map((named) => findStandardItem(named, catalogue));
  const refusal = (option: string, reason: string): InputError =>
    new InputError(`in the starting kit (the option "${option}"), ${reason}`, options.placeOf(option));

  const gear = listItems('equipped').map((item) => {
    if (isGear(item)) return item;
    throw refusal('equipped', `${item.id} is ${describeKind(item)}, not a weapon or an armour`);
  });
  const twoHanded = gear.find(isTwoHanded);
  if (twoHanded && gear.length > 1) throw refusal('equipped', `${twoHanded.id} needs both slots`);

  const kit = new Inventory([gear[0], gear[1]], listItems('carried'));
  const full = ITEM_KINDS.find((kind) => kit.count(kind) > bagSize(kind, rules));
  if (!full) return kit;
  const limit = `bag.${full}s is ${bagSize(full, rules)}`;
  throw refusal('carried', `a bag holds ${counted(kit.count(full), full)}, but ${limit}`);
}

/** The potion that the naive bot keeps for emergencies. Without the standard one, it plays on with none. */
export function findRemedy(options: ItemOptions, catalogue: Catalogue, host: Host): Potion | undefined {
  const place = options.placeOf('remedy');
  const usual = catalogue.isOriginal('potion') ? ORIGINAL_REMEDY : STANDARD_REMEDY;
  const item =
    options.remedy === undefined ? catalogue.find(usual) : findNamedItem(options.remedy, catalogue, place);
  if (item && heals(item)) return item;
  if (options.remedy !== undefined) {
    throw new InputError(`the remedy must be a potion that raises HP, which ${item!.id} is not`, place);
  }
  host.warn(
    `there is no HP potion "${usual}", so the naive bot will not heal; the option "remedy" names another`,
    catalogue.locateFile('potion'),
  );
  return undefined;
}
