import { describe, expect, it } from 'vitest';
import { ruleTable } from '../core/rule-table.ts';
import { addSheetRules, buildContent } from './content.ts';
import type { ColumnType } from './game-module.ts';
import { readSheet } from './sheet.ts';

function read(text: string, types?: Record<string, ColumnType>) {
  const sheets = { cards: readSheet({ name: 'cards.csv', text }, types) };
  const rules = addSheetRules({}, sheets);
  return { rules, rows: buildContent(sheets, ruleTable(rules).defaults).cards! };
}

/** A sheet of one column beside the names, which are `r1`, `r2` and so on. */
const column = (cells: string[], type?: ColumnType) =>
  read(`name;x\n${cells.map((cell, at) => `r${at + 1};${cell}`).join('\n')}`, type && { x: type });

describe('a sheet', () => {
  it('gives its rows, and a rule for each number', () => {
    const { rows, rules } = read('Name,Kind,Cost,Crit,Flies\nIron Ox,beast,3,10%,FALSE\nGust,,5,-,true');
    expect(rows).toEqual([
      { name: 'Iron Ox', kind: 'beast', cost: 3, crit: 0.1, flies: false },
      { name: 'Gust', kind: '', cost: 5, crit: undefined, flies: true },
    ]);
    expect(Object.keys(rules)).toEqual(['iron_ox.cost', 'iron_ox.crit', 'gust.cost']);
  });

  it('may have a title, semicolons, empty rows and a margin with no heading', () => {
    const text = '\ufeffMy cards\r\n\r\n;NAME;Speed;\r\n0;ox;1,5;too slow?\r\n;;;\r\n1;elk;2;\r\n';
    expect(read(text).rows).toEqual([
      { name: 'ox', speed: 1.5 },
      { name: 'elk', speed: 2 },
    ]);
  });

  it('leaves punctuation out of keys, but not out of names', () => {
    const { rows, rules } = read('name,Cost (gold),id\n"Fire & Ice, Reborn!",1,a\n7,2,b');
    expect(rows.map(({ name }) => name)).toEqual(['Fire & Ice, Reborn!', '7']);
    expect(Object.keys(rules)).toEqual(['fire_ice_reborn.cost_gold', '7.cost_gold']);
  });

  it.each([
    ['name,x\nOx,1\n ox!,2', 'cards.csv:3:2: "ox" is already on line 2'],
    ['name,x\n,1', 'cards.csv:2:1: name must be up to 40 letters'],
    ['name,x\nox,1\nTotal,1', 'looks like a row of totals'],
    ['name,HP,(hp)\nox,1,2', 'cards.csv:1:9: two columns are called "hp"'],
    ['card,x\nox,1', 'expected a header with the column name, but no row names it'],
    ['name,x\n', 'there are no rows below the header'],
    ['name,x\nox,1,5', 'write a decimal number with a point'],
  ])('refuses %j', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});

describe('a column', () => {
  it.each([
    [['2', '3,0'], [2, 3], { kind: 'whole', min: 0, max: 1e6 }],
    [['2', '0.5'], [2, 0.5], { kind: 'fraction' }],
    [['2', '\u22121'], [2, -1], { kind: 'whole', min: -1e6 }],
    [['1,250', '0,5'], [1.25, 0.5], { kind: 'fraction' }],
    [['100%', '0 %'], [1, 0], { kind: 'fraction', max: 1 }],
    [['7%', '112,5%'], [0.07, 1.125], { max: 10 }],
  ])('of %j has the numbers %j, all of one range', (cells, values, range) => {
    const { rows, rules } = column(cells);
    expect(rows.map(({ x }) => x)).toEqual(values);
    expect(Object.values(rules)).toMatchObject([range, range]);
  });

  it.each([
    [['2', '1O'], '3:4: x must be a plain number, or - for none, not "1O"'],
    [['2', ''], 'x must be a plain number, or - for none, not empty'],
    [['$3', '$4'], 'x must be a plain number'],
    [['1 200', '2 400'], 'x must be a plain number'],
    [['5%', '30'], '3:4: x must be a percentage'],
    [['TRUE', ''], 'x must be TRUE or FALSE'],
    [['900', '1.234'], 'may group thousands'],
    [['0,5', '1.234'], 'may group thousands'],
    [['0.5', '1,234'], 'may group thousands'],
  ])('of %j is refused', (cells, message) => {
    expect(() => column(cells)).toThrow(message);
  });

  it('is what the module says it is', () => {
    expect(column(['9', 'J'], 'text')).toEqual({
      rules: {},
      rows: [
        { name: 'r1', x: '9' },
        { name: 'r2', x: 'J' },
      ],
    });
    expect(column(['2'], { whole: false, min: -3, max: 3 }).rules).toMatchObject({
      'r1.x': { kind: 'fraction', min: -3, max: 3 },
    });
    expect(() => column(['4'], { max: 3 })).toThrow('2:4: x must be a whole number from 0 to 3, not "4"');
    expect(() => column(['four'], {})).toThrow('x must be a plain number');
    expect(() => read('name,cost\nox,1', { cots: 'text' })).toThrow('unknown column "cots"');
  });
});
