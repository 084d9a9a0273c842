import type { Spell } from '../content/items.ts';
import {
  tellDebuff,
  tellFall,
  tellHeroAttack,
  tellKill,
  tellLevel,
  tellMonsterAttack,
} from '../report/story.ts';
import { gainXp, rawDamage, type Hero } from './hero.ts';
import { effectiveStat, type Monster } from './monster.ts';
import { isUp, type Battle, type State } from './state.ts';

/** Stage two of an attack. Returns whether it hit. */
function defend(
  state: State,
  defender: Hero | Monster,
  raw: number,
  agility: number,
  defence: number,
): boolean {
  if (state.random.between(1, 100) <= agility) return false;
  defender.hp = Math.max(0, defender.hp - Math.max(0, raw - defence));
  return true;
}

/** A hero's attack, with a spell or else with weapons. */
export function strike(state: State, hero: Hero, monster: Monster, spell?: Spell): void {
  const raw = rawDamage(hero, spell);
  const defence = effectiveStat(monster, 'defence');
  const hit = defend(state, monster, raw, effectiveStat(monster, 'agility'), defence);
  state.narrate?.(tellHeroAttack(hero, spell, monster, hit ? { raw, defence } : undefined));
  if (isUp(monster)) return;
  const xp = state.setup.rules['xp.kill'] * monster.level;
  hero.kills++;
  state.narrate?.(tellKill(hero, monster, xp));
  if (gainXp(hero, xp, state.setup.rules)) state.narrate?.(tellLevel(hero));
}

export function cast(state: State, { round }: Battle, hero: Hero, spell: Spell, monster: Monster): void {
  hero.mp -= spell.mana;
  strike(state, hero, monster, spell);
  if (!isUp(monster)) return;
  const lastRound = round + spell.rounds - 1;
  monster.debuffs = [...monster.debuffs, { spell, lastRound }];
  if (spell.debuff > 0) state.narrate?.(tellDebuff(monster, spell, lastRound));
}

export function attackHero(state: State, monster: Monster, hero: Hero): void {
  const raw = effectiveStat(monster, 'damage');
  const defence = hero.inventory.protection;
  const hit = defend(state, hero, raw, hero.agi, defence);
  state.narrate?.(tellMonsterAttack(monster, hero, hit ? { raw, defence } : undefined));
  if (!isUp(hero)) state.narrate?.(tellFall(hero));
}
