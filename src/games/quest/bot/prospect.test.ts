import { describe, expect, it } from 'vitest';
import { setOut } from '../testing.ts';

describe("a run's prospect", () => {
  const fresh = setOut().position.prospect();

  it('rises with XP, and falls with lost HP and spent steps', () => {
    const [seasoned, hurt, slow] = [setOut(), setOut(), setOut()];
    seasoned.hero.xp = 200;
    hurt.hero.hp = 30;
    slow.run.steps = 1500;
    expect(seasoned.position.prospect()).toBeGreaterThan(fresh);
    expect(hurt.position.prospect()).toBeLessThan(fresh);
    expect(slow.position.prospect()).toBeLessThan(fresh);
  });

  it('is nothing after one defeat too many', () => {
    const { position, meet, play } = setOut();
    meet({ damage: 1000 });
    play('attack 1');
    expect(position.prospect()).toBe(0);
  });
});
