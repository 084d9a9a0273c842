/** A set of slots, as the bits of an integer: slot 0 is the lowest bit. */
export type Slots = number;

export const NO_SLOTS: Slots = 0;

export const only = (slot: number): Slots => 1 << slot;

export const holds = (slots: Slots, slot: number): boolean => (slots & only(slot)) !== 0;

export const lowest = (slots: Slots): number => 31 - Math.clz32(slots & -slots);

/** In rising order. */
export function each(slots: Slots): number[] {
  const list: number[] = [];
  for (let rest = slots; rest !== NO_SLOTS; rest &= rest - 1) list.push(lowest(rest));
  return list;
}
