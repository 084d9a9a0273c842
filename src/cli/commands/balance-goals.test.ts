import { describe, expect, it } from 'vitest';
import type { Results } from '../../balance/results/results.ts';
import { workspace } from '../../testing/command.ts';

const SMALL = 'rows: 5\ncols: 5\nheroes: 8\nrounds: 10\ngames: 400\nworkers: 1\n';
const DUELS = 'variants: { duels: { setup: matchups, levels: [0, 5] } }\n';

function balance(text: string, ...flags: string[]) {
  const space = workspace({ 'e.yaml': text });
  const run = space.sim('balance', 'e.yaml', '--out', 'out', ...flags);
  return { ...run, space, results: JSON.parse(space.read('out/results.json')) as Results };
}

describe('as a gate', () => {
  it('exits 1 on a missed goal, after writing everything, with a JUnit test for each goal', () => {
    const { status, stdout, space, results } = balance(
      `${SMALL}${DUELS}goals: [{ spread: 90% }, { variant: duels, rate: wizard, min: 0.25 }]`,
    );
    expect(status).toBe(1);
    expect(results.goals).toMatchObject([
      { variant: 'baseline', figure: 'spread', max: 0.9, met: true, sure: true },
      {
        variant: 'duels',
        figure: 'rates.wizard.rate',
        min: 0.25,
        estimate: { mean: 0 },
        met: false,
        sure: true,
      },
    ]);
    expect(stdout).toContain('1 of the 2 goals is missed: the rate of wizard in duels is 0.0%');
    expect(space.read('out/junit.xml').match(/<testcase|<failure/g)).toEqual([
      '<testcase',
      '<testcase',
      '<failure',
    ]);
    expect(space.read('out/report.html')).toContain('MISSED');
  });

  it('exits 0 on a met goal, and says when its interval reaches past a bound', () => {
    const { mean, low } = balance(SMALL).results.variants[0]!.rates.knight!;
    const { status, results } = balance(`${SMALL}goals: [{ rate: knight, min: ${(mean! + low!) / 2} }]`);
    expect(status).toBe(0);
    expect(results.finding).toMatch(
      /^The goal is met. The interval is too wide to be sure of the rate of knight./,
    );
  });

  it("bounds any figure, such as a game's length", () => {
    // A game of two seats is 24 cards each.
    const gate = (max: number) =>
      balance(`game: koltsina\ngames: 5\nworkers: 1\ngoals: [{ figure: moves, max: ${max} }]`).status;
    expect([gate(48), gate(47)]).toEqual([0, 1]);
  });
});

describe('as the aim of tuning', () => {
  it(
    'meets goals in the arena and in duels at once, and tuned.csv then passes the gate',
    { tags: ['slow'] },
    () => {
      const file = `${SMALL}${DUELS}goals: [{ rate: wizard, max: 0.8 }, { variant: duels, rate: wizard, min: 0.25 }]`;
      const { status, space, results } = balance(file, '--tune', 'wizard.hp=400:2000');
      expect(status).toBe(0);
      expect(results.variants.map(({ name }) => name)).toEqual([
        'baseline',
        'tuned',
        'duels',
        'duels, tuned',
      ]);
      expect(results.goals![1]!.before!.mean).toBe(0);

      const gate = (...flags: string[]) => space.sim('balance', 'e.yaml', '--out', 'gate', ...flags).status;
      const oneLess = `wizard.hp=${results.tuning!.rules[0]!.to - 1}`;
      expect([gate('--rules', 'out/tuned.csv'), gate('--set', oneLess)]).toEqual([0, 1]);
    },
  );

  it('names the goals that conflict, and not one that has no part in it', () => {
    const goals = '[{ spread: 1 }, { rate: knight, min: 0.9 }, { rate: rogue, min: 0.9 }]';
    const { status, results } = balance(
      `setup: matchups\nlevels: [0]\ngoals: ${goals}`,
      ...['--tune', 'knight.hp=100:5000', '--tune', 'rogue.hp=100:5000'],
    );
    expect([status, results.tuning!.conflict]).toEqual([1, [1, 2]]);
    expect(results.finding).toMatch(/These goals conflict.*knight \(at least 90%\) and the rate of rogue/);
  });

  it('finds the end of a range, where the aim lies beyond it', () => {
    const { results } = balance('games: 2000', '--tune', 'knight.hp=850:900', '--aim', 'knight=0.3');
    expect(results.tuning!.rules[0]!.to).toBe(850);
  });
});
