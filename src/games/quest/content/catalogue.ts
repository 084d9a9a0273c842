import { InputError, type Place } from '../../../core/input-error.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { quote, unknown } from '../../../core/wording.ts';
import { readEntries, type Entry } from './catalogue-file.ts';
import { idOf, isOnSale, ITEM_KINDS, kindOf, type Item, type ItemKind } from './items.ts';
import armours from './standard/armours.csv?raw';
import potions from './standard/potions.csv?raw';
import spells from './standard/spells.csv?raw';
import weapons from './standard/weapons.csv?raw';

export const STANDARD_CATALOGUES: Readonly<Record<ItemKind, TextFile>> = {
  weapon: { name: 'weapons.csv', text: weapons },
  armour: { name: 'armours.csv', text: armours },
  potion: { name: 'potions.csv', text: potions },
  spell: { name: 'spells.csv', text: spells },
};

/** Every item of a game. Moves name an item by its id alone, so ids are unique across the four files. */
export class Catalogue {
  /** Weapons, armours, potions and spells, each in the order of its file. */
  readonly items: readonly Item[];
  /** What the Market sells. */
  readonly stock: readonly Item[];
  private readonly entries = new Map<string, Entry>();

  /** A kind with no file of the user's has the standard one. */
  constructor(private readonly files: Partial<Record<ItemKind, TextFile>>) {
    for (const kind of ITEM_KINDS) {
      for (const entry of readEntries(kind, files[kind] ?? STANDARD_CATALOGUES[kind])) this.add(entry);
    }
    this.items = [...this.entries.values()].map(({ item }) => item);
    this.stock = this.items.filter(isOnSale);
  }

  find(text: string): Item | undefined {
    return this.entries.get(idOf(text))?.item;
  }

  /** The user's file of a kind, for a fault of the file as a whole. */
  placeOf(kind: ItemKind): Place | undefined {
    const file = this.files[kind];
    return file && { file: file.name };
  }

  /** Why `find` finds nothing. */
  describeUnknown(text: string): string {
    return unknown('item', text, [...this.entries.keys()], 'no catalogue has that id');
  }

  private add(entry: Entry): void {
    const earlier = this.entries.get(entry.item.id);
    if (earlier) throw this.clash(earlier, entry);
    this.entries.set(entry.item.id, entry);
  }

  /** Points into the user's file, even where the standard one is read after it. */
  private clash(earlier: Entry, later: Entry): InputError {
    const [culprit, holder] = this.files[later.item.kind] ? [later, earlier] : [earlier, later];
    const file = this.files[holder.item.kind] ? holder.place.file : `the standard ${holder.place.file}`;
    const where = `on line ${holder.place.line!} of ${file}`;
    const reason = `${quote(culprit.item.id)} is already the id of ${kindOf(holder.item)}, ${where}`;
    return new InputError(reason, culprit.place);
  }
}
