import {
  HERO_CLASSES,
  type AbilityName,
  type HeroClass,
  type Terrain,
  type Writable,
} from '../vocabulary.ts';
import { float, plus } from './arithmetic.ts';
import type { Board } from './board.ts';

export const MODIFIERS_PER_HERO = 2 * HERO_CLASSES.length;

export interface HeroVisitor<Context, Result> {
  visitKnight(knight: Hero, context: Context): Result;
  visitPyromancer(pyromancer: Hero, context: Context): Result;
  visitRogue(rogue: Hero, context: Context): Result;
  visitWizard(wizard: Hero, context: Context): Result;
}

/** Thresholds are divisors of the maximum HP; the cost and the gain are divisors of the current HP. */
export interface Strategies {
  readonly attackAbove: number;
  readonly attackBelow: number;
  readonly attackCost: number;
  readonly attackShift: number;
  readonly defendBelow: number;
  readonly defendGain: number;
  readonly defendShift: number;
}

/** All that the heroes of one class share. */
export interface HeroKind {
  readonly name: HeroClass;
  /** The name with its capital, as the log has it. */
  readonly title: string;
  /** The class's index in `HERO_CLASSES`. */
  readonly index: number;
  readonly hp: number;
  readonly hpPerLevel: number;
  readonly home: Terrain;
  readonly landBonus: number;
  readonly strategies: Strategies;
  /** A new hero's modifiers: those of each ability in turn, one for each class of victim. */
  readonly modifiers: Readonly<Float32Array>;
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
  readonly hp: number;
  readonly maxHp: number;
  readonly level: number = 0;
  readonly effect: Effect | undefined = undefined;
  readonly effectRoundsLeft: number = 0;
  xp = 0;
  fights = 0;

  constructor(
    readonly id: number,
    readonly kind: HeroKind,
    private readonly board: Board,
    /** The modifiers of all heroes, in one array ordered by id. */
    private readonly modifiers: Float32Array,
  ) {
    this.hp = this.maxHp = kind.hp;
    for (let at = 0; at < MODIFIERS_PER_HERO; at++)
      modifiers[id * MODIFIERS_PER_HERO + at] = kind.modifiers[at]!;
  }

  get row(): number {
    return this.board.rows[this.id]!;
  }

  get col(): number {
    return this.board.cols[this.id]!;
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

  /** The hero's present modifier, by its index in `kind.modifiers`. */
  modifier(index: number): number {
    return this.modifiers[this.id * MODIFIERS_PER_HERO + index]!;
  }

  /** Each shift is its own float addition: adding the shifts up first would round differently. */
  shift(amount: number): void {
    const { modifiers } = this;
    const { fixedModifier } = this.kind;
    const first = this.id * MODIFIERS_PER_HERO;
    // The amount is a float already. Showing that to V8 spares it converting each modifier to a double and back.
    const step = float(amount);
    for (let at = 0; at < MODIFIERS_PER_HERO; at++) {
      if (at !== fixedModifier) modifiers[first + at] = plus(modifiers[first + at]!, step);
    }
  }

  setHp(hp: number): void {
    this.change().hp = hp;
  }

  gainLevel(): void {
    const hero = this.change();
    hero.level++;
    hero.maxHp += this.kind.hpPerLevel;
  }

  setEffect(effect: Effect | undefined, roundsLeft: number): void {
    const hero = this.change();
    hero.effect = effect;
    hero.effectRoundsLeft = roundsLeft;
  }

  /** The only way to write HP, level or effect. It marks the hero as changed, so that its next turn is not skipped. */
  private change(): Writable<Hero> {
    this.board.changed.add(this.id);
    return this;
  }
}
