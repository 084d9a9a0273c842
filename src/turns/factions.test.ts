import { describe, expect, it } from 'vitest';
import { groupBy } from '../core/lists.ts';
import { FactionDealer } from './factions.ts';

const deal = (dealer: FactionDealer, games: number) =>
  Array.from({ length: games }, (_, at) => dealer.deal(7, at + 1));
const tally = (items: readonly string[]) =>
  [...groupBy(items, (item) => item).values()].map(({ length }) => length);

describe('dealing factions', () => {
  it('gives each pair each seating once a cycle, and no faction itself', () => {
    const lineUps = deal(new FactionDealer(['a', 'b', 'c'], 2), 12).map((names) => names.join(''));
    for (const cycle of [lineUps.slice(0, 6), lineUps.slice(6)])
      expect(cycle.sort()).toEqual(['ab', 'ac', 'ba', 'bc', 'ca', 'cb']);
  });

  it('shares the seats evenly among too few factions', () => {
    const dealer = new FactionDealer(['a', 'b'], 4);
    const lineUps = deal(dealer, dealer.cycleLength).map((names) => names.join(''));
    expect(lineUps.sort()).toEqual(['aabb', 'abab', 'abba', 'baab', 'baba', 'bbaa']);
    // There are 70 ways to choose four seats of eight.
    expect(new FactionDealer(['a', 'b'], 8).cycleLength).toBe(70);
  });

  it('gives a game the same factions, whichever games were dealt before it', () => {
    const create = () => new FactionDealer(['a', 'b', 'c', 'd'], 3);
    expect(deal(create(), 60)).toEqual(Array.from({ length: 60 }, (_, at) => create().deal(7, at + 1)));
  });

  it.each([
    ['in an unfinished cycle', 4],
    ['where the line-ups are too many to list', 8],
  ])('favours no faction for the last seat %s', (_, seats) => {
    const last = deal(new FactionDealer(Array.from('abcdefghij'), seats), 2000).map((names) => names.at(-1)!);
    // Each of ten expects 200, with a standard deviation of about 13.
    expect(tally(last).filter((count) => Math.abs(count - 200) < 50)).toHaveLength(10);
  });
});
