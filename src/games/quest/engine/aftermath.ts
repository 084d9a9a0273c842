import { capitalised, counted } from '../../../core/wording.ts';
import type { BattleEnd } from '../vocabulary.ts';
import { capped, meanLevel, percentOf } from './arithmetic.ts';
import { gainXp, heroName, type Hero } from './hero.ts';
import { isUp, type Battle, type Run } from './state.ts';

/** At least 1 HP, whatever the rules: outside a battle every hero stands. */
function revive(run: Run, hero: Hero, percent: number): void {
  hero.hp = Math.max(1, percentOf(hero.maxHp, percent));
  run.narrate?.(`  ${heroName(hero)} revives with ${hero.hp} HP and ${hero.mp} MP.`);
}

function pay(run: Run, hero: Hero, loss: number): void {
  hero.money -= loss;
  run.narrate?.(`  ${heroName(hero)} loses ${loss} money and has ${hero.money}.`);
}

function win(run: Run, hero: Hero, monsterLevel: number): void {
  const { rules } = run;
  const xp = rules['victory.xp'] * monsterLevel;
  const money = rules['victory.money'] * monsterLevel;
  hero.money = capped(hero.money + money);
  run.narrate?.(`  ${heroName(hero)} gains ${xp} XP and ${money} money.`);
  if (!isUp(hero)) revive(run, hero, rules['hero.revive_hp_percent']);
  gainXp(hero, xp, rules, run.narrate);
}

function lose(run: Run, hero: Hero): void {
  const { rules } = run;
  pay(run, hero, percentOf(hero.money, rules['defeat.money_lost_percent']));
  hero.mp = percentOf(hero.maxMp, rules['defeat.mp_percent']);
  revive(run, hero, rules['defeat.hp_percent']);
}

function withdraw(run: Run, hero: Hero): void {
  const { rules } = run;
  pay(run, hero, hero.money - percentOf(hero.money, rules['flight.money_kept_percent']));
  if (!isUp(hero)) revive(run, hero, rules['hero.revive_hp_percent']);
}

export function endBattle(run: Run, { partyLevel, round, monsters }: Battle, end: BattleEnd): void {
  run.battle = undefined;
  run.pastBattles.push({ partyLevel, rounds: round, end });
  run.narrate?.(`${capitalised(end)} after ${counted(round, 'round')}.`);
  for (const hero of run.heroes) {
    if (end === 'victory') win(run, hero, meanLevel(monsters));
    else if (end === 'defeat') lose(run, hero);
    else withdraw(run, hero);
  }
  run.narrate?.('');
}
