import { describe, expect, it } from 'vitest';
import { setOut } from '../testing.ts';
import { evaluate, lookahead } from './evaluate.ts';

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

describe('the lookahead', () => {
  it('ends with the battle, or after twelve commands of it', () => {
    const { state, meet, play } = setOut();
    meet({});
    const ahead = lookahead(state)!;
    const ends = [0, 11, 12].map((more) => ahead.isFarEnough({ ...state, steps: state.steps + more }));
    expect(ends).toEqual([false, false, true]);
    play('flee');
    expect(ahead.isFarEnough(state)).toBe(true);
  });

  it('leaves the map to greedy until 200 steps are left, and from then on cuts nothing short', () => {
    const { state } = setOut();
    state.steps = 1799;
    expect(lookahead(state)!.isFarEnough(state)).toBe(true);
    state.steps = 1800;
    expect(lookahead(state)).toBeUndefined();
  });
});
