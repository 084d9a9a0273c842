import type { Card } from '../content/cards/card.ts';
import type { Monster } from '../content/monsters.ts';
import { holds, NO_SLOTS, toSlots, type Slots } from './slots.ts';

export type Zone = 'hand' | 'field' | 'dead';

/** One seat's monsters, by slot. A monster that is neither in hand nor on the field is dead. */
export class Team {
  constructor(
    readonly monsters: Monster[] = [],
    public hand: Slots = NO_SLOTS,
    public field: Slots = NO_SLOTS,
    /** The magic cards that its seat has cast, whether or not they fizzled. */
    public casts = 0,
    /** The card that its seat goes without, while that card's strength is measured. */
    public withheld?: Card,
  ) {}

  get beaten(): boolean {
    return (this.hand | this.field) === NO_SLOTS;
  }

  zoneOf(slot: number): Zone {
    if (holds(this.hand, slot)) return 'hand';
    return holds(this.field, slot) ? 'field' : 'dead';
  }

  add(monster: Monster): void {
    this.hand |= toSlots(this.monsters.length);
    this.monsters.push(monster);
  }

  summon(slot: number): void {
    this.hand &= ~toSlots(slot);
    this.field |= toSlots(slot);
  }

  /** Takes the slot's monster off the field if it has just died, and tells whether it has. */
  removeIfDead(slot: number): boolean {
    if (this.monsters[slot]!.hp > 0 || !holds(this.field, slot)) return false;
    this.field &= ~toSlots(slot);
    return true;
  }
}
