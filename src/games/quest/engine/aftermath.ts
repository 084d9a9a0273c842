import { tellBattleEnd, tellLevel, tellLoss, tellRevival, tellReward } from '../report/story.ts';
import { cap, meanLevel, takePercent } from './arithmetic.ts';
import { gainXp, type Hero } from './hero.ts';
import { isUp, type Battle, type BattleEnd, type State } from './state.ts';

/** At least 1 HP, whatever the rules: outside a battle every hero stands. */
function revive(state: State, hero: Hero, percent: number): void {
  hero.hp = Math.max(1, takePercent(hero.maxHp, percent));
  state.narrate?.(tellRevival(hero));
}

function pay(state: State, hero: Hero, loss: number): void {
  hero.money -= loss;
  state.narrate?.(tellLoss(hero, loss));
}

function win(state: State, hero: Hero, monsterLevel: number): void {
  const { rules } = state.setup;
  const xp = rules['victory.xp'] * monsterLevel;
  const money = rules['victory.money'] * monsterLevel;
  hero.money = cap(hero.money + money);
  state.narrate?.(tellReward(hero, xp, money));
  if (!isUp(hero)) revive(state, hero, rules['hero.revive_hp_percent']);
  if (gainXp(hero, xp, rules)) state.narrate?.(tellLevel(hero));
}

function lose(state: State, hero: Hero): void {
  const { rules } = state.setup;
  pay(state, hero, takePercent(hero.money, rules['defeat.money_lost_percent']));
  hero.mp = takePercent(hero.maxMp, rules['defeat.mp_percent']);
  revive(state, hero, rules['defeat.hp_percent']);
}

function withdraw(state: State, hero: Hero): void {
  const { rules } = state.setup;
  pay(state, hero, hero.money - takePercent(hero.money, rules['flight.money_kept_percent']));
  if (!isUp(hero)) revive(state, hero, rules['hero.revive_hp_percent']);
}

export function endBattle(state: State, { partyLevel, round, monsters }: Battle, end: BattleEnd): void {
  state.battle = undefined;
  state.pastBattles.push({ partyLevel, rounds: round, end });
  state.narrate?.(tellBattleEnd(end, round));
  for (const hero of state.heroes) {
    if (end === 'victory') win(state, hero, meanLevel(monsters));
    else if (end === 'defeat') lose(state, hero);
    else withdraw(state, hero);
  }
  state.narrate?.('');
}
