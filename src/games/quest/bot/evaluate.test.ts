import { describe, expect, it } from 'vitest';
import { setOut } from '../testing.ts';
import { evaluate } from './evaluate.ts';

describe("a run's worth", () => {
  const fresh = evaluate(setOut().state);

  it('rises with XP, and falls with lost HP and spent steps', () => {
    const [seasoned, hurt, slow] = [setOut(), setOut(), setOut()];
    seasoned.hero.xp = 200;
    hurt.hero.hp = 30;
    slow.state.steps = 1500;
    expect(evaluate(seasoned.state)).toBeGreaterThan(fresh);
    expect(evaluate(hurt.state)).toBeLessThan(fresh);
    expect(evaluate(slow.state)).toBeLessThan(fresh);
  });

  it('is nothing after one defeat too many', () => {
    const { state, meet, play } = setOut();
    meet({ damage: 1000 });
    play('attack 1');
    expect(evaluate(state)).toBe(0);
  });
});
