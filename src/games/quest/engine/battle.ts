import type { Spell } from '../content/items.ts';
import {
  tellBattle,
  tellBattleEnd,
  tellDebuff,
  tellFall,
  tellHeroAttack,
  tellKill,
  tellLevel,
  tellLoss,
  tellMonster,
  tellMonsterAttack,
  tellRevival,
  tellReward,
  tellRound,
} from '../report.ts';
import {
  cap,
  createMonsters,
  effectiveStat,
  gainXp,
  meanLevel,
  rawDamage,
  regain,
  takePercent,
  type Hero,
  type Monster,
} from './fighters.ts';
import { isUp, type Battle, type BattleEnd, type State } from './state.ts';

export function startBattle(state: State): void {
  const partyLevel = meanLevel(state.heroes);
  const monsters = createMonsters(partyLevel, state.setup, state.random);
  state.battle = { partyLevel, monsters, round: 1, actor: 0 };
  state.narrate?.(tellBattle(state.pastBattles.length + 1, monsters));
  for (const monster of monsters) state.narrate?.(tellMonster(monster));
  state.narrate?.(tellRound(state, state.battle));
}

/** Plays on from a hero's action to the next decision, and tells how the battle ended if it did. */
export function finishTurn(state: State, battle: Battle): BattleEnd | undefined {
  if (!battle.monsters.some(isUp)) return 'victory';
  battle.actor = findNextStanding(state, battle.actor + 1);
  if (battle.actor !== -1) return undefined;

  attackHeroes(state, battle);
  battle.actor = findNextStanding(state, 0);
  if (battle.actor === -1) return 'defeat';
  wearOffDebuffs(battle);
  regenerate(state, battle);
  if (battle.round === state.setup.rules['battle.round_limit']) return 'stalemate';
  battle.round++;
  state.narrate?.(tellRound(state, battle));
  return undefined;
}

function findNextStanding({ heroes }: State, from: number): number {
  for (let at = from; at < heroes.length; at++) if (isUp(heroes[at]!)) return at;
  return -1;
}

function attackHeroes(state: State, { monsters }: Battle): void {
  let standing = state.heroes.filter(isUp);
  for (const monster of monsters) {
    if (standing.length === 0) return;
    if (!isUp(monster)) continue;
    const target = standing[state.random.between(1, standing.length) - 1]!;
    attackHero(state, monster, target);
    if (!isUp(target)) standing = standing.filter(isUp);
  }
}

function wearOffDebuffs({ monsters, round }: Battle): void {
  for (const monster of monsters) {
    if (monster.debuffs.length > 0)
      monster.debuffs = monster.debuffs.filter(({ lastRound }) => lastRound > round);
  }
}

function regenerate({ setup: { rules }, heroes }: State, { monsters }: Battle): void {
  for (const monster of monsters) {
    if (isUp(monster)) monster.hp = regain(monster.hp, monster.maxHp, rules['monster.hp_regen_percent']);
  }
  for (const hero of heroes) {
    if (!isUp(hero)) continue;
    hero.hp = regain(hero.hp, hero.maxHp, rules['hero.hp_regen_percent']);
    hero.mp = regain(hero.mp, hero.maxMp, rules['hero.mp_regen_percent']);
  }
}

/** The defender dodges or takes the damage. Returns whether the attack hit. */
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

function attackHero(state: State, monster: Monster, hero: Hero): void {
  const raw = effectiveStat(monster, 'damage');
  const defence = hero.inventory.protection;
  const hit = defend(state, hero, raw, hero.agi, defence);
  state.narrate?.(tellMonsterAttack(monster, hero, hit ? { raw, defence } : undefined));
  if (!isUp(hero)) state.narrate?.(tellFall(hero));
}

/** Revives a hero with at least 1 HP, whatever the rules, since every hero stands outside a battle. */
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
