import { ANGELS, type Amount, type AngelNature, type AngelKind } from '../angels.ts';
import { angelKey } from '../rules/angel-rules.ts';
import type { ByClass } from '../rules/keys.ts';
import type { LeagueRules } from '../rules/table.ts';
import { HERO_CLASSES, type HeroClass } from '../vocabulary.ts';
import { float } from './float.ts';
import type { Hero, HeroVisitor } from './hero.ts';
import type { World } from './world.ts';

type Gift = Readonly<Record<Amount, number>>;

/** An angel visits a hero, whose class picks the gift. */
export class Angel implements HeroVisitor<World, void> {
  readonly power: AngelNature['power'];
  private readonly gifts: ByClass<Gift>;
  private readonly capsHealing: boolean;
  private readonly endsEffect: boolean;

  constructor(
    readonly kind: AngelKind,
    rules: LeagueRules,
  ) {
    const giftTo = (hero: HeroClass): Gift => {
      const amountOf = (amount: Amount): number =>
        ANGELS[kind][amount] ? rules[angelKey(kind, hero, amount)]! : 0;
      return { shift: float(amountOf('shift')), hp: amountOf('hp'), xp: amountOf('xp') };
    };
    this.power = ANGELS[kind].power;
    this.gifts = Object.fromEntries(HERO_CLASSES.map((hero) => [hero, giftTo(hero)])) as ByClass<Gift>;
    this.capsHealing = rules['reading.heal_cap'] === 'capped';
    this.endsEffect = this.power === 'revive' && rules['reading.revival'] === 'clears_effect';
  }

  visitKnight(knight: Hero, world: World): void {
    this.give(this.gifts.knight, knight, world);
  }

  visitPyromancer(pyromancer: Hero, world: World): void {
    this.give(this.gifts.pyromancer, pyromancer, world);
  }

  visitRogue(rogue: Hero, world: World): void {
    this.give(this.gifts.rogue, rogue, world);
  }

  visitWizard(wizard: Hero, world: World): void {
    this.give(this.gifts.wizard, wizard, world);
  }

  private give({ shift, hp, xp }: Gift, hero: Hero, world: World): void {
    const { observer } = world;
    const { experience } = world.rulebook;
    const { kind, power } = this;
    const hpBefore = hero.hp;

    world.restless.add(hero.id);
    if (shift !== 0) hero.shift(shift);
    if (power === 'kill' || power === 'revive') hero.hp = 0;
    if (hp !== 0) hero.hp = this.capsHealing ? Math.min(hero.hp + hp, hero.maxHp) : hero.hp + hp;
    if (this.endsEffect) hero.effectRoundsLeft = 0;
    observer.angelVisited?.({ kind, hero, hpBefore, shift });

    if (!hero.alive) {
      world.board.bury(hero.id);
      observer.killedByAngel?.({ hero });
    } else if (power === 'revive') observer.revived?.({ hero });
    else if (power === 'promote') experience.award(hero, experience.toLeave(hero.level) - hero.xp, observer);
    else if (xp !== 0) experience.award(hero, xp, observer);
  }
}
