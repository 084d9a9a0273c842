import { relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { workspace } from '../../testing/command.ts';
import { pairedFile } from './inputs.ts';
import { pairSuite, type PairRequest } from './pairs.ts';

/** Pairs `in` with `res`, or else `data` or a folder in it with itself. */
function pair(names: string, request: Partial<PairRequest> = {}, expected = 'res', shared = 'data') {
  const place = workspace(Object.fromEntries(names.split(' ').map((name) => [name, ''])));
  const folders = names.startsWith('data/') ? [shared, shared] : ['in', expected];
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

describe('names in capitals', () => {
  it.each([
    ['in/T1.IN in/t2.in res/T1.out res/t2.OUT', {}, ['T1 res/T1.out', 't2 res/t2.OUT']],
    ['in/T1.IN res/t1.OUT', {}, ['T1 res/t1.OUT']],
    ['in/a.in res/a.IN.RES', {}, ['a res/a.IN.RES']],
    ['data/a.IN data/a.ANS data/a.YAML', {}, ['a data/a.ANS']],
    ['data/a.in data/a.TXT', {}, ['a data/a.TXT']],
    ['in/A.in in/a.in res/A.OUT res/a.OUT', {}, ['A res/A.OUT', 'a res/a.OUT']],
    ['in/a.dat in/b.DAT res/a.WANT res/b.want', naming('*.dat', '*.want'), ['a res/a.WANT', 'b res/b.want']],
    ['data/1/in.TXT data/1/out.TXT', naming('in.txt', 'out.txt'), ['1/in data/1/out.TXT']],
    ['in/a.in res/a.OUT', { mayBeMissing: true }, ['a res/a.OUT']],
  ])('pair in %s under %j', (names, request, pairs) => {
    expect(pair(names, request)).toMatchObject({ pairs, warnings: [] });
  });

  it('never give two cases one expected file, nor hide a file that is left out', () => {
    expect(() => pair('in/A.in in/a.in res/a.out')).toThrow('A.in: has no expected file');
    expect(() => pair('in/a.in res/a.OUT res/a.Out')).toThrow('pairs with both');
    expect(() => pair('in/a.spl in/b.SPL res/a.out')).toThrow('b.SPL: has no expected file');
    expect(pair('in/a.in res/a.out res/b.ANS').warnings).toEqual([
      'no input pairs with res/b.ANS, so it is left out',
    ]);
  });
});

describe('a Kattis package', () => {
  const inFolder = (folder: string, names: string) => names.replace(/\S+/g, (name) => `${folder}/${name}`);
  const DATA =
    'secret/g/1.in secret/g/1.ans secret/g/1.files/words.txt secret/g/1.files/more/2.in invalid_input/x.in ' +
    'invalid_input/x.yaml invalid_output/w.in invalid_output/w.ans invalid_output/w.out valid_output/v.in ' +
    'valid_output/v.ans valid_output/v.out';
  const PACKAGE = inFolder(
    'data/p',
    `problem.yaml generators/README.txt attachments/a.in submissions/submissions.yaml ${inFolder('data', `${DATA} secret/g/1.out secret/g/notes.txt`)}`,
  );

  it.each([
    ['data', 'p/data/secret/g/1'],
    ['data/p', 'data/secret/g/1'],
    ['data/p/data', 'secret/g/1'],
    ['data/p/data/secret', 'g/1'],
  ])('has only its own cases and answers when %s is named', (folder, name) => {
    const pairs = [`${name} data/p/data/secret/g/1.ans`];
    expect(pair(PACKAGE, {}, 'res', folder)).toMatchObject({ pairs, warnings: [] });
  });

  it('names a folder that its format does not know', () => {
    expect(pair(`${PACKAGE} data/p/data/extra/1.in`).warnings).toEqual([
      'data/p/data/extra is left out: a Kattis package has cases only in sample and secret',
    ]);
  });

  it('is known by its data alone, and then names what is left out', () => {
    const { pairs, warnings } = pair(inFolder('data', DATA));
    expect(pairs).toEqual(['secret/g/1 data/secret/g/1.ans']);
    expect(warnings.map((warning) => warning.split(' is left out')[0])).toEqual(
      ['invalid_input', 'invalid_output', 'valid_output'].map((name) => `data/${name}`),
    );
  });

  it.each([
    [
      'data/secret/1.in data/secret/1.ans data/invalid_input/x.in data/invalid_input/x.ans',
      'invalid_input/x',
    ],
    ['data/secret/1.in data/secret/1.ans data/valid_output/x.in data/valid_output/x.out', 'valid_output/x'],
    ['data/secret/1.in data/secret/1.ans data/public/x.in data/public/x.ans', 'public/x'],
    ['in/secret/1.in res/secret/1.ans in/invalid_input/x.in res/invalid_input/x.ans', 'invalid_input/x'],
    ['data/secret/1.in data/secret/1.ans data/big.files/x.in data/big.files/x.ans', 'big.files/x'],
  ])('is not seen in the ordinary suite %s', (names, name) => {
    const { pairs, warnings } = pair(names);
    expect([pairs.map((one) => one.split(' ')[0]).sort(), warnings]).toEqual([[name, 'secret/1'].sort(), []]);
  });
});

it.each([
  ['in/a.in res/a.out out/a.OUT', {}, 'out/a.OUT'],
  ['in/a.in res/a.out out/A.OUT', {}, 'out/A.OUT'],
  ['in/a.IN res/a.out out/a.IN', {}, undefined],
  ['in/a.json res/a.json out/a.json', {}, 'out/a.json'],
  ['in/a.in res/a.in out/a.in', {}, 'out/a.in'],
  ['in/a.in res/a.out out/a.ans', {}, 'out/a.ans'],
  ['in/a.in res/a.out out/a.in', {}, undefined],
  ['in/t1 res/r1 out/r1 out/t1', naming('t*', 'r*'), 'out/r1'],
  ['in/t1 res/r1 out/t1.out', naming('t*', 'r*'), 'out/t1.out'],
])('finds the recorded output among %s', (names, request, output) => {
  expect(pair(names, request).output).toBe(output);
});
