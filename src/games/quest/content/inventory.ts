import { given } from '../../../core/lists.ts';
import type { Rules } from '../rules.ts';
import { isTwoHanded, type Gear, type Item, type ItemKind, type Slot } from './items.ts';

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
