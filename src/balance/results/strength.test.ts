import { expect, it } from 'vitest';
import type { Count, Sampler } from '../../core/sampler.ts';
import { measure } from './results.ts';
import { estimate, experimentOf, toy } from '../testing.ts';
import { findingOf } from './finding.ts';

/** Cards whose edges are 1 above and 1 below these in turn. */
function deck(edges: Record<string, number>): Sampler {
  const game = toy(['a'], (_, number) => [
    [1, 1],
    ...Object.values(edges).map((edge): Count => [edge + (number % 2 ? 1 : -1), 1]),
  ]);
  const cards = Object.keys(edges).map(
    (row, at) =>
      ({
        table: 'magic_cards',
        row,
        column: 'edge',
        unit: 'mean',
        strength: true,
        count: (counts: Count[]) => counts[at + 1]!,
      }) as const,
  );
  return { ...game, measures: [...game.measures, ...cards] };
}

function findingFor(games: number, ...samplers: Sampler[]) {
  const variants = Object.fromEntries(samplers.slice(1).map((_, at) => [`v${at + 1}`, {}]));
  return findingOf(measure(experimentOf({ games, variants }), estimate(samplers, games)));
}

it('opens the finding with a row that is clearly the strongest', () => {
  expect(findingFor(100, deck({ Dew: -3, Axe: 5, Bell: 4 }))).toMatch(
    /^Axe is clearly the strongest of the magic cards: its edge is 5.00 ±0.20, against 4.00 ±0.20 for the next, Bell. The share/,
  );
});

it('does not take the same lead in few games for one', () => {
  expect(findingFor(4, deck({ Axe: 5, Bell: 4 }))).toMatch(
    /^The share .* None of the magic cards is clearly the strongest after 4 games: the edge is 5.00 .* for Bell.$/,
  );
});

it('finds a card that only a variant has', () => {
  expect(findingFor(100, deck({ Dew: 4, Bell: 4 }), deck({ Dew: 4, Bell: 4, Axe: 9 }))).toMatch(
    /^Axe is clearly the strongest of the magic cards \(v1\)/,
  );
});
