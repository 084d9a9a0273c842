import type { Amount, AngelDefinition, AngelKind } from '../angels.ts';
import { angelKey } from '../rules/angel-rules.ts';
import type { LeagueRules } from '../rules/table.ts';
import { HERO_CLASSES, type ByClass, type HeroClass } from '../vocabulary.ts';
import { float } from './arithmetic.ts';
import type { Observer } from './events.ts';
import type { Experience } from './experience.ts';
import type { Hero, HeroVisitor } from './hero.ts';

type Gift = Readonly<Record<Amount, number>>;

/** An angel visits a hero, whose class picks the gift. */
export class Angel implements HeroVisitor<Observer, void> {
  readonly power: AngelDefinition['power'];
  private readonly gifts: ByClass<Gift>;
  private readonly capsHealing: boolean;
  private readonly endsEffect: boolean;

  constructor(
    readonly kind: AngelKind,
    readonly definition: AngelDefinition,
    rules: LeagueRules,
    private readonly experience: Experience,
  ) {
    const buildGift = (hero: HeroClass): Gift => {
      const readAmount = (amount: Amount): number =>
        definition[amount] ? rules[angelKey(kind, hero, amount)]! : 0;
      return { shift: float(readAmount('shift')), hp: readAmount('hp'), xp: readAmount('xp') };
    };
    this.power = definition.power;
    this.gifts = Object.fromEntries(HERO_CLASSES.map((hero) => [hero, buildGift(hero)])) as ByClass<Gift>;
    this.capsHealing = rules['reading.heal_cap'] === 'capped';
    this.endsEffect = this.power === 'revive' && rules['reading.revival'] === 'clears_effect';
  }

  visitKnight(knight: Hero, observer: Observer): void {
    this.give(this.gifts.knight, knight, observer);
  }

  visitPyromancer(pyromancer: Hero, observer: Observer): void {
    this.give(this.gifts.pyromancer, pyromancer, observer);
  }

  visitRogue(rogue: Hero, observer: Observer): void {
    this.give(this.gifts.rogue, rogue, observer);
  }

  visitWizard(wizard: Hero, observer: Observer): void {
    this.give(this.gifts.wizard, wizard, observer);
  }

  private give({ shift, hp, xp }: Gift, hero: Hero, observer: Observer): void {
    const { kind, power, experience } = this;
    const hpBefore = hero.hp;

    if (shift !== 0) hero.shift(shift);
    if (power === 'kill' || power === 'revive') hero.setHp(0);
    if (hp !== 0) hero.setHp(this.capsHealing ? Math.min(hero.hp + hp, hero.maxHp) : hero.hp + hp);
    if (this.endsEffect) hero.setEffect(hero.effect, 0);
    observer.angelVisited?.({ kind, definition: this.definition, hero, hpBefore, shift });

    if (!hero.alive) observer.killedByAngel?.({ hero });
    else if (power === 'revive') observer.revived?.({ hero });
    else if (power === 'promote') experience.award(hero, experience.toLeave(hero.level) - hero.xp, observer);
    else if (xp !== 0) experience.award(hero, xp, observer);
  }
}
