import { describe, expect, it } from 'vitest';
import { readCsv, readGrid } from './csv.ts';
import { readRuleFile } from './rule-file.ts';
import { fraction, ruleTable, whole } from './rule-table.ts';

const TABLE = ruleTable({ hp: whole(900, ''), bonus: fraction(1, '') });
const read = (text: string) => TABLE.resolve(readRuleFile({ name: 'f', text }));

describe('a CSV table', () => {
  it.each([
    ['commas', 'key,value\nhp,800\nbonus,1.25\n'],
    ['no header', 'hp,800\nbonus,1.25,a note\n'],
    ['semicolons and a decimal comma', 'key;value\nhp;800\nbonus;1,25\n'],
    ['semicolons, a decimal comma and no header', 'bonus;1,25\nhp;800'],
    ['tabs, with an empty cell', 'key\tnote\tvalue\nhp\t\t800\nbonus\t\t1.25'],
    ['commas, and a semicolon on every line', 'key,value,note; why\nhp,800,a; b\nbonus,1.25,c; d'],
    ['commas, and tabs that line the values up', 'key,\tvalue\nhp,\t800\nbonus,\t1.25'],
    ['commas, no header, and a tab after each row', 'hp,800\t\nbonus,1.25\t\n'],
    ['semicolons, below a longer title with commas', 'a, b\nc, d\ne, f\ng,"h\nkey;value\nhp;800\nbonus;1,25'],
    ['quoted cells', '"key", "value"\n"hp", "800"\n"bonus","1,25"'],
    ['other columns in another order', 'Note,VALUE,Key\n"two\nlines, and ""more""",800,HP\n,1.25,Bonus'],
    ['a title and empty rows', '\ufeffMy rules, v2;\r\n;\r\nkey;value\r\n\r\nhp;800\r\n;\r\nbonus;1,250\r\n'],
  ])('is read with %s', (_title, text) => {
    expect(read(text)).toEqual({ hp: 800, bonus: 1.25 });
  });

  it.each([
    ['', 'f:1:1: expected a header with the columns key and value, but the file is empty'],
    ['key,value\nbonus,1,25', 'f:2:9: "25" stands beyond the 2 columns of the table'],
    ['key,value,description\nbonus,1,25,a note', 'f:2:12: "a note" stands beyond the 3 columns of the table'],
    ['key,value,value\nhp,1,2', 'f:1:11: two columns are called "value"'],
    ['key,value\nhp,1\nHP,2', 'f:3:1: "HP" is already set on line 2'],
    ['key,value\nhp,"800\nbonus,2', 'f:2:1: a quoted cell in this row is never closed'],
    ['bonus;1,25\nhp;"800', 'f:2:1: a quoted cell in this row is never closed'],
    ['note,key,value\n"a\nb",hp,1\nc,bonsu,2', 'f:4:3: unknown rule "bonsu"; did you mean "bonus"?'],
    ['key;value\nhp;1.000', 'f:2:4: hp is "1.000", where the mark may group thousands or start decimals'],
    ['key,value\nhp,', 'f:2:3: hp must be a whole number from 0 to 1,000,000, not empty'],
  ])('has its fault located in %j', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});

describe('the delimiter', () => {
  it.each([
    ['the one on the most lines', 'name,note\nAnn,a; b; c; d\nBob,', ','],
    ['not the comma, in a tie', 'name, first;grade\nLee, Ann;9,5', ';'],
    ['not one inside quotes', '"a;b",c\n"d;e",f', ','],
    ['a tab that only ends the lines, where names hold commas', 'Lee, Ann\t\nRoy, Bob\t', '\t'],
    ['the comma, in a file of one column', 'name\n"Lee; Ann"', ','],
  ])('is %s', (_title, text, delimiter) => {
    expect(readCsv({ name: 'f', text }).delimiter).toBe(delimiter);
  });

  it.each(['L,V\nD,W', 'L;V\nD;W', 'L\tV\nD\tW', 'L,\tV\nD,\tW', 'L;V\t\n\t\nD;W\t'])(
    'splits the grid %j into its letters',
    (text) => {
      expect(readGrid({ name: 'f', text }, (cells) => cells.map((cell) => cell.text).join('|'))).toEqual([
        'L|V',
        'D|W',
      ]);
    },
  );
});
