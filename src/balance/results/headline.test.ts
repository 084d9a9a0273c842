import { expect, it } from 'vitest';
import { balance } from '../../commands/balance.ts';
import type { Sampler } from '../../core/sampler.ts';
import { checkFlags, estimate, toy } from '../testing.ts';
import { describeStrengths, writeHeadline } from './headline.ts';
import { measure } from './measure.ts';

/** Sides that win these many games in every ten. */
const sides = (...tenths: number[]) =>
  toy(['a', 'b', 'c'].slice(0, tenths.length), (_, number) =>
    tenths.map((wins, at) => [Number((number + 5 * at) % 10 < wins), 1]),
  );

function writeToyHeadline(games: number, ...samplers: Sampler[]) {
  const variants = Object.fromEntries(samplers.slice(1).map((_, at) => [`v${at + 1}`, {}]));
  return writeHeadline(measure(checkFlags({ games, variants }), estimate(samplers, games)));
}

it('names the strongest side when its lead is clear', () => {
  expect(writeToyHeadline(1000, sides(4, 6))).toMatch(
    /^The strongest is b, with 60.0% ±3.1 of toys: 20.0 ±\S+ points ahead of a.$/,
  );
});

it('does not take the same lead in few games for a clear one', () => {
  expect(writeToyHeadline(10, sides(4, 6))).toMatch(/^No side is clearly ahead after 10 games/);
});

it('names no strongest side when two share the top', () => {
  expect(writeToyHeadline(1000, sides(6, 6, 2))).toMatch(
    /^No one side is clearly the strongest.* ahead of c.$/,
  );
});

it('tells the rate of a game without rivals', () => {
  expect(writeToyHeadline(1000, sides(3))).toBe('The share of toys is 30.0% ±2.9 for a.');
});

it('names the most even of several variants, the effect of a single one, or the lack of any', () => {
  expect(writeToyHeadline(1000, sides(2, 8), sides(3, 8), sides(5, 6))).toMatch(
    /^The most even variant is v2/,
  );
  expect(writeToyHeadline(1000, sides(2, 8), sides(3, 6))).toMatch(
    /^The largest change comes from v1, which lowers b by 20.0/,
  );
  expect(writeToyHeadline(1000, sides(2, 8), sides(2, 8))).toMatch(/^No variant clearly moves any rate/);
});

function writeTunedHeadline(...samplers: Sampler[]) {
  const rules = [{ key: 'hp', from: 1, to: 2, low: 0, high: 9 }];
  const tuning = { searchGames: 1000, aims: {}, conflict: [], rules };
  const experiment = checkFlags({ games: 1000, variants: { tuned: {} } });
  const measured = measure(experiment, estimate(samplers, 1000));
  const variants = measured.variants.with(1, { ...measured.variants[1]!, kind: 'tuned' });
  return writeHeadline({ ...measured, variants, tuning });
}

it('tells what a tuning did to the spread', () => {
  expect(writeTunedHeadline(sides(2, 8), sides(5, 5))).toMatch(
    /^With hp=2, the spread goes from 60.0 .* never saw.$/,
  );
});

it('crowns no most even variant when the baseline may be even already', () => {
  const nearlyEven = toy(['a', 'b'], (_, number) => [
    [Number(number % 100 < 51), 1],
    [Number(number % 100 >= 51), 1],
  ]);
  expect(writeToyHeadline(1000, nearlyEven, sides(5, 5), sides(2, 7))).toMatch(
    /^The largest change comes from v2/,
  );
});

it('tells when a tuning evens the sides out by making draws', () => {
  const samplers = [sides(3, 7, 0), sides(3, 3, 4)].map((all) => ({ ...all, rivals: ['a', 'b'] }));
  expect(writeTunedHeadline(...samplers)).toMatch(/never saw. It also raises c by 40.0 /);
});

it('declares no winner between variants whose spreads cannot be told apart', () => {
  const headline = writeToyHeadline(1000, sides(2, 8), sides(5, 6), sides(6, 5));
  expect(headline).toMatch(/v1 and v2/);
  expect(headline).not.toMatch(/The most even variant is/);
});

it('opens with the draws when they are many', async () => {
  const rules = Object.fromEntries(
    ['knight', 'pyromancer', 'rogue', 'wizard'].map((name) => [`${name}.hp`, 9000]),
  );
  const { finding: headline } = await balance({ setup: 'matchups', rounds: 1, rules });
  expect(headline).toMatch(/^100% of the games are drawn, and 100% reach the cap on their length, so /);
});

it('gives a spread an interval even if no game told the sides apart', () => {
  const { high } = estimate([sides(0, 0)], 100).estimateSpread(0)!;
  expect(high).toBeCloseTo(3.84 / (100 + 3.84), 3);
});

it('takes six wins in a row for a lead, and five for luck, as a sign test does', () => {
  expect(writeToyHeadline(5, sides(10, 0))).toMatch(/^No side is clearly ahead/);
  expect(writeToyHeadline(6, sides(10, 0))).toMatch(/^The strongest is a/);
});

it('does not round a missed figure onto its bound', async () => {
  // The Knight wins 96 of its 132 duels.
  const { finding: headline } = await balance({ setup: 'matchups', goals: [{ rate: 'knight', max: 0.727 }] });
  expect(headline).toContain('is 72.73%, and should be at most 72.7%');
});

it('gives a bound with all its digits, so that a miss does not seem to meet it', async () => {
  const { finding: headline } = await balance({
    setup: 'matchups',
    goals: [{ rate: 'knight', min: 0.7274 }],
  });
  expect(headline).toContain('is 72.73%, and should be at least 72.74%');
});

const card = (name: string, points: number, used = 1) => ({
  name,
  used,
  effect: { mean: points / 100, low: (points - 1) / 100, high: (points + 1) / 100 },
});

it('names a best card only if its interval is clear of the next', () => {
  expect(describeStrengths([card('a', 9), card('b', 2), card('c', 1)], 'share')).toBe(
    "A side's rate gains most from a: +9.0 ±1.0 points. A side's rate gains least from one of c and b, " +
      'which these games cannot tell apart; c is at +1.0 ±1.0 points.',
  );
});

it('names no weakest card where it may as well be the strongest', () => {
  expect(describeStrengths([card('a', 3), card('b', 2)], 'share')).not.toContain('least');
});

it('never calls a card the weakest for not being used', () => {
  const headline = describeStrengths([card('a', 9), card('b', 5), card('c', 0, 0)], 'share');
  expect(headline).toMatch(/least from b: .* No game used c, which is no verdict on it\.$/);
});

it('ranks nothing where chance explains every effect', () => {
  expect(describeStrengths([card('a', 0.9), card('b', -0.9)], 'share')).toMatch(
    /^Nothing has a clear effect/,
  );
});
