import { describe, expect, it } from 'vitest';
import { readWeights } from './weights.ts';

const inputs = ['dense', 'fightKK', 'fightkk', '__proto__'].map((name) => ({ name, path: `in/${name}.in` }));
const read = (text: string) => [...readWeights({ name: 'w.csv', text }, inputs)];

describe('readWeights', () => {
  it.each(['case,points\ndense,2.5\n', 'Points;Case\r\n2,5;DENSE\r\n\r\n', 'dense.in,2.5'])(
    'reads %j',
    (text) => {
      expect(read(text)).toEqual([['dense', 2.5]]);
    },
  );

  it.each([
    ['dense,3.333\nfightKK,1.250', [3.333, 1.25]],
    ['dense;3,333\nfightKK;1,250', [3.333, 1.25]],
    ['dense,2.500', [2.5]],
  ])('reads the three decimals of %j', (text, points) => {
    expect(read(text).map(([, value]) => value)).toEqual(points);
  });

  it('takes any name that a case can have', () => {
    expect(read('fightKK,0\n__proto__,3')).toEqual([
      ['fightKK', 0],
      ['__proto__', 3],
    ]);
  });

  it.each([
    ['case,points\n', ['w.csv leaves out "dense" and 3 other cases; a case with no row is worth 1 point']],
    ['dense,1\nfightKK,0\n__proto__,2', ['w.csv leaves out "fightkk"; a case with no row is worth 1 point']],
    ['dense,1\nfightKK,0\nfightkk,1\n__proto__,2', []],
  ])('warns only of cases that are left out: %j', (text, expected) => {
    const warnings: string[] = [];
    readWeights({ name: 'w.csv', text }, inputs, (message) => warnings.push(message));
    expect(warnings).toEqual(expected);
  });

  it.each([
    ['case,points\ndence,1', 'w.csv:2:1: unknown case "dence"; did you mean "dense"?'],
    ['case,points\nFIGHTKK,1', 'w.csv:2:1: unknown case "FIGHTKK"'],
    ['case,points\ndense,1\ndense.in,2', 'w.csv:3:1: "dense" already has points on line 2'],
    ['dense,"1,000"', 'the mark may group thousands or start decimals'],
    ['dense;2,5\nfightKK;1.000', 'the mark may group thousands or start decimals'],
    ['case,points\ndense,-1', 'w.csv:2:7: the points of "dense" must be a number from 0'],
  ])('refuses %j', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});

describe('patterns among the weights', () => {
  const names = ['sample/1', 'secret/1', 'secret/2-big', 'secret/3-big', 'extra/big'];
  const suite = names.map((name) => ({ name, path: `in/${name}.in` }));
  const readPoints = (...rows: string[]) => {
    const weights = readWeights({ name: 'w.csv', text: rows.join('\n') }, suite);
    return names.map((name) => weights.get(name));
  };

  it('give their points to each case that they match', () => {
    expect(readPoints('sample/*,0', 'secret/*,2.5')).toEqual([0, 2.5, 2.5, 2.5, undefined]);
  });

  it('yield to a row within them, in any order of the rows', () => {
    const rows = ['*,1', 'secret/*,2', 'secret/*big,3', 'secret/3-big,4'];
    expect(readPoints(...rows)).toEqual([1, 2, 3, 4, 1]);
    expect(readPoints(...rows.reverse())).toEqual([1, 2, 3, 4, 1]);
  });

  it('may overlap in part where they agree, or where a third row settles it', () => {
    expect(readPoints('secret/*,2', '*big,3', 'secret/*big,4')).toEqual([undefined, 2, 4, 4, 3]);
    expect(readPoints('secret/*,2', '*big,2')).toEqual([undefined, 2, 2, 2, 2]);
  });

  it.each([
    [['secret/*,2', '*big,3'], 'w.csv:2:1: "secret/2-big" already has points on line 1; give the cases'],
    [['*/1,3', '*,1', 'secret/*,2'], 'w.csv:3:1: "secret/1" already has points on line 1; give the cases'],
    [['sample/*,2', 'sample/1,3'], 'w.csv:2:1: "sample/1" already has points on line 1; keep one'],
    [['*,1', 'secrets/*,2'], 'w.csv:2:1: "secrets/*" matches no case'],
  ])('are refused as %j', (rows, message) => {
    expect(() => readPoints(...rows)).toThrow(message);
  });
});
