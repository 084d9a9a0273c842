import { describe, expect, it } from 'vitest';
import { Shrinker } from '../../core/shrinker.ts';
import { Cutter } from './cutter.ts';

/** Cuts a text down while a test holds. */
function cutText(text: string, cutter: Cutter, holds: (text: string) => boolean): string {
  const cuttable = cutter.open(text)!;
  const shrinker = new Shrinker(cuttable.script, cuttable.cuts);
  for (const cut of shrinker.offers()) {
    const kept = cuttable.repair(cut).find((script) => holds(cuttable.print(script)));
    if (kept) shrinker.keep(kept);
  }
  return cuttable.print(shrinker.smallest);
}

/** Cuts the first input of a suite down while it holds the word `bug`. */
function cut(...suite: unknown[]): unknown {
  const texts = suite.map((data) => JSON.stringify(data));
  return JSON.parse(cutText(texts[0]!, new Cutter(texts, false), (text) => text.includes('bug')));
}

describe('a cut of a JSON input', () => {
  it('empties only the arrays that some input leaves empty', () => {
    expect(cut({ a: ['x', 'bug'], b: [7, 8], c: [7, 8, 9] }, { a: ['y'], b: [], c: [9] })).toEqual({
      a: ['bug'],
      b: [],
      c: [7],
    });
  });

  it('leaves any array but the main one as long as it is in some input', () => {
    const game = (cards: number, ...moves: string[]) => ({ deck: Array<string>(cards).fill('ace'), moves });
    expect(cut(game(4, 'a', 'b', 'bug', 'c', 'd'), game(3, 'e', 'f', 'g'))).toEqual(game(3, 'bug'));
  });

  it('keeps a short array whose length never changes', () => {
    const stop = (name: string, x: number) => ({ name, at: [x, 50] });
    expect(cut([stop('a', 10), stop('bug', 20)], [stop('c', 30)])).toEqual([stop('bug', 20)]);
  });

  it('sets each count to the length of its own array', () => {
    const game = (...moves: string[]) => ({ count: moves.length, moves });
    expect(cut([game('a', 'b'), game('c', 'bug', 'd')], [game('e')])).toEqual([game('bug')]);
  });

  it('cuts arrays that are always as long as each other at the same indexes', () => {
    expect(cut({ names: ['a', 'bug', 'c'], ages: [21, 32, 43] }, { names: ['d'], ages: [34] })).toEqual({
      names: ['bug'],
      ages: [32],
    });
    expect(
      cut(
        [
          ['a', 'b', 'c'],
          ['d', 'bug', 'f'],
        ],
        [['g', 'h']],
      ),
    ).toEqual([['bug']]);
  });

  it('keeps what a name refers to', () => {
    const bank = (users: string[], payers: string[]) => ({
      users: users.map((email) => ({ email })),
      commands: payers.map((payer) => ({ payer, note: payer === 'c' ? 'bug' : '' })),
    });
    expect(cut(bank(['a', 'b', 'c'], ['a', 'a', 'c', 'b']), bank(['d'], ['d']))).toEqual(bank(['c'], ['c']));
  });

  it('keeps the command that makes a name before one that uses it', () => {
    const make = (name: string) => ({ op: 'make', name, size: 50 });
    const use = (name: string, note = '') => ({ op: 'use', name, note });
    const suite = [
      [make('a'), make('b'), use('a'), use('b', 'bug'), use('a')],
      [make('c'), use('c'), use('c')],
    ];
    expect(cut(...suite)).toEqual([make('b'), use('b', 'bug')]);
  });

  it.each([
    ['numbers', (id: number): unknown => id],
    ['strings', (id: number): unknown => `RO${(id * 37) % 11}`],
  ])('keeps the commands that generate an id in use, of %s', (_, name) => {
    const open = (owner: string) => ({ op: 'open', owner });
    const pay = (id: number, note = '') => ({ op: 'pay', account: name(id), note });
    const close = (id: number) => ({ op: 'close', target: name(id), note: 'bug' });
    const [a, b, c, d] = ['a', 'b', 'c', 'd'].map(open);
    const other = [a, pay(1), a, pay(2), b, pay(3), pay(1), b];
    expect(cut([a, b, pay(1), c, d, pay(4), pay(2, 'bug'), pay(3)], other)).toEqual([a, b, pay(2, 'bug')]);
    expect(cut([a, b, pay(1), pay(2), c, close(3), d], other)).toEqual([a, b, c, close(3)]);
  });

  it('takes no field with a few fixed values for an id', () => {
    const wait = { op: 'wait' };
    const look = (row: number, note = '') => ({ op: 'look', row, note });
    const waits = Array<unknown>(4).fill(wait);
    const suite = [
      [...waits, look(0), ...waits, look(1), look(5, 'bug')],
      [...waits, look(1), ...waits],
    ];
    expect(cut(...suite)).toEqual([look(5, 'bug')]);
  });

  it('lets a name refer to nothing if some input does', () => {
    const suite = [
      { users: ['a', 'bob'], visits: ['a', 'a', 'bob bug'] },
      { users: ['c'], visits: ['c', 'c'] },
    ];
    expect(cut(...suite)).toEqual({ users: ['a'], visits: ['bob bug'] });
  });

  it('closes the gaps in ids that count up, wherever they are used', () => {
    const shop = (titles: string[], orders: [number, string][]) => ({
      items: titles.map((title, at) => ({ id: at + 1, title })),
      orders: orders.map(([item, note], at) => ({ timestamp: at + 100, item, note })),
    });
    const suite = [
      shop(
        ['a', 'b', 'c', 'd'],
        [
          [1, ''],
          [1, ''],
          [3, 'bug'],
        ],
      ),
      shop(['e', 'f', 'g'], [[1, '']]),
    ];
    expect(cut(...suite)).toEqual(shop(['c'], [[1, 'bug']]));
  });

  it('keeps an index within its array', () => {
    const suite = [
      { decks: ['a', 'b', 'c', 'd'], game: { deck: 2, note: 'bug' } },
      { decks: ['e'], game: { deck: 0, note: '' } },
    ];
    expect(cut(...suite)).toMatchObject({ decks: ['a', 'b', 'c'] });
  });

  it('keeps the rows that join all names of a table', () => {
    const rates = (...names: string[]) => names.slice(1).map((to, at) => ({ from: names[at]!, to }));
    const suite = [
      { rates: rates('a', 'b', 'c', 'd', 'e'), commands: [{ swap: ['a', 'd'], note: 'bug' }] },
      { rates: rates('b', 'a'), commands: [{ swap: ['a', 'b'] }, { swap: ['b', 'a'] }] },
    ];
    expect(cut(...suite)).toMatchObject({ rates: rates('a', 'b', 'c', 'd') });
  });

  it('keeps the kind of command that every input ends with', () => {
    const script = (...notes: string[]) => [...notes.map((note) => ({ op: 'say', note })), { op: 'end' }];
    expect(cut(script('a', 'bug', 'a'), script('a'), script('b', 'b'))).toEqual(script('bug'));
  });

  it('takes out neighbours that can only go together, at any offset', () => {
    const text = JSON.stringify(['a', 'b', 'c', 'd', 'on', 'off', 'e']);
    const holds = (cut: string) => /a.*b.*c.*d.*e/.test(cut) && cut.includes('on') === cut.includes('off');
    expect(cutText(text, new Cutter([text], false), holds)).toBe('["a","b","c","d","e"]\n');
  });

  it('keeps every digit of a number, and an input on one line or on many', () => {
    const shrink = (text: string) => cutText(text, new Cutter([text], false), (cut) => cut.includes('9007'));
    expect(shrink('[1.50, 9007199254740993.0, 3]')).toBe('[9007199254740993.0]\n');
    const long = `"${'9007'.repeat(30)}"`;
    expect(shrink(`{"a": [1,\n${long}]}`)).toBe(`{\n  "a": [\n    ${long}\n  ]\n}\n`);
  });
});

describe('other text', () => {
  it('is not cut without a validator', () => {
    expect(new Cutter(['a\nb\n'], false).open('a\nb\n')).toBeUndefined();
  });

  it.each([
    ['n', '3\n2\na\nb\n3\nc\nbug\nd\n1\ne\n', '1\n1\nbug\n', ([n]: number[]) => n],
    ['n m', '3\n9 1\n1 2\n8 3\n3 4\n5 bug\n6 7\n7 1\n1 1\n', '1\n8 1\n5 bug\n', ([, m]: number[]) => m],
    ['n, above one row', '3\n2\na b\n3\nc bug d\n1\ne\n', '1\n3\nc bug d\n', () => 1],
  ])('loses counted blocks and their rows, where a header is %s', (_, text, smallest, countRows) => {
    const isValid = (cut: string) => {
      const [first, ...lines] = cut.trimEnd().split('\n');
      for (let left = Number(first); left > 0; left--) {
        const rows = countRows(lines.shift()?.split(' ').map(Number) ?? []);
        if (lines.splice(0, rows).length !== rows) return false;
      }
      return lines.length === 0;
    };
    expect(cutText(text, new Cutter([text], true), (cut) => isValid(cut) && cut.includes('bug'))).toBe(
      smallest,
    );
  });

  it('is cut by lines, with the counts above them lowered', () => {
    const text = '3 2\nann\nbob\ncy\nask 1\nask bug\n2\nx y z\nx y z\n';
    const isValid = (cut: string) => {
      const [, names, asks, ...parts] =
        /^(\d+) (\d+)\n((?:[a-z]+\n)*)((?:ask .*\n)*)(\d+)\n((?:x .*\n)*)$/.exec(cut) ?? [];
      const count = (lines = '') => String(lines.split('\n').length - 1);
      return names === count(parts[0]) && asks === count(parts[1]) && parts[2] === count(parts[3]);
    };
    expect(cutText(text, new Cutter([text], true), (cut) => isValid(cut) && cut.includes('bug'))).toBe(
      '0 1\nask bug\n0\n',
    );
  });
});
