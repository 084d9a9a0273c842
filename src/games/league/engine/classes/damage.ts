import type { LeagueRules } from '../../rules/table.ts';
import type { Attack } from '../ability.ts';
import { round, times } from '../float.ts';

type DamageKey = Extract<keyof LeagueRules, `${string}.${'damage' | 'burn'}`>;

/** The arithmetic of an ability whose base damage grows with its hero's level. */
export class Damage {
  private readonly start: number;
  private readonly growth: number;
  private readonly roundsOnce: boolean;

  constructor(
    rules: LeagueRules,
    key: DamageKey,
    /** What the worksheet calls the result. */
    private readonly name = 'damage',
  ) {
    this.start = rules[key];
    this.growth = rules[`${key}_per_level`];
    this.roundsOnce = rules['reading.rounding'] === 'once';
  }

  base({ attacker: { level }, sheet }: Attack): number {
    const { start, growth } = this;
    const base = start + growth * level;
    sheet?.note('base', '{start} + {growth} x {level}', { start, growth, level }, base);
    return base;
  }

  /** The damage of a hit that lands now, and so also counts towards what a Wizard deflects. */
  deal(attack: Attack, mod: number, base = this.base(attack)): number {
    attack.plainDamage += round(times(base, attack.land));
    return this.hit(attack, mod, base);
  }

  plain({ land, sheet }: Attack, base: number): number {
    const exact = times(base, land);
    sheet?.noteRounded('plain', '{base} x {land}', { base, land }, exact);
    return round(exact);
  }

  hit(attack: Attack, mod: number, base = this.base(attack)): number {
    const { land, sheet } = attack;
    if (this.roundsOnce) {
      const exact = times(times(base, land), mod);
      sheet?.noteRounded(this.name, '{base} x {land} x {mod}', { base, land, mod }, exact);
      return round(exact);
    }
    const plain = this.plain(attack, base);
    const exact = times(plain, mod);
    sheet?.noteRounded(this.name, '{plain} x {mod}', { plain, mod }, exact);
    return round(exact);
  }
}
