import { expect, it } from 'vitest';
import { gameOf } from './registry.ts';

it("tells a game by a scenario's field, and takes any other file for League", () => {
  expect(gameOf({ name: 'a.YML', text: 'game: Quest' }).name).toBe('quest');
  expect(gameOf({ name: 'a.txt', text: 'game: quest' }).name).toBe('league');
});

it.each([
  ['game: chess', 'a.yaml:1:7: unknown game "chess"; expected koltsina, rings, quest or duel'],
  ['game: league', 'a.yaml:1:7: League of OOP is played from a text input'],
  ['game: quest\ngames: 100', 'a.yaml:2:1: this is an experiment, not a scenario; pass it to "sim balance"'],
])('refuses the scenario %j', (text, message) => {
  expect(() => gameOf({ name: 'a.yaml', text })).toThrow(message);
});
