import type { LeagueRules } from '../rules/table.ts';
import { HERO_CLASSES, type AbilityName, type Terrain } from '../vocabulary.ts';
import { round, times, type Worksheet } from './arithmetic.ts';
import type { Effect, Hero, HeroVisitor } from './hero.ts';

/** One hero's half of a fight, which its two abilities fill in. */
export class Attack {
  readonly land: number;
  damage = 0;
  /** The damage before modifiers, which is what a Wizard deflects. */
  plainDamage = 0;
  effect: Effect | undefined = undefined;
  /** Present only while an observer wants the arithmetic. */
  sheet: Worksheet | undefined = undefined;

  constructor(
    readonly attacker: Hero,
    readonly victim: Hero,
    readonly terrain: Terrain | undefined,
    /** The opponent's attack, if it has been worked out already. */
    readonly incoming: Attack | undefined,
  ) {
    this.land = terrain === attacker.kind.home ? attacker.kind.landBonus : 1;
  }
}

/** Works out an ability's damage, given the attacker's modifier against this victim. */
export type Strike = (attack: Attack, modifier: number) => number;

const [KNIGHT, PYROMANCER, ROGUE, WIZARD] = [0, 1, 2, 3];

/** An ability visits its victim, whose class picks the modifier. */
export class Ability implements HeroVisitor<Attack, number> {
  /** The index of this ability's first modifier in its hero's list of modifiers. */
  private readonly offset: number;

  constructor(
    readonly name: AbilityName,
    slot: 0 | 1,
    private readonly strike: Strike,
  ) {
    this.offset = slot * HERO_CLASSES.length;
  }

  visitKnight(_knight: Hero, attack: Attack): number {
    return this.strikeAt(KNIGHT, attack);
  }

  visitPyromancer(_pyromancer: Hero, attack: Attack): number {
    return this.strikeAt(PYROMANCER, attack);
  }

  visitRogue(_rogue: Hero, attack: Attack): number {
    return this.strikeAt(ROGUE, attack);
  }

  visitWizard(_wizard: Hero, attack: Attack): number {
    return this.strikeAt(WIZARD, attack);
  }

  private strikeAt(victimClass: number, attack: Attack): number {
    return this.strike(attack, attack.attacker.modifier(this.offset + victimClass));
  }
}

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

  /** Works out a hit that lands in this fight, and adds it to the damage that a Wizard deflects. */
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
