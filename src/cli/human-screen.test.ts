import { expect, it } from 'vitest';
import { formatMoves, formatView } from './human-screen.ts';

it('puts short fields on one line, and each record of a long list on its own', () => {
  const monster = { name: 'A monster with a long name', hp: 30 };
  expect(
    formatView({ round: 2, hand: new Set(['7C']), monsters: [monster, monster, monster], coins: 0 }),
  ).toBe(
    `round: 2, hand: [7C]\nmonsters:\n${'  - {name: A monster with a long name, hp: 30}\n'.repeat(3)}coins: 0\n`,
  );
});

it('sets many moves in columns', () => {
  const lines = formatMoves(Array<string>(11).fill('a move of 20 letters'), true).split('\n');
  expect(lines.map((line) => line.match(/\d+(?=\.)/g)?.join())).toEqual([
    '1,2,3',
    '4,5,6',
    '7,8,9',
    '10,11',
    undefined,
  ]);
});
