/** A set of slots, as the bits of an integer: slot 0 is the lowest bit. */
export type Slots = number;

export const NO_SLOTS: Slots = 0;

export const toSlots = (slot: number): Slots => 1 << slot;

export const holds = (slots: Slots, slot: number): boolean => (slots & toSlots(slot)) !== 0;

export const lowestSlot = (slots: Slots): number => 31 - Math.clz32(slots & -slots);

/** In rising order. */
export function listSlots(slots: Slots): number[] {
  const list: number[] = [];
  for (let rest = slots; rest !== NO_SLOTS; rest &= rest - 1) list.push(lowestSlot(rest));
  return list;
}
