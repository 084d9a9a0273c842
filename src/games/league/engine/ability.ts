import { HERO_CLASSES, type AbilityName, type Terrain } from '../vocabulary.ts';
import type { Effect, Hero, HeroVisitor } from './hero.ts';
import type { Worksheet } from './worksheet.ts';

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
  /** Where this ability's modifiers start in those of its hero. */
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
