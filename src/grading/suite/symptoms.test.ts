import { describe, expect, it } from 'vitest';
import type { Comparison } from './compare.ts';
import { compareOutput } from './judge.ts';
import { OutputPatterns, tellCrashSymptom, tellRejectionSymptom } from './symptoms.ts';

const toBytes = (data: unknown) => Buffer.from(typeof data === 'string' ? data : JSON.stringify(data));
const learn = (files: unknown[], isHidden = false) =>
  new OutputPatterns(files.map((file) => ({ expected: toBytes(file), isHidden })));
const judge = (expected: unknown, output: unknown, patterns: OutputPatterns, compare: Comparison = 'json') =>
  compareOutput({ output: toBytes(output), log: '' }, toBytes(expected), { compare, patterns });

describe('a wrong JSON output', () => {
  const size = (value: number, user = 'ana') => ({ user, op: 'size', value });
  const list = (...books: object[]) => ({ user: 'bob', op: 'list', books });
  const refusal = { user: 'ana', op: 'lend', error: 'No such book.' };
  const RIGHT = [size(1), refusal, size(2, 'bob'), list({ title: 'Emma', copies: 2 }), size(3), refusal];
  const patterns = learn([RIGHT, RIGHT]);

  it('tells a missing element as missing, though all that follows is wrong too', () => {
    expect(judge(RIGHT, [size(1), size(3, 'bob'), list(), size(4), refusal], patterns)).toMatchObject({
      reason: 'The first difference is at $[1]: an element with "op": "lend" is missing.',
      symptom: 'An element with "op": "lend" is missing.',
      element: { expected: '{"user": "ana", "op": "lend", "error": "No such book."}', actual: undefined },
    });
  });

  it('tells which of a run of one kind is missing or extra', () => {
    const [long, short] = [
      [size(1), size(2), size(3)],
      [size(2), size(3)],
    ];
    expect(judge(long, short, patterns).reason).toContain('$[0]: an element with "op": "size" is missing');
    expect(judge(short, long, patterns).reason).toContain(
      '$[0]: an element with "op": "size" is not expected',
    );
  });

  it('pairs elements whose values are all off by one', () => {
    const [right, wrong] = [
      [1, 2, 3, 4],
      [2, 3, 4, 5],
    ].map((all) => all.flatMap((value) => [size(value), refusal]));
    expect(judge(right, wrong, patterns).symptom).toBe(
      'In an element with "op": "size", the field value is wrong.',
    );
  });

  it('gives one symptom to a wrong value, wherever and whatever it is', () => {
    const book = (title: string, copies: number) => ({ title, copies });
    const one = judge([list(book('Emma', 2))], [list(book('Emma', 3))], patterns);
    const other = judge(
      [size(1), list(book('Kim', 1), book('Ulysses', 7))],
      [size(1), list(book('Kim', 1), book('Ulysses', 0))],
      patterns,
    );
    expect(other.reason).toBe(
      'The first difference is at $[1].books[1].copies, in the element with "op": "list": expected 7, but found 0.',
    );
    expect(one.symptom).toBe('In an element with "op": "list", the field books[].copies is wrong.');
    expect(other.symptom).toBe(one.symptom);
  });

  it('tells elements that are only out of order', () => {
    expect(judge({ top: [1, 2, 3, 4] }, { top: [2, 3, 4, 1] }, patterns).symptom).toBe(
      'An element of $.top is out of order.',
    );
  });

  it('names elements of one form by a key that repeats, and never by an id', () => {
    const rows = ['add', 'add', 'drop', 'add'].map((op, at) => ({ id: `r${at}`, op, total: at }));
    const wrong = rows.with(2, { ...rows[2]!, total: 9 });
    expect(judge(rows, wrong, learn([rows, rows])).symptom).toContain('with "op": "drop"');
  });

  it('leaves out of a symptom the keys that are data', () => {
    const files = Array.from({ length: 20 }, (_, at) => ({ plays: { [`artist ${at}`]: 1 } }));
    expect(judge(files[3], { plays: { 'artist 3': 2 } }, learn(files)).symptom).toBe(
      'The field $.plays.* is wrong.',
    );
  });

  it('learns nothing from hidden cases', () => {
    const wrong = RIGHT.with(0, size(9));
    expect(judge(RIGHT, wrong, learn([RIGHT, RIGHT], true))).toEqual(judge(RIGHT, wrong, learn([])));
  });

  it('shows the difference of a huge element in a few lines', () => {
    const books = Array.from({ length: 20_000 }, (_, at) => ({ title: `Book ${at}`, copies: 1 }));
    const wrong = books.with(7000, { title: 'Book 7000', copies: 5 });
    expect(judge([{ op: 'list', books }], [{ op: 'list', books: wrong }], patterns).element!.actual).toBe(
      [
        '{',
        '  "op": "list",',
        '  "books": [',
        '    ... 6999 more,',
        '    {"title": "Book 6999", "copies": 1},',
        '    {"title": "Book 7000", "copies": 5},',
        '    {"title": "Book 7001", "copies": 1},',
        '    ... 12998 more',
        '  ]',
        '}',
      ].join('\n'),
    );
  });

  it('finds a missing element in a long array, and survives a deep output', () => {
    const numbers = Array.from({ length: 1000 }, (_, at) => at);
    expect(judge(numbers, numbers.toSpliced(500, 1), patterns).reason).toContain(
      '$[500]: an element, 500, is missing',
    );
    expect(
      judge([1], `[1,${'['.repeat(1500)}${']'.repeat(1500)}]`, patterns).element!.actual!.length,
    ).toBeLessThan(3000);
  });
});

describe('a wrong text', () => {
  const RIGHT = 'Ana has 3 points\nBob has 4 points\nround over\nCleo has 5 points\n1 2 3\n';
  const patterns = learn([RIGHT]);

  it.each([
    ['3 points', '30 points', 'A line like "* has # points" has a wrong number.'],
    ['5 points', '-1.5 points', 'A line like "* has # points" has a wrong number.'],
    ['Bob has', 'Bob had', 'A line like "* has # points" is wrong.'],
    ['round over\n', '', 'A line like "round over" is missing.'],
    ['round over\n', 'debug 17\nround over\n', 'A line like "debug #" is not expected.'],
    ['1 2 3', '1 2', 'A line of numbers is wrong.'],
    ['1 2 3\n', '', 'A line of numbers is missing.'],
    ['round over', 'roundover', 'A line has the wrong spaces or line end.'],
  ])('with %j as %j has the symptom: %s', (from, to, symptom) => {
    expect(judge(RIGHT, RIGHT.replace(from, to), patterns, 'tokens').symptom).toBe(symptom);
  });
});

it.each([
  [
    'Exception in thread "main" java.lang.NullPointerException\n\tat Main.main(Main.java:3)',
    'NullPointerException',
  ],
  [
    'Exception in thread "main" java.lang.RuntimeException: x\nCaused by: java.io.IOException: y',
    'IOException',
  ],
  ['Traceback (most recent call last):\n  File "a.py", line 1\nKeyError: 7\n', 'KeyError'],
  ['throw new RangeError("x");\n^\n\nTypeError [ERR_X]: no\n    at a.js:1\n\nNode.js v20', 'TypeError'],
])('names a crash by what was thrown (%#)', (log, thrown) => {
  expect(tellCrashSymptom('The program ended with status 1.', log)).toBe(
    `The program crashed with ${thrown}.`,
  );
});

it("leaves the numbers and quotations out of a checker's message", () => {
  expect(tellRejectionSymptom("Line 12: the path doesn't reach 'Cluj'\nmore")).toBe(
    "The checker says: Line #: the path doesn't reach '*'",
  );
});
