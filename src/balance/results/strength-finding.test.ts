import { expect, it } from 'vitest';
import { strengthFinding } from './strength-finding.ts';

const card = (name: string, points: number, used = 1) => ({
  name,
  used,
  effect: { mean: points / 100, low: (points - 1) / 100, high: (points + 1) / 100 },
});

it('names a best card only if its interval is clear of the next', () => {
  expect(strengthFinding([card('a', 9), card('b', 2), card('c', 1)])).toBe(
    "A side's rate gains most from a: +9.0 ±1.0 points. A side's rate gains least from one of c and b, " +
      'which these games cannot tell apart; c is at +1.0 ±1.0 points.',
  );
});

it('never calls a card the weakest for not being used', () => {
  const finding = strengthFinding([card('a', 9), card('b', 5), card('c', 0, 0)]);
  expect(finding).toMatch(/least from b: .* No game used c, which is no verdict on it\.$/);
});

it('ranks nothing where chance explains every effect', () => {
  expect(strengthFinding([card('a', 0.9), card('b', -0.9)])).toMatch(/^Nothing has a clear effect/);
});
