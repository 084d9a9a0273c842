import { describe, expect, it } from 'vitest';
import { duel } from '../games/duel/game.ts';
import { koltsina } from '../games/koltsina/game.ts';
import { samplerOf } from '../testing/sampling.ts';
import { playJson } from './testing.ts';

describe("a turn game's experiment", () => {
  it('reports rates by seat, the length, the end reason and the figures of the game', () => {
    const { sampler, means } = samplerOf(koltsina, { bots: ['first'] }, { shuffle: 0 });
    expect(sampler.rivals).toEqual(['seat1', 'seat2']);
    expect(means(1, 3)).toMatchObject({
      'rates/seat1/rate': 0,
      'rates/seat2/rate': 1,
      'rates/draw/rate': 0,
      'game_length/moves/mean': 48,
      'end_reasons/rounds/share': 1,
      'end_reasons/round_cap/share': 0,
      'points/seat1/10D': 1,
      'points/seat2/total': 2,
    });
    expect(means(1)).not.toHaveProperty(['rates/first/rate']);
  });

  it('moves every bot one seat on with each game', () => {
    const { sampler } = samplerOf(koltsina, { bots: ['first', 'random', 'Search: 2'] });
    const lineUp = (number: number) =>
      playJson(koltsina, sampler.export(1, number).text).seats.map(({ bot }) => bot);
    expect([1, 2, 3, 4].map(lineUp)).toEqual([
      ['first', 'random', 'search:2'],
      ['search:2', 'first', 'random'],
      ['random', 'search:2', 'first'],
      ['first', 'random', 'search:2'],
    ]);
  });

  it('exports each game as a scenario that ends the same way, and credits bots wherever they sit', () => {
    const { sampler, means } = samplerOf(koltsina, { bots: ['greedy', 'random', 'random'] }, { rounds: 2 });
    for (let number = 1; number <= 12; number++) {
      const { seats, scores } = playJson(koltsina, sampler.export(1, number).text);
      const wins = (name: string) =>
        seats.filter(({ bot, result }) => bot === name && result === 'win').length;
      expect(means(number)).toMatchObject({
        'rates/greedy/rate': wins('greedy'),
        'rates/random/rate': wins('random') / 2,
        'points/seat1/total': scores![0],
        'points/seat3/total': scores![2],
      });
    }
  });

  it('compares the bots where they differ, and plays fewer games if one searches', () => {
    const { sampler } = samplerOf(koltsina, { bots: ['search', 'first', 'first'] });
    expect(sampler.rivals).toEqual(['search', 'first']);
    expect(sampler.usualGames).toBeLessThan(samplerOf(koltsina).sampler.usualGames!);
  });

  it('deals other games for another seed or number', () => {
    const { sampler } = samplerOf(koltsina);
    const texts = [1, 2, 3].flatMap((seed) => [1, 2, 3].map((number) => sampler.export(seed, number).text));
    expect(new Set(texts).size).toBe(9);
  });

  it('seats a lone bot in as few seats as the rules allow', () => {
    const { sampler } = samplerOf(koltsina, { bots: ['random'] }, { teams: 1 });
    expect(playJson(koltsina, sampler.export(1, 1).text).seats).toHaveLength(4);
  });

  it('does not set partners against each other', () => {
    expect(samplerOf(koltsina, {}, { teams: 1 }).sampler.rivals).toEqual(['seat1', 'seat2']);
  });

  it('lists naive among the bots only of a game that has one', () => {
    expect(() => samplerOf(duel, { bots: ['zzz'] })).toThrow('first, random, naive, greedy or search');
    expect(() => samplerOf(koltsina, { bots: ['zzz'] })).toThrow('first, random, greedy or search');
  });

  it('refuses bots that are unknown or too many, at the option', () => {
    expect(() => samplerOf(koltsina, { bots: ['serch'] })).toThrow('bots: unknown bot "serch"');
    expect(() => samplerOf(koltsina, { bots: Array<string>(5).fill('first') })).toThrow(
      'bots: Koltsina takes 2 to 4',
    );
  });
});
