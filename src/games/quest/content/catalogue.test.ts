import { describe, expect, it } from 'vitest';
import { prepare } from '../testing.ts';
import { Catalogue } from './catalogue.ts';
import { ITEM_KINDS, type ItemKind } from './items.ts';

const WEAPONS = 'id,price,level,damage,hands\n';
const withFile = (kind: ItemKind, text: string) => new Catalogue({ [kind]: [{ name: 'mine.csv', text }] });

describe('the standard catalogue', () => {
  const catalogue = new Catalogue({});

  it('stocks 24 weapons, 21 armours, 15 potions and 30 spells, and no starter base', () => {
    const counts = ITEM_KINDS.map((kind) => catalogue.stock.filter((item) => item.kind === kind).length);
    expect(counts).toEqual([24, 21, 15, 30]);
    const unsold = catalogue.items.filter((item) => !catalogue.stock.includes(item));
    expect(unsold.map(({ id }) => id)).toEqual(['twig', 'pot_lid', 'dewdrop', 'ember']);
  });

  it.each([
    { id: 'anchor_flail', price: 180, level: 5, damage: 14, hands: 2 },
    { id: 'vault_door', price: 170, level: 10, protection: 50 },
    { id: 'focus_2', price: 50, level: 1, raises: 'mp', amount: 150 },
    {
      id: 'jolt_7',
      price: 130,
      level: 8,
      element: 'lightning',
      mana: 120,
      damage: 13,
      rounds: 5,
      debuff: 25,
    },
    { id: 'ember', price: 0, level: 1, element: 'fire', mana: 1, damage: 1, rounds: 1, debuff: 0 },
  ])('holds $id', (item) => {
    expect(catalogue.find(item.id)).toMatchObject(item);
  });
});

describe("a designer's catalogue", () => {
  it.each([
    ['plainly', `${WEAPONS}épée_longue,45,2,7,1\n`],
    ['on Windows', `\ufeff${WEAPONS}\népée_longue,45,2,7,1\n\n`.replaceAll('\n', '\r\n')],
    ['with its accents apart', `${WEAPONS}épée_longue,45,2,7,1`.normalize('NFD')],
    [
      'by a spreadsheet',
      'My weapons;;\n;;\nHands;ID;Notes;Damage;Level;Price\n1;"Épée Longue";a, b;7,0;2;45\n;;;',
    ],
  ])('saved %s replaces the standard one of its kind', (_, text) => {
    const catalogue = withFile('weapon', text);
    expect(catalogue.items.filter(({ kind }) => kind === 'weapon')).toEqual([
      { kind: 'weapon', id: 'épée_longue', price: 45, level: 2, damage: 7, hands: 1 },
    ]);
    expect(catalogue.find('pot_lid')).toBeDefined();
  });

  it('is refused for an id of half a million accents', () => {
    const id = `a${'\u0301\u0323'.repeat(250_000)}`;
    expect(() => withFile('weapon', `${WEAPONS}${id},1,1,1,1`)).toThrow('2:1: id must be up to 40 letters');
  });

  it('may use a word of JavaScript as an id', () => {
    const catalogue = withFile('weapon', `${WEAPONS}constructor,1,1,1,1`);
    expect([catalogue.find('constructor')?.kind, catalogue.find('toString')]).toEqual(['weapon', undefined]);
  });

  it.each<[ItemKind, string, string]>([
    [
      'weapon',
      'id,price,level,damage\n',
      '1:1: expected a header with the columns id, price, level, damage and hands',
    ],
    [
      'weapon',
      `${WEAPONS}axe,5,1,lots,1`,
      '2:9: damage must be a whole number from 0 to 1,000,000, not "lots"',
    ],
    ['weapon', `${WEAPONS}axe,5,1,4,3`, '2:11: hands must be a whole number from 1 to 2, not "3"'],
    ['weapon', `${WEAPONS}axe,-5,1,4,1`, '2:5: price must be a whole number from 0'],
    ['weapon', `${WEAPONS}axe,5,0,4,1`, '2:7: level must be a whole number from 1'],
    ['weapon', `${WEAPONS},5,1,4,1`, '2:1: id must be up to 40 letters'],
    [
      'armour',
      'id,price,level,protection\ncap,5,1,2\nTotal,5,1,2',
      '3:1: "Total" looks like a row of totals',
    ],
    ['weapon', `${WEAPONS}=1+1,5,1,4,1`, '2:1: id must be up to 40 letters'],
    [
      'weapon',
      `${WEAPONS}axe,5,1,4,1\nAxe,6,1,4,1`,
      '3:1: "axe" is already the id of a weapon, on line 2 of mine.csv',
    ],
    [
      'weapon',
      `${WEAPONS}ember,5,1,4,1`,
      '2:1: "ember" is already the id of a spell, on line 2 of the standard spells.csv',
    ],
    ['armour', 'id,price,level,protection\ntwig,1,1,1', '2:1: "twig" is already the id of a weapon'],
    [
      'potion',
      'id,price,level,raises,amount\ntea,1,1,luck,1',
      '2:9: unknown attribute "luck"; expected hp, mp, str',
    ],
    [
      'spell',
      'id,price,level,element,mana,damage,rounds,debuff\nzap,1,1,lightening,1,1,1,1',
      '2:9: unknown element "lightening"; did you mean "lightning"?',
    ],
    [
      'spell',
      'id,price,level,element,mana,damage,rounds,debuff\nzap,1,1,Ice,1,1,0,1',
      '2:17: rounds must be a whole number from 1',
    ],
  ])('of %ss, %j, is refused where the fault lies', (kind, text, message) => {
    expect(() => withFile(kind, text)).toThrow(`mine.csv:${message}`);
  });

  it('is refused past its limits', () => {
    const rows = Array.from({ length: 1001 }, (_, at) => `axe_${at},1,1,1,1\n`).join('');
    expect(() => withFile('weapon', WEAPONS + rows)).toThrow(
      'mine.csv:1002:1: a catalogue holds at most 1,000',
    );
    expect(() => withFile('weapon', ','.repeat(1_000_001))).toThrow('limit of 1,000,000 characters');
  });
});

const readList = (kind: ItemKind, text: string, name = 'list.txt') =>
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
    expect(readList(kind, text)).toMatchObject(items);
  });

  it('gives spells the element that the name of the file tells', () => {
    expect(readList('spell', 'Sleet 55 2 12 4 3 6', 'fire/Icespell_list.txt')).toMatchObject([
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
    expect(() => readList(kind, text, 'spice.txt')).toThrow(`spice.txt${message}`);
  });

  it('is not what a CSV file is taken for, whose title ends in numbers', () => {
    expect(readList('armour', 'Stock 2026 1\nid,price,level,protection\ncap,5,1,2')).toHaveLength(1);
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
