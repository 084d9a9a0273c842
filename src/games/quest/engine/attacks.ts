import type { Spell } from '../content/items.ts';
import { gainXp, heroName, rawDamage, type Hero } from './hero.ts';
import { effective, LOWERED_BY, monsterName, type Monster } from './monster.ts';
import { isUp, type Battle, type Run } from './state.ts';

/** Stage two of an attack. Returns whether it hit. */
function defend(run: Run, defender: Hero | Monster, raw: number, agility: number, defence: number): boolean {
  if (run.random.between(1, 100) <= agility) return false;
  defender.hp = Math.max(0, defender.hp - Math.max(0, raw - defence));
  return true;
}

const describeBlow = (hit: boolean, raw: number, defence: number, { hp }: Hero | Monster): string =>
  hit ? `${Math.max(0, raw - defence)} damage (${raw} - ${defence}), ${hp} HP left` : 'dodged';

/** A hero's attack, with a spell or else with weapons. */
export function strike(run: Run, hero: Hero, monster: Monster, spell?: Spell): void {
  const raw = rawDamage(hero, spell);
  const defence = effective(monster, 'defence');
  const hit = defend(run, monster, raw, effective(monster, 'agility'), defence);
  run.narrate?.(
    `  ${heroName(hero)} ${spell ? `casts ${spell.id} on` : 'attacks'} ${monsterName(monster)}: ` +
      `${describeBlow(hit, raw, defence, monster)}.`,
  );
  if (isUp(monster)) return;
  const xp = run.rules['xp.kill'] * monster.level;
  hero.kills++;
  run.narrate?.(`  ${monsterName(monster)} dies, and ${heroName(hero)} gains ${xp} XP.`);
  gainXp(hero, xp, run.rules, run.narrate);
}

export function cast(run: Run, { round }: Battle, hero: Hero, spell: Spell, monster: Monster): void {
  hero.mp -= spell.mana;
  strike(run, hero, monster, spell);
  if (!isUp(monster)) return;
  const lastRound = round + spell.rounds - 1;
  monster.debuffs = [...monster.debuffs, { spell, lastRound }];
  if (spell.debuff === 0) return;
  const stat = LOWERED_BY[spell.element];
  run.narrate?.(`  Its ${stat} is ${effective(monster, stat)} until the end of round ${lastRound}.`);
}

export function attackHero(run: Run, monster: Monster, hero: Hero): void {
  const raw = effective(monster, 'damage');
  const { protection } = hero.inventory;
  const hit = defend(run, hero, raw, hero.agi, protection);
  run.narrate?.(
    `  ${monsterName(monster)} attacks ${heroName(hero)}: ${describeBlow(hit, raw, protection, hero)}.`,
  );
  if (!isUp(hero)) run.narrate?.(`  ${heroName(hero)} falls.`);
}
