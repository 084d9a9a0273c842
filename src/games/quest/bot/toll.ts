import type { Element, Spell } from '../content/items.ts';
import { takePercent } from '../engine/arithmetic.ts';
import { rawDamage, type Hero } from '../engine/hero.ts';
import { effectiveStat, type Monster } from '../engine/monster.ts';
import type { Rules } from '../rules.ts';

/** A monster's figures under its debuffs. */
export interface Foe {
  readonly hp: number;
  /** The HP that it regains in a round. */
  readonly regained: number;
  readonly damage: number;
  readonly defence: number;
  readonly agility: number;
}

export const toFoe = (monster: Monster, rules: Rules): Foe => ({
  hp: monster.hp,
  regained: takePercent(monster.maxHp, rules['monster.hp_regen_percent']),
  damage: effectiveStat(monster, 'damage'),
  defence: effectiveStat(monster, 'defence'),
  agility: effectiveStat(monster, 'agility'),
});

/** One way for a hero to fight: with its weapons, or with a spell that it casts again whenever it has worn off. */
export interface Tactic {
  readonly spell: Spell | undefined;
  readonly raw: number;
  /** The best raw damage that is left while the spell bars its element. */
  readonly rawBetween: number;
  readonly protection: number;
  readonly agi: number;
}

/** With weapons first, and then with each spell that it has the MP for. */
export function listTactics(hero: Hero): Tactic[] {
  const { bags, protection } = hero.inventory;
  const { agi, mp } = hero;
  const raw = rawDamage(hero);
  const spells = bags.filter((item): item is Spell => item.kind === 'spell' && item.mana <= mp);
  const tactics: Tactic[] = [{ spell: undefined, raw, rawBetween: raw, protection, agi }];
  for (const spell of spells) {
    let rawBetween = raw;
    for (const other of spells)
      if (other.element !== spell.element) rawBetween = Math.max(rawBetween, rawDamage(hero, other));
    tactics.push({ spell, raw: rawDamage(hero, spell), rawBetween, protection, agi });
  }
  return tactics;
}

const applyDebuff = (stat: number, element: Element, { spell }: Tactic): number =>
  spell?.element === element ? Math.max(0, stat - spell.debuff) : stat;

/** Never 0, so that every toll is finite. */
const chanceToHit = (agility: number): number => Math.max(1, 100 - agility) / 100;

/** Above 0 even where regeneration outruns the damage, so that a step towards a kill still counts. */
const smoothDamage = (netDamage: number): number => (netDamage >= 1 ? netDamage : 1 / (2 - netDamage));

/** The HP that a foe takes from the hero in a round, plus 1, so that a harmless one is still worth killing. */
export const estimateThreat = (foe: Foe, tactic: Tactic): number =>
  1 + Math.max(0, applyDebuff(foe.damage, 'ice', tactic) - tactic.protection) * chanceToHit(tactic.agi);

function estimateRounds(foe: Foe, tactic: Tactic): number {
  const rounds = tactic.spell?.rounds ?? 1;
  const chance = chanceToHit(foe.agility);
  const firstHit = Math.max(0, tactic.raw - foe.defence);
  const laterChance = chanceToHit(applyDebuff(foe.agility, 'lightning', tactic));
  const laterHit = Math.max(0, tactic.rawBetween - applyDebuff(foe.defence, 'fire', tactic));
  const damage = (chance * firstHit + (rounds - 1) * laterChance * laterHit) / rounds;
  return 1 / chance + Math.max(0, foe.hp - firstHit) / smoothDamage(damage - foe.regained);
}

/** The HP that it costs a hero alone to kill a foe, while the other foes take `otherThreat` a round. */
export const estimateHpCost = (foe: Foe, tactic: Tactic, otherThreat: number): number =>
  estimateRounds(foe, tactic) * (estimateThreat(foe, tactic) + otherThreat);
