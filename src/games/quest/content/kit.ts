import type { Host } from '../../../core/game-input.ts';
import { InputError, type Place } from '../../../core/input-error.ts';
import { counted } from '../../../core/wording.ts';
import type { Rules } from '../rules.ts';
import type { Catalogue } from './catalogue.ts';
import { bagSize, Inventory } from './inventory.ts';
import {
  heals,
  isGear,
  isTwoHanded,
  ITEM_KINDS,
  describeKind,
  type Item,
  type ItemKind,
  type Potion,
} from './items.ts';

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
