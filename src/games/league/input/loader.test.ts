import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../../core/input-error.ts';
import { writeReport } from '../output/writer.ts';
import { anyInput, rulebook } from '../testing.ts';
import type { Stage } from '../vocabulary.ts';
import { loadInput, printInput } from './loader.ts';

const STAGE_1 = '1 2\nLV\n2\nK 0 0\nP 0 1\n2\nR_\n__\n';
const CLEAN = `${STAGE_1}1 LifeGiver,0,1\n0\n`;
const RULEBOOK = rulebook();

const scrap = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 3 }),
  fc.constantFrom('', '\n', ' ', ',', '-', '9', '0', 'K', '__proto__'),
);
const damage = fc.array(fc.tuple(fc.nat(), fc.nat(4), scrap), { minLength: 1, maxLength: 3 });
const damagedText = fc.tuple(anyInput, damage).map(([input, cuts]) =>
  cuts.reduce((whole, [at, length, insert]) => {
    const start = at % (whole.length + 1);
    return whole.slice(0, start) + insert + whole.slice(start + length);
  }, printInput(input)),
);

const load = (text: string, stage?: Stage) => loadInput({ name: 'in', text }, stage);

describe('the loader', () => {
  it('reads every part of an input', () => {
    expect(load(CLEAN)).toEqual({
      terrain: ['LV'],
      heroes: [
        { class: 'knight', row: 0, col: 0 },
        { class: 'pyromancer', row: 0, col: 1 },
      ],
      moves: ['R_', '__'],
      angels: [[{ kind: 'LifeGiver', row: 0, col: 1 }], []],
    });
  });

  it.each([
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR alone', CLEAN.replaceAll('\n', '\r')],
    ['a byte-order mark', `\ufeff${CLEAN}`],
    ['no final line end', CLEAN.trimEnd()],
    ['empty lines', `\n \n${CLEAN.replaceAll('\n', '\n\n')}`],
    ['trailing spaces', CLEAN.replaceAll('\n', ' \t\n')],
    ['tabs', CLEAN.replaceAll(' ', '\t')],
    ['no-break spaces', CLEAN.replaceAll(' ', '\u00a0')],
    ['lower case', CLEAN.toLowerCase()],
    ['upper case', CLEAN.toUpperCase()],
    ["spaces after an angel's commas", CLEAN.replaceAll(',', ', ')],
    ['spaced letters', CLEAN.replace('LV', 'L V').replace('R_', 'R\t_')],
    ['names for classes', CLEAN.replace('K', 'Knight')],
  ])('reads %s as the clean file', (_title, text) => {
    expect(load(text)).toEqual(load(CLEAN));
  });

  it('takes an input of no rounds as stage 1, unless stage 2 is asked for', () => {
    expect(load('1 1\nL\n1\nK 0 0\n0\n').angels).toBeUndefined();
    expect(load('1 1\nL\n1\nK 0 0\n0\n', 2).angels).toEqual([]);
  });

  it('refuses an input of the other stage', () => {
    expect(() => load(CLEAN, 1)).toThrow('in:9:1: stage 1 was asked for');
    expect(() => load(STAGE_1, 2)).toThrow('in:8:3: the file ends here; expected the angels of round 1');
  });

  const edit = (from: string, to: string) => CLEAN.replace(from, to);
  it.each([
    ['', 'in:1:1: the file is empty; expected the numbers of rows and columns'],
    ['1 2\nLV\n2\nK 0 0\n', 'in:4:6: the file ends here; expected 1 more, as line 3 declares 2 heroes'],
    [edit('1 2', '1'), 'in:1:1: expected the numbers of rows and columns'],
    [edit('1 2', '0 2'), 'in:1:1: the number of rows must be at least 1'],
    [edit('1 2', '2 2'), 'in:3:1: line 1 declares 2 rows, but they end after 1'],
    [edit('LV', 'LV\nLV'), 'in:3:1: line 1 declares 1 row, but one more follows'],
    [edit('LV', 'LVD'), 'in:2:3: row 0 of the map has 3 cells; expected 2'],
    [edit('LV', 'LX'), 'in:2:2: unknown terrain "X"; expected L, V, D or W'],
    [edit('LV\n2', 'LV\n3'), 'in:6:1: line 3 declares 3 heroes, but they end after 2'],
    [edit('LV\n2', 'LV\n1'), 'in:5:1: line 3 declares 1 hero, but one more follows'],
    [edit('LV\n2', 'LV\n2000000000'), 'in:3:1: the number of heroes is past the limit of 1,000,000'],
    [edit('1 2', '100000 100000'), 'in:1:1: the number of cells is past the limit of 100,000,000'],
    [edit('K 0', 'X 0'), 'in:4:1: unknown class "X"; expected K, P, R or W'],
    [edit('K 0', 'constructor 0'), 'in:4:1: unknown class "constructor"'],
    [edit('K 0 0', 'K 0'), 'in:4:1: expected a class, a row and a column'],
    [edit('K 0 0', 'K 0 0 7'), 'in:4:7: expected a class, a row and a column'],
    [edit('K 0 0', 'K 0 0.5'), 'in:4:5: a column must be a whole number, not "0.5"'],
    [edit('K 0 0', 'K 1 0'), 'in:4:3: row "1" is off the map, whose rows are 0 to 0'],
    [edit('K 0 0', 'K 0 -1'), 'in:4:5: column "-1" is off the map'],
    [edit('2\nR_', '3\nR_'), 'in:9:1: line 6 declares 3 rounds, but they end after 2'],
    [edit('2\nR_', '1\nR_'), 'in:8:1: line 6 declares 1 round, but one more follows'],
    [edit('2\nR_', '1000001\nR_'), 'in:6:1: the number of rounds is past the limit of 1,000,000'],
    [edit('R_', 'R'), 'in:7:2: round 1 has 1 move; expected 2, one for each hero'],
    [edit('R_', 'R-'), 'in:7:2: unknown move "-"; expected U, D, L, R or _'],
    [edit('LifeGiver', 'XpAngle'), 'in:9:3: unknown angel "XpAngle"; did you mean "XPAngel"?'],
    [edit('LifeGiver', 'constructor'), 'in:9:3: unknown angel "constructor"'],
    [edit('1 Life', '2 Life'), 'in:9:1: this line declares 2 angels, but lists 1'],
    [edit(',0,1', ',0'), 'in:9:3: expected an angel as kind,row,column'],
    [edit(',0,1', ',0,2'), 'in:9:15: column "2" is off the map'],
    [edit('1\n0\n', '1\n'), 'in:9:16: the file ends here; expected the angels of round 2'],
    [`${CLEAN}0\n`, 'in:11:1: expected the end of the file'],
    [`${STAGE_1}the end\n`, 'in:9:1: expected the end of the file'],
  ])('locates the fault in %j', (text, message) => {
    expect(() => load(text)).toThrow(message);
  });

  it('reads any printed input back as itself', () => {
    fc.assert(
      fc.property(anyInput, (input) => {
        expect(load(printInput(input))).toEqual(input);
      }),
    );
  });

  it('gives a result or a located error for any damaged input', () => {
    fc.assert(
      fc.property(damagedText, (text) => {
        let outcome;
        try {
          outcome = writeReport(load(text), RULEBOOK);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          outcome = error.message;
        }
        expect(outcome).toMatch(/^in:\d+:\d+: \S|^[KPRW] (dead|\d+ \d+ \d+ -?\d+ -?\d+)$/m);
      }),
      { numRuns: 10 * fc.readConfigureGlobal().numRuns! },
    );
  });

  it('reads tidy lines as it reads them word by word', () => {
    const inputOrPlace = (text: string) => {
      try {
        return load(text);
      } catch (error) {
        return (error as InputError).place;
      }
    };
    fc.assert(
      fc.property(damagedText, (text) => {
        expect(inputOrPlace(text)).toEqual(inputOrPlace(text.replaceAll(' ', '\t')));
      }),
      { numRuns: 10 * fc.readConfigureGlobal().numRuns! },
    );
  });
});
