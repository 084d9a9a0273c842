import { describe, expect, it } from 'vitest';
import { fight, knight, pyromancer, rogue, wizard } from '../../testing.ts';

describe('a Pyromancer', () => {
  it.each([
    [knight(), 420, 180, 60],
    [pyromancer(), 315, 135, 45],
    [rogue(), 280, 120, 40],
    // As floats, 350 x 1.05 is 367.49997, 150 x 1.05 is 157.5 and 50 x 1.05 is 52.499996.
    [wizard(), 367, 158, 52],
  ])(
    'deals Fireblast, Ignite and a burn by the class of its victim: %o',
    (victim, fireblast, ignite, burn) => {
      const { hits, second } = fight(pyromancer(), victim);
      expect(hits).toMatchObject({ '0.fireblast': fireblast, '0.ignite': ignite });
      expect(second.effect).toMatchObject({ damage: burn, rounds: 2, stuns: false });
    },
  );

  it('grows by 50, 20 and 30 damage and 50 HP a level', () => {
    const { hits, first, second } = fight(pyromancer({ level: 2 }), knight());
    expect(hits).toMatchObject({ '0.fireblast': 540, '0.ignite': 228 });
    expect([second.effect?.damage, first.maxHp]).toEqual([132, 600]);
  });

  it('rounds after the volcanic bonus and again after the modifier', () => {
    const { hits, second } = fight(pyromancer(), knight(), 'volcanic');
    expect([hits['0.fireblast'], hits['0.ignite'], second.effect?.damage]).toEqual([526, 226, 76]);
  });

  it('rounds only at the end under reading.rounding=once', () => {
    const { hits, second } = fight(pyromancer(), knight(), 'volcanic', { 'reading.rounding': 'once' });
    expect([hits['0.fireblast'], hits['0.ignite'], second.effect?.damage]).toEqual([525, 225, 75]);
  });
});
