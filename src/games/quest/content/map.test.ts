import { describe, expect, it } from 'vitest';
import { memoryHost } from '../../../testing/host.ts';
import { findMapFile, readMap } from './map.ts';

const read = (text: string, host = memoryHost()) => readMap({ name: 'm.txt', text }, host);

describe('a map', () => {
  it.each([
    ['glen', 5, '(0,1)', 1],
    ['Warren', 6, '(3,3)', 12],
    ['circuit', 9, '(6,8)', 14],
  ])('called %s ships with the game', (name, size, market, moves) => {
    const map = readMap(findMapFile(name, undefined, memoryHost()), memoryHost());
    expect([map.size, map.start, map.label(map.market), map.movesToMarket(0)]).toEqual([
      size,
      0,
      market,
      moves,
    ]);
  });

  it.each([
    ['on one line', 'forêt 3 nnc cmc ccn'],
    ['with CRLF, a byte-order mark and empty lines', '\ufeffforêt\r\n\r\n3\r\nnnc\r\n\r\ncmc\r\nccn\r\n\r\n'],
    ['in capitals', 'forêt 3\nNNC\nCMC\nCCN'],
    ['with spaces or tabs between its letters', 'forêt 3\nn n c \n c\tm\tc\nc c n'],
    ['as lone letters on one line', 'forêt 3 n n c c m c c c n'],
  ])('is read %s', (_, text) => {
    expect(read(text)).toMatchObject({ name: 'forêt', rows: ['nnc', 'cmc', 'ccn'], start: 2, market: 4 });
  });

  it('may start in the Market', () => {
    expect(read('x 2 nm nc')).toMatchObject({ start: 1, market: 1 });
  });

  it('does not wrap around at its edges', () => {
    const map = read('x 2 cc cm');
    expect([map.exits(1), map.exits(2)]).toEqual([
      ['down', 'left'],
      ['up', 'right'],
    ]);
  });

  it.each([
    ['', "1:1: expected the map's name, but the file ends"],
    ['x\n', "1:2: expected the map's size, but the file ends"],
    [
      'dark wood 2',
      '1:6: the size, after a one-word name, must be a whole number from 2 to 1,000, not "wood"',
    ],
    ['x 99999999', '1:3: the size, after a one-word name, must be a whole number from 2 to 1,000'],
    ['\u001b[31m 2 cm cc', '1:1: the name must be up to 40 printable characters'],
    ['x 2\ncm\n', '2:3: expected row 2 of 2, but the file ends'],
    ['x 2\ncm\nccc', '3:1: this row has 3 blocks, but the map is a square of size 2'],
    ['x 3\nc m\nc c c\nc c c', '2:1: this row has 2 blocks, but the map is a square of size 3'],
    ['x 2\ncm\ncc\ncc', '4:1: "cc" follows the last of 2 rows'],
    ['x 2\nc m\nc é', '3:3: unknown block "é"; expected c (Common), m (Market) or n (Nonaccessible)'],
    ['x 2\ncc\ncc', '2:1: the map has no Market (m); it needs exactly one'],
    ['x 2\ncm\ncM', '3:2: a second Market (m); a map has exactly one'],
    ['x 2\nnm\nnn', '2:1: the map has no Common block (c)'],
    ['x 2\nnc\nmn', '2:2: the party starts on (0,1), the first accessible block, and cannot leave it'],
  ])('%j is refused where the fault lies', (text, message) => {
    expect(() => read(text)).toThrow(`m.txt:${message}`);
  });

  it('draws a warning if its Market is out of reach', () => {
    const host = memoryHost();
    read('x 3\nccn\nnnn\nnnm', host);
    expect(host.warnings).toEqual([
      'm.txt:4:3: no path leads from the start to the Market, so the party cannot shop',
    ]);
  });

  it('is a file where its name has a dot or a slash, and else must be a standard one', () => {
    const host = memoryHost({ './glen': 'mine' });
    expect(findMapFile('./glen', undefined, host).text).toBe('mine');
    expect(() => findMapFile('glenn', undefined, host)).toThrow('unknown map "glenn"; did you mean "glen"?');
  });
});
