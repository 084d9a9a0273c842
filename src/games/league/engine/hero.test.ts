import { expect, expectTypeOf, it } from 'vitest';
import { knight, scene } from '../testing.ts';
import type { Hero } from './hero.ts';

const BURN = { ability: 'ignite', damage: 30, rounds: 2, stuns: false } as const;

// A Knight attacks, for a fifth of its HP, below half its maximum: 450 at level 0 and 490 at level 1.
it.each<[string, (hero: Hero) => void, number]>([
  ['HP', (hero) => hero.setHp(400), 320],
  ['level', (hero) => hero.gainLevel(), 384],
  ['effect', (hero) => hero.setEffect(BURN, 1), 450],
])('takes its turn after any change of its %s, though it had been idle', (_what, change, hp) => {
  const { first, round } = scene([knight({ hp: 480 })]);
  round();
  change(first);
  round();
  expect(first.hp).toBe(hp);
});

it('lets nobody assign what a turn depends on', () => {
  type TurnState = Pick<Hero, 'hp' | 'maxHp' | 'level' | 'effect' | 'effectRoundsLeft'>;
  expectTypeOf<TurnState>().toEqualTypeOf<Readonly<TurnState>>();
});
