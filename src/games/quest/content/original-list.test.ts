import { describe, expect, it } from 'vitest';
import { prepare } from '../testing.ts';
import { Catalogue } from './catalogue.ts';
import type { ItemKind } from './items.ts';

const itemsIn = (kind: ItemKind, text: string, name = 'list.txt') =>
  new Catalogue({ [kind]: [{ name, text }] }).stock.filter((item) => item.kind === kind);

describe("a list in the original game's form", () => {
  it.each<[ItemKind, string, object[]]>([
    [
      'weapon',
      'Bone_Saw 45 2 7 0\nMast 90 3 11 1',
      [{ id: 'bone_saw', price: 45, level: 2, damage: 7, hands: 1 }, { hands: 2 }],
    ],
    [
      'armour',
      "\r\nMiller's-Apron\t35 2 5  \r\n",
      [{ id: "miller's-apron", price: 35, level: 2, protection: 5 }],
    ],
    [
      'potion',
      'wits++ 40 0 3 0 0 0\ntea 5 0 0 0 9 0',
      [
        { id: 'wits++', level: 1, raises: 'dex', amount: 3 },
        { raises: 'mp', amount: 9 },
      ],
    ],
  ])('gives %ss', (kind, text, items) => {
    expect(itemsIn(kind, text)).toMatchObject(items);
  });

  it('gives spells the element that the name of the file tells', () => {
    expect(itemsIn('spell', 'Sleet 55 2 12 4 3 6', 'fire/Icespell_list.txt')).toMatchObject([
      { price: 55, level: 2, element: 'ice', mana: 12, damage: 4, rounds: 3, debuff: 6 },
    ]);
  });

  it.each<[ItemKind, string, string]>([
    [
      'weapon',
      'Saw 45 2 7 0\nBone Saw 45 2 7 0',
      ':2:17: each line of the weapons has id, price, level, damage and two_handed, but this one has 6 words',
    ],
    ['weapon', 'Saw 45 2 7 2', ':1:12: two_handed must be a whole number from 0 to 1'],
    ['potion', 'brew 40 1 0 0 0 5', ':1:17: a potion raises one thing, not both str and hp'],
    ['spell', 'Sleet 55 2 12 4 3 6', ': a list of spells has no column for their element'],
  ])('of %ss, %j, is refused', (kind, text, message) => {
    expect(() => itemsIn(kind, text, 'spice.txt')).toThrow(`spice.txt${message}`);
  });

  it('is not what a CSV file is taken for, whose title ends in numbers', () => {
    expect(itemsIn('armour', 'Stock 2026 1\nid,price,level,protection\ncap,5,1,2')).toHaveLength(1);
  });

  it('plays with the standard starter goods, its own remedy and a list for each element', () => {
    const files = {
      'w.txt': 'Saw 45 1 7 0',
      'p.txt': 'medium_health_potion 40 0 0 0 0 90',
      'fire.txt': 'Coal 5 1 1 1 1 1',
      'ice.txt': 'Sleet 5 1 1 1 1 1',
    };
    const options = { weapons: 'w.txt', potions: 'p.txt', spells: ['fire.txt', 'ice.txt'] };
    const { setup, warnings } = prepare({ files, options, rules: { 'sleet.damage': 8 } });
    expect(setup.catalogue.items.filter(({ kind }) => kind !== 'armour').map(({ id }) => id)).toEqual([
      ...['twig', 'saw', 'dewdrop', 'medium_health_potion', 'ember', 'coal', 'sleet'],
    ]);
    expect(setup.catalogue.find('sleet')).toMatchObject({ element: 'ice', damage: 8 });
    expect([setup.remedy?.amount, warnings]).toEqual([90, []]);
  });
});
