import { expect, it } from 'vitest';
import { strengthsOf } from '../../../testing/strengths.ts';
import { HERO_CLASSES } from '../vocabulary.ts';

const forAllClasses = (angel: string, amount: string, value: number) =>
  Object.fromEntries(HERO_CLASSES.map((name) => [`angel.${angel}.${name}.${amount}`, value]));

const PLANTED = {
  'angel.giant.logs': 'helped',
  ...forAllClasses('giant', 'xp', 2000),
  'angel.dud.logs': 'helped',
  // A second life is worth nearly as much as any gift, which so few games could not tell apart.
  ...forAllClasses('spawner', 'hp', 1),
};

it('ranks an angel of 2,000 XP first, one that gives nothing at 0, and TheDoomer last', () => {
  const { ranking, of } = strengthsOf({ games: 800, rules: PLANTED });
  expect([ranking[0], ranking.at(-1)]).toEqual(['giant', 'the_doomer']);
  expect(of('giant').effect.low).toBeGreaterThan(0);
  expect(of('dud').effect.mean).toBe(0);
  expect(of('dud').used).toBeGreaterThan(0);
  expect(ranking.slice(0, 3)).not.toContain('dud');
});

it('reports Spawner as never used where nobody dies', () => {
  const { of, summary } = strengthsOf({ games: 8, rows: 1, cols: 1, heroes: 1, rounds: 1, angels: 1 });
  expect(of('spawner').used).toBe(0);
  expect(summary).toContain('no verdict');
});
