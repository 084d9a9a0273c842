import { toId } from '../../../core/content.ts';
import { InputError, type Place } from '../../../core/input-error.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { quote, unknown } from '../../../core/wording.ts';
import { readItems, type ItemRow } from './catalogue-file.ts';
import { isOnSale, ITEM_KINDS, describeKind, type Item, type ItemKind } from './items.ts';
import { isOriginalList } from './original-list.ts';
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

/** The user's files. A kind with none has the standard one. */
export type CatalogueFiles = Readonly<Partial<Record<ItemKind, readonly TextFile[]>>>;

/** The original game keeps its starter goods in its program, so its lists get the standard ones. */
function listRowsOfKind(kind: ItemKind, files: readonly TextFile[]): ItemRow[] {
  const own = files.flatMap((file) => readItems(kind, file));
  if (!files.every(isOriginalList)) return own;
  const starters = readItems(kind, STANDARD_CATALOGUES[kind]).filter(
    (entry) => !isOnSale(entry.build({})) && !own.some(({ id }) => id === entry.id),
  );
  return [...starters, ...own];
}

/** Points into the user's file, even where the standard one is read after it. */
function describeClash(earlier: ItemRow, later: ItemRow, files: CatalogueFiles): InputError {
  const isOwn = ({ kind, place }: ItemRow): boolean =>
    files[kind]?.some(({ name }) => name === place.file) ?? false;
  const [culprit, holder] = isOwn(later) ? [later, earlier] : [earlier, later];
  const where = `on line ${holder.place.line!} of ${isOwn(holder) ? '' : 'the standard '}${holder.place.file}`;
  return new InputError(
    `${quote(culprit.id)} is already the id of ${describeKind(holder)}, ${where}`,
    culprit.place,
  );
}

/** Weapons, armours, potions and spells, each in the order of its files. Moves name an item by its id alone. */
export function listItemRows(files: CatalogueFiles): ItemRow[] {
  const entries = new Map<string, ItemRow>();
  for (const kind of ITEM_KINDS) {
    for (const entry of listRowsOfKind(kind, files[kind] ?? [STANDARD_CATALOGUES[kind]])) {
      const earlier = entries.get(entry.id);
      if (earlier) throw describeClash(earlier, entry, files);
      entries.set(entry.id, entry);
    }
  }
  return [...entries.values()];
}

/** Every item of a game, with the numbers that its rules give. */
export class Catalogue {
  readonly items: readonly Item[];
  /** What the Market sells. */
  readonly stock: readonly Item[];
  private readonly byId: ReadonlyMap<string, Item>;

  constructor(
    private readonly files: CatalogueFiles,
    rules: Readonly<Record<string, number>> = {},
  ) {
    this.items = listItemRows(files).map((entry) => entry.build(rules));
    this.stock = this.items.filter(isOnSale);
    this.byId = new Map(this.items.map((item) => [item.id, item]));
  }

  find(text: string): Item | undefined {
    return this.byId.get(toId(text));
  }

  /** Whether a kind comes from the original game's lists. */
  isOriginal(kind: ItemKind): boolean {
    return this.files[kind]?.every(isOriginalList) ?? false;
  }

  /** The user's first file of a kind, for a fault of the kind as a whole. */
  locateFile(kind: ItemKind): Place | undefined {
    const file = this.files[kind]?.[0];
    return file && { file: file.name };
  }

  /** Why `find` finds nothing. */
  describeUnknown(text: string): string {
    return unknown('item', text, [...this.byId.keys()], 'no catalogue has that id');
  }
}
