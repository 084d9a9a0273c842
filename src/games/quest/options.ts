import * as z from 'zod';
import type { Host } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import { counted, listed, unknown } from '../../core/wording.ts';
import type { TableOrder } from '../../turns/contract.ts';
import { Catalogue } from './content/catalogue.ts';
import { ITEM_KINDS, type ItemKind, type Potion } from './content/items.ts';
import { kitOf, remedyOf, type ItemOptions } from './content/kit.ts';
import { mapFileFor, readMap, STANDARD_MAPS } from './content/map-file.ts';
import { recruitOf } from './engine/hero.ts';
import { SLOTS } from './engine/inventory.ts';
import type { Setup } from './engine/state.ts';
import type { QuestRules } from './rules.ts';
import { HERO_CLASSES, type HeroClass } from './vocabulary.ts';

const catalogueFile = (kind: ItemKind): z.ZodOptional<z.ZodString> =>
  z.string().min(1).optional().describe(`A CSV file that replaces the standard ${kind}s`);

export const QUEST_OPTIONS = z.object({
  party: z
    .array(z.string())
    .min(1)
    .default([...HERO_CLASSES])
    .describe(`The heroes in order, each a ${listed(HERO_CLASSES)}`),
  map: z
    .string()
    .default('glen')
    .describe(`A standard map (${listed([...STANDARD_MAPS.keys()])}), or the path of a map file`),
  weapons: catalogueFile('weapon'),
  armours: catalogueFile('armour'),
  potions: catalogueFile('potion'),
  spells: catalogueFile('spell'),
  equipped: z
    .array(z.string())
    .max(SLOTS.length)
    .optional()
    .describe('What each hero starts with in its slots (default: twig, pot_lid)'),
  carried: z
    .array(z.string())
    .optional()
    .describe('What each hero starts with in its bags (default: twig, pot_lid, dewdrop, ember)'),
  remedy: z
    .string()
    .optional()
    .describe('The HP potion that the greedy bot buys and drinks (default: mend_2)'),
});

export type QuestOrder = TableOrder<QuestRules, z.output<typeof QUEST_OPTIONS>>;

function classesOf(order: QuestOrder): HeroClass[] {
  const {
    rules,
    options: { party },
  } = order;
  const most = rules['party.max_size'];
  if (party.length > most) {
    const reason = `a party has at most ${counted(most, 'hero', 'heroes')} (party.max_size), not ${party.length}`;
    throw new InputError(reason, order.placeOf('party'));
  }
  return party.map((name, at) => {
    const known = HERO_CLASSES.find((candidate) => candidate === name.toLowerCase());
    if (!known) throw new InputError(unknown('class', name, HERO_CLASSES), order.placeOf('party', at));
    return known;
  });
}

/** Reads the files that the options name, and checks that all fits together. */
export function settle(order: QuestOrder, host: Host): { setup: Setup; remedy: Potion | undefined } {
  const { rules, options } = order;
  const classes = classesOf(order);
  const map = readMap(mapFileFor(options.map, order.placeOf('map'), host), host);
  const files = ITEM_KINDS.flatMap((kind) => {
    const path = options[`${kind}s`];
    return path === undefined ? [] : [[kind, host.read(path)] as const];
  });
  const catalogue = new Catalogue(Object.fromEntries(files));
  const named: ItemOptions = { ...options, placeOf: (option, entry) => order.placeOf(option, entry) };
  const kit = kitOf(named, catalogue, rules);
  const party = classes.map((name) => recruitOf(name, kit, rules));
  return { setup: { rules, map, catalogue, party }, remedy: remedyOf(named, catalogue, host) };
}
