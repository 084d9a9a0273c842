import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { pigFolder } from '../loader/testing.ts';
import { sim, workspace } from '../testing/command.ts';
import { formatMoves, formatView } from './human.ts';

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

const typed = (cwd: string, input: string, ...args: string[]) =>
  sim([...args, '--game', './pig.mjs'], { cwd, input });

describe('a person at the terminal', () => {
  it('chooses by number or by name, is asked again after a slip, and stops as a script does', () => {
    const place = pigFolder({
      'script.yaml': 'seed: 7\nseats: [{ name: Ana, moves: [hold, hold] }, { bot: greedy }]',
    });
    const { status, stdout, stderr } = typed(place.folder, '3\nhodl\n\n2\r\nhold', 'game.yaml');
    expect([status, stdout]).toEqual([0, place.pig('script.yaml').stdout]);
    expect(stderr).toContain('  1. roll\n  2. hold\n');
    expect(stderr.match(/Ana cannot play/g)).toHaveLength(3);
    expect(existsSync(place.path('game-saved.yaml'))).toBe(false);
  });

  it('leaves a scenario that goes on from there, and replaces no file', () => {
    const place = pigFolder({ 'game-saved.yaml': 'mine' });
    const left = typed(place.folder, 'hold\nhold\nquit\n', 'game.yaml');
    expect([left.stdout, place.read('game-saved.yaml')]).toEqual(['', 'mine']);
    expect(left.stderr).toContain('To go on: sim run game-saved-2.yaml --game ./pig.mjs\n');
    expect(typed(place.folder, 'hold\n', 'game-saved-2.yaml').stdout).toBe(
      typed(place.folder, 'hold\n'.repeat(3), 'game.yaml').stdout,
    );
  });

  it.each(['koltsina', 'rings', 'quest', 'duel'])(
    'plays %s as the bot `first` does by always typing 1',
    (game) => {
      const scenario = (bot: string) =>
        `game: ${game}\nseats: [{ bot: ${bot} }${game === 'quest' ? '' : ', { bot: greedy }'}]`;
      const place = workspace({ 'human.yaml': scenario('human'), 'first.yaml': scenario('first') });
      expect(sim(['human.yaml'], { cwd: place.folder, input: '1\n'.repeat(20_000) }).stdout).toBe(
        place.sim('first.yaml').stdout,
      );
    },
  );
});
