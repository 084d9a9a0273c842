import type { Gear, Item, Potion, Spell } from '../content/items.ts';
import type { Direction } from '../vocabulary.ts';
import type { Slot } from './inventory.ts';

/** One command. Heroes and monsters are indexes, so that a move also fits a copy of the run. */
export type Move =
  | { readonly verb: 'move'; readonly direction: Direction }
  | { readonly verb: 'buy'; readonly hero: number; readonly item: Item }
  | { readonly verb: 'sell'; readonly hero: number; readonly item: Item }
  | { readonly verb: 'drink'; readonly hero: number; readonly item: Potion }
  | { readonly verb: 'equip'; readonly hero: number; readonly item: Gear; readonly slot: Slot }
  | { readonly verb: 'attack'; readonly hero: number; readonly monster: number }
  | { readonly verb: 'cast'; readonly hero: number; readonly item: Spell; readonly monster: number }
  | { readonly verb: 'flee' };

export type Verb = Move['verb'];
