import { describe, expect, it } from 'vitest';
import { fight, knight, pyromancer, rogue, wizard } from '../../testing.ts';

describe('a Wizard', () => {
  it.each([
    [knight(), 65, 147], // 0.2 x 1.2 x 270, and 0.35 x 300 x 1.4
    [pyromancer(), 27, 227], // 0.2 x 0.9 x 150, and 0.35 x 500 x 1.3, which as floats is 227.49998
    [rogue(), 29, 101], // 0.2 x 0.8 x 180, and 0.35 x 240 x 1.2
    [wizard(), 25, 0], // 0.2 x 1.05 x 120
  ])('deals Drain and Deflect by the class of its victim: %o', (victim, drain, deflect) => {
    expect(fight(wizard(), victim).hits).toMatchObject({ '0.drain': drain, '0.deflect': deflect });
    expect(fight(victim, wizard()).hits).toMatchObject({ '1.drain': drain, '1.deflect': deflect });
  });

  it('hits 10% harder on desert', () => {
    expect(fight(wizard(), knight(), 'desert').hits).toMatchObject({ '0.drain': 71, '0.deflect': 162 });
  });

  it('grows by shares of 0.05 and 0.02 and by 30 HP a level', () => {
    const { hits, first } = fight(wizard({ level: 4 }), knight());
    expect(hits).toMatchObject({ '0.drain': 130, '0.deflect': 181 });
    expect(first.maxHp).toBe(520);
  });

  it('drains from the current HP when that is below 30% of the maximum', () => {
    expect(fight(wizard(), knight({ hp: 200 })).hits['0.drain']).toBe(48);
  });

  it('leaves the effect of its victim alone', () => {
    const effect = { ability: 'ignite', damage: 9, rounds: 2, stuns: false } as const;
    expect(fight(wizard(), knight({ effect })).second).toMatchObject({ effect, effectRoundsLeft: 2 });
  });
});

describe('Deflect', () => {
  it('returns at most 70%', () => {
    expect(fight(wizard({ level: 30 }), knight()).hits['0.deflect']).toBe(294);
  });

  it("counts the opponent's land bonus and critical hit, but not its shifts", () => {
    // 0.35 x (345 + 46) x 1.2
    expect(fight(wizard(), rogue({ shift: 1 }), 'woods').hits['0.deflect']).toBe(164);
  });

  it('counts an outright kill as an ordinary Execute', () => {
    expect(fight(wizard({ hp: 50 }), knight()).hits).toMatchObject({ '1.execute': 50, '0.deflect': 147 });
  });

  it("counts it as the Wizard's HP under reading.deflected_execute=victim_hp", () => {
    const rules = { 'reading.deflected_execute': 'victim_hp' };
    expect(fight(wizard({ hp: 60 }), knight(), 'woods', rules).hits['0.deflect']).toBe(78); // 0.35 x 160 x 1.4
  });
});
