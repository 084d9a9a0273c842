import { relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { workspace } from '../../testing/command.ts';
import { pairedFile } from './inputs.ts';
import { pairSuite, type PairRequest } from './pairs.ts';

/** Pairs `in` with `res`, or else `data` with itself. */
function pair(names: string, request: Partial<PairRequest> = {}, expected = 'res') {
  const place = workspace(Object.fromEntries(names.split(' ').map((name) => [name, ''])));
  const folders = names.startsWith('data/') ? ['data', 'data'] : ['in', expected];
  const warnings: string[] = [];
  const pairs = pairSuite(place.path(folders[0]!), place.path(folders[1]!), {
    parts: [],
    onWarning: (message) => warnings.push(message.replaceAll(`${place.path('.')}/`, '')),
    ...request,
  });
  const under = (path: string) => relative(place.path('.'), path);
  const output = pairedFile(pairs[0]!.input, place.path('out'));
  return {
    pairs: pairs.map(({ input, expectedPath }) => `${input.name} ${under(expectedPath)}`),
    warnings,
    output: output && under(output),
  };
}

const naming = (inputNames?: string, expectedNames?: string) => ({ inputNames, expectedNames });

describe('a suite', () => {
  it.each([
    ['in/a.json res/a.json', ['a res/a.json']],
    ['in/01 in/README res/01 res/README', ['01 res/01']],
    ['in/t.1 in/t.2 res/t.1 res/t.2', ['t.1 res/t.1', 't.2 res/t.2']],
    ['in/a.spl in/Makefile res/a.out res/a.ast', ['a res/a.out']],
    ['in/a.in res/a.in.ref', ['a res/a.in.ref']],
    ['in/a.in in/notes.md res/a.out res/notes.md2', ['a res/a.out']],
    ['in/testdata.yaml res/testdata.out', ['testdata res/testdata.out']],
    ['data/a.in data/a.txt', ['a data/a.txt']],
    [
      'data/testdata.yaml data/sample/1.in data/sample/1.ans data/sample/2.interaction data/secret/g/test_group.yaml ' +
        'data/secret/g/1.in data/secret/g/1.ans data/secret/g/1.desc data/secret/g/1.hint data/secret/g/1.yaml',
      ['sample/1 data/sample/1.ans', 'secret/g/1 data/secret/g/1.ans'],
    ],
  ])('of %s pairs by default, with no warning', (names, pairs) => {
    expect(pair(names)).toMatchObject({ pairs, warnings: [] });
  });

  it('prefers .out to .ans and to the same name', () => {
    expect(pair('in/a.in res/a.in res/a.ans res/a.out').pairs).toEqual(['a res/a.out']);
  });

  it('takes no input from a folder of expected files among the inputs', () => {
    expect(pair('in/a.json in/ref/a.json', {}, 'in/ref').pairs).toEqual(['a in/ref/a.json']);
  });

  it.each([
    ['in/g/input_1 in/notes.txt res/g/ref_1', naming('input_*', 'ref_*'), 'g/input_1 res/g/ref_1'],
    ['in/a.json res/ref_a.json', naming(undefined, 'ref_*'), 'a res/ref_a.json'],
    ['in/a.in res/a.out res/a.ast', naming(undefined, '*.ast'), 'a res/a.ast'],
    ['in/a.dat in/b.txt res/a.out', naming('*.dat'), 'a res/a.out'],
    ['data/1/input.txt data/1/output.txt', naming('input.txt', 'output.txt'), '1/input data/1/output.txt'],
    ['data/a data/a.want', naming('*', '*.want'), 'a data/a.want'],
    ['in/t1', { ...naming('t*', 'r*'), mayBeMissing: true }, 't1 res/r1'],
  ])('of %s pairs under %j', (names, request, only) => {
    expect(pair(names, request)).toMatchObject({ pairs: [only], warnings: [] });
  });

  it.each([
    ['in/a.in res/a.out res/b.out res/README.txt', {}, 'res/b.out, so it is'],
    ['in/a.json res/a.json res/b.json res/g/c.ans', {}, 'res/b.json or res/g/c.ans, so they are'],
    ['in/a.txt in/b.dat res/a.txt res/b.dat', {}, 'res/b.dat, so it is'],
    ['data/a.in data/a.ans data/b.ans', {}, 'data/b.ans, so it is'],
    ['in/t1 res/r1 res/r2 res/x.out', naming('t*', 'r*'), 'res/r2, so it is'],
  ])('of %s warns of the expected files that have no input', (names, request, files) => {
    expect(pair(names, request).warnings).toEqual([`no input pairs with ${files} left out`]);
  });

  it.each([
    ['in/input_0 in/input_1 res/ref_0 res/ref_1', 'input_*', 'ref_*'],
    ['in/test1.in in/test10.in in/test2.in res/ref1.out res/ref10.out res/ref2.out', 'test*.in', 'ref*.out'],
    ['in/add.json in/sub.json res/ref_add.json res/ref_sub.json', '*.json', 'ref_*.json'],
    ['data/1/in1 data/1/out1 data/1/ref1 data/2/in2 data/2/out2 data/2/ref2', 'in*', 'ref*'],
    ['data/problem.yaml data/x/a.in data/x/a.ans data/x/b.in data/x/b.ans', '*.in', '*.ans'],
  ])('of %s is refused with the flags that pair it', (names, inputs, expected) => {
    expect(() => pair(names)).toThrow(`pass --input-names '${inputs}' --expected-names '${expected}'`);
    expect(pair(names, naming(inputs, expected)).warnings).toEqual([]);
  });

  it.each([
    ['in/t1.in in/t2.in in/t3.in res/t1.ref res/t2.ref', {}, 't3.in: has no expected file; looked for'],
    ['in/1 in/2 res/1', {}, '2: has no expected file'],
    ['data/a.json', {}, 'a.json: has no expected file'],
    ['in/a.in res/a.ans res/a.ok', {}, 'pairs with both'],
    ['in/a.in res/a.out', naming('t*'), 'holds no inputs named "t*"'],
    ['in/a.in', naming('*/*.in'), '--input-names must be a file'],
    ['in/a.in', naming('*.in', 'out'), 'must both hold a *'],
  ])('of %s is refused under %j', (names, request, message) => {
    expect(() => pair(names, request)).toThrow(message);
  });
});

it.each([
  ['in/a.json res/a.json out/a.json', {}, 'out/a.json'],
  ['in/a.in res/a.in out/a.in', {}, 'out/a.in'],
  ['in/a.in res/a.out out/a.ans', {}, 'out/a.ans'],
  ['in/a.in res/a.out out/a.in', {}, undefined],
  ['in/t1 res/r1 out/r1 out/t1', naming('t*', 'r*'), 'out/r1'],
  ['in/t1 res/r1 out/t1.out', naming('t*', 'r*'), 'out/t1.out'],
])('finds the recorded output among %s', (names, request, output) => {
  expect(pair(names, request).output).toBe(output);
});
