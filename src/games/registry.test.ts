import { expect, it } from 'vitest';
import { memoryHost } from '../testing/host.ts';
import { detectGame, runInput } from './registry.ts';

it("tells a game by a scenario's field, and takes any other file for League", () => {
  expect(detectGame({ name: 'a.YML', text: 'game: Quest' }).name).toBe('quest');
  expect(detectGame({ name: 'a.txt', text: 'game: quest' }).name).toBe('league');
});

it.each([
  ['game: chess', 'a.yaml:1:7: unknown game "chess"; expected koltsina, rings, quest or duel'],
  ['seats: []', /^a\.yaml:1:1: game is missing; expected koltsina.* --game /],
  ['game: league', 'a.yaml:1:7: League of OOP is played from a text input'],
  ['game: quest\ngames: 100', 'a.yaml:2:1: this is an experiment, not a scenario; pass it to "sim balance"'],
])('refuses the scenario %j', (text, message) => {
  expect(() => detectGame({ name: 'a.yaml', text })).toThrow(message);
});

it.each([
  ['a.yaml', { stage: 1 }, 'Koltsina takes no --stage'],
  ['a.yaml', { explain: true }, 'Koltsina takes no --explain'],
  ['a.in', { seed: 0 }, 'League of OOP takes no --seed'],
])('refuses for %s an option that its game does not declare: %j', (name, options, message) => {
  const request = { format: 'text', settings: [], options } as const;
  expect(() => runInput({ name, text: 'game: koltsina' }, request, memoryHost())).toThrow(message);
});
