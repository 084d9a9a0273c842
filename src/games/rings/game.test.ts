import { describe, expect, it } from 'vitest';
import type { RuleValues } from '../../core/rule-table.ts';
import { samplerOf } from '../../testing/sampling.ts';
import { checkContract, playJson, playText } from '../../turns/testing.ts';
import { rings } from './game.ts';

const experiment = (bots: string[], games: number, rules?: RuleValues) =>
  samplerOf(rings, { bots }, rules).means(1, games);

const everyRule = (pattern: RegExp, value: number) =>
  Object.fromEntries(
    [...rings.rules.rules.keys()].filter((key) => pattern.test(key)).map((key) => [key, value]),
  );

describe('a scenario', () => {
  it('gives each seat its own honour', () => {
    expect(playJson(rings, 'game: rings\nhonours: [5, 9, 7]\nseats: [{}, {}, {}]')).toMatchObject({
      next: { seat: 2 },
      details: { order: [2, 3, 1] },
    });
  });

  it('otherwise takes the honour from the rule table', () => {
    expect(playText(rings, 'game: rings\nrules: { stronghold_honour: 8 }\nseats: [{}, {}]')).toContain(
      'Seat 2 has honour 8',
    );
  });

  it('needs one honour a seat', () => {
    expect(() => playText(rings, 'game: rings\nhonours: [5]\nseats: [{}, {}]')).toThrow(
      /^game.yaml:2:\d+: honours takes one value for each of the 2 seats, not 1 value$/,
    );
  });

  it.each([1, 9])('cannot have %i seats', (count) => {
    expect(() => playText(rings, `game: rings\nseats: [${'{},'.repeat(count)}]`)).toThrow(
      'takes 2 to 8 seats',
    );
  });
});

describe('the bots', () => {
  it('end at least 95% of greedy two-player games with a winner', () => {
    expect(experiment(['greedy'], 300)['end_reasons/last_standing/share']).toBeGreaterThanOrEqual(0.95);
  });

  it('rank greedy above random', () => {
    expect(experiment(['greedy', 'random'], 200)['rates/greedy/rate']).toBeGreaterThan(0.9);
  });

  it('rank greedy above naive', () => {
    expect(experiment(['greedy', 'naive'], 500)['rates/greedy/rate']).toBeGreaterThan(0.56);
  });

  it('have greedy buy less of a card that was made dearer', () => {
    const bought = (cost: number) =>
      experiment(['greedy'], 150, { 'attacker.cost': cost })['cards/attacker/played']!;
    expect(bought(9)).toBeLessThan(0.8 * bought(5));
  });

  it('rank search above random', () => {
    expect(experiment(['search:24', 'random'], 10)['rates/search:24/rate']).toBeGreaterThan(0.7);
  });
});

describe('an experiment', () => {
  it('counts rounds, battles, money and cards', () => {
    // The first seat buys a champion in round 1, and in round 2 takes the only province before its rival can.
    const rules = {
      ...everyRule(/\.count$/, 0),
      'champion.count': 1,
      'champion.cost': 4,
      'champion.defence': 0,
      provinces: 1,
    };
    expect(experiment(['greedy'], 2, rules)).toMatchObject({
      'game_length/rounds/mean': 2,
      'battles/conquest/per_game': 1,
      'battles/tie/per_game': 0,
      'money/spent/per_player': 4,
      'money/lost/per_player': 1,
      'cards/champion/played': 1,
      'cards/champion/won': 0.5,
      'cards/shogun/played': 0,
    });
  });
});

describe('the contract', () => {
  it.each([
    ['empty decks', everyRule(/\.count$/, 0)],
    ['free cards', everyRule(/cost$/, 0)],
    ['no harvest', { ...everyRule(/harvest$/, 0), ...everyRule(/^(?!.*effect).*cost$/, 0) }],
    ['no strength', everyRule(/(attack|defence)$/, 0)],
    ['no honour', everyRule(/honour$/, 0)],
    [
      'decks that run out',
      { provinces: 20, starting_hand: 30, draw_per_round: 9, hand_limit: 0, stronghold_harvest: 30 },
    ],
  ])('holds with %s', (_, rules) => {
    checkContract(rings, { rules: { ...rules, max_rounds: 6 }, games: 1 });
  });

  it('holds with seats of unequal honour', () => {
    checkContract(rings, {
      seats: 3,
      options: { honours: [1, 3, 2] },
      rules: { provinces: 1, max_rounds: 12 },
      games: 1,
    });
  });
});
