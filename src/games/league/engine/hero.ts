import type { AbilityName, HeroClass, Terrain } from '../vocabulary.ts';
import type { Ability } from './ability.ts';
import { plus } from './float.ts';
import type { Strategies } from './strategies.ts';

export interface HeroVisitor<Context, Result> {
  visitKnight(knight: Hero, context: Context): Result;
  visitPyromancer(pyromancer: Hero, context: Context): Result;
  visitRogue(rogue: Hero, context: Context): Result;
  visitWizard(wizard: Hero, context: Context): Result;
}

/** All that the heroes of one class share. */
export interface HeroKind {
  readonly name: HeroClass;
  readonly hp: number;
  readonly hpPerLevel: number;
  readonly home: Terrain;
  readonly landBonus: number;
  readonly strategies: Strategies;
  readonly abilities: readonly [Ability, Ability];
  /** A new hero's modifiers: those of each ability in turn, one for each class of victim. */
  readonly modifiers: readonly number[];
  /** The index of the modifier that shifts leave alone, or -1. */
  readonly fixedModifier: number;
}

export interface Effect {
  readonly ability: AbilityName;
  readonly damage: number;
  readonly rounds: number;
  readonly stuns: boolean;
}

/** One class serves all kinds, because four subclasses would slow every field access in the move loop. */
export class Hero {
  hp: number;
  maxHp: number;
  level = 0;
  xp = 0;
  fights = 0;
  effect: Effect | undefined = undefined;
  effectRoundsLeft = 0;
  /** Shared with the kind until the first shift. */
  modifiers: readonly number[];

  constructor(
    readonly id: number,
    readonly kind: HeroKind,
    public row: number,
    public col: number,
  ) {
    this.hp = this.maxHp = kind.hp;
    this.modifiers = kind.modifiers;
  }

  get alive(): boolean {
    return this.hp > 0;
  }

  accept<Context, Result>(visitor: HeroVisitor<Context, Result>, context: Context): Result {
    switch (this.kind.name) {
      case 'knight':
        return visitor.visitKnight(this, context);
      case 'pyromancer':
        return visitor.visitPyromancer(this, context);
      case 'rogue':
        return visitor.visitRogue(this, context);
      case 'wizard':
        return visitor.visitWizard(this, context);
    }
  }

  /** Each shift is its own float addition: adding the shifts up first would round differently. */
  shift(amount: number): void {
    const { kind } = this;
    const modifiers =
      this.modifiers === kind.modifiers ? kind.modifiers.slice() : (this.modifiers as number[]);
    for (let at = 0; at < modifiers.length; at++) {
      if (at !== kind.fixedModifier) modifiers[at] = plus(modifiers[at]!, amount);
    }
    this.modifiers = modifiers;
  }

  suffer(effect: Effect): void {
    this.effect = effect;
    this.effectRoundsLeft = effect.rounds;
  }
}
