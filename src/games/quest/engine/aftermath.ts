import { battleEndLine, levelLine, lossLine, reviveLine, rewardLine } from '../report/story.ts';
import { capped, meanLevel, percentOf } from './arithmetic.ts';
import { gainXp, type Hero } from './hero.ts';
import { isUp, type Battle, type BattleEnd, type State } from './state.ts';

/** At least 1 HP, whatever the rules: outside a battle every hero stands. */
function revive(state: State, hero: Hero, percent: number): void {
  hero.hp = Math.max(1, percentOf(hero.maxHp, percent));
  state.narrate?.(reviveLine(hero));
}

function pay(state: State, hero: Hero, loss: number): void {
  hero.money -= loss;
  state.narrate?.(lossLine(hero, loss));
}

function win(state: State, hero: Hero, monsterLevel: number): void {
  const { rules } = state.setup;
  const xp = rules['victory.xp'] * monsterLevel;
  const money = rules['victory.money'] * monsterLevel;
  hero.money = capped(hero.money + money);
  state.narrate?.(rewardLine(hero, xp, money));
  if (!isUp(hero)) revive(state, hero, rules['hero.revive_hp_percent']);
  if (gainXp(hero, xp, rules)) state.narrate?.(levelLine(hero));
}

function lose(state: State, hero: Hero): void {
  const { rules } = state.setup;
  pay(state, hero, percentOf(hero.money, rules['defeat.money_lost_percent']));
  hero.mp = percentOf(hero.maxMp, rules['defeat.mp_percent']);
  revive(state, hero, rules['defeat.hp_percent']);
}

function withdraw(state: State, hero: Hero): void {
  const { rules } = state.setup;
  pay(state, hero, hero.money - percentOf(hero.money, rules['flight.money_kept_percent']));
  if (!isUp(hero)) revive(state, hero, rules['hero.revive_hp_percent']);
}

export function endBattle(state: State, { partyLevel, round, monsters }: Battle, end: BattleEnd): void {
  state.battle = undefined;
  state.pastBattles.push({ partyLevel, rounds: round, end });
  state.narrate?.(battleEndLine(end, round));
  for (const hero of state.heroes) {
    if (end === 'victory') win(state, hero, meanLevel(monsters));
    else if (end === 'defeat') lose(state, hero);
    else withdraw(state, hero);
  }
  state.narrate?.('');
}
