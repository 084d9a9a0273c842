import { InputError } from '../../../core/input-error.ts';
import { grouped } from '../../../core/wording.ts';
import type { LeagueRules } from '../rules/table.ts';
import { LIMITS } from '../vocabulary.ts';
import type { Observer } from './events.ts';
import type { Hero } from './hero.ts';

/** How XP is earned, and the levels that it brings. */
export class Experience {
  private readonly firstLevel: number;
  private readonly perLevel: number;
  private readonly kill: number;
  private readonly killPerLevel: number;
  private readonly levelsRevive: boolean;

  constructor(rules: LeagueRules) {
    this.firstLevel = rules['xp.first_level'];
    this.perLevel = rules['xp.per_level'];
    this.kill = rules['xp.kill'];
    this.killPerLevel = rules['xp.kill_per_level'];
    this.levelsRevive = rules['reading.mutual_kill'] === 'revives';
  }

  /** The total XP at which a hero leaves this level. */
  toLeave(level: number): number {
    return this.firstLevel + this.perLevel * level;
  }

  toReach(level: number): number {
    return level === 0 ? 0 : this.toLeave(level - 1);
  }

  computeKillXp(killer: Hero, victim: Hero): number {
    return Math.max(0, this.kill - this.killPerLevel * (killer.level - victim.level));
  }

  award(hero: Hero, amount: number, observer: Observer): void {
    hero.xp += amount;
    observer.xpGained?.({ hero, amount });
    if (hero.xp >= this.toLeave(LIMITS.level)) {
      throw new InputError(`hero ${hero.id} would rise past the limit of ${grouped(LIMITS.level)} levels`);
    }
    while (hero.xp >= this.toLeave(hero.level)) {
      hero.gainLevel();
      if (hero.alive || this.levelsRevive) hero.setHp(hero.maxHp);
      observer.levelReached?.({ hero });
    }
  }
}
