import { tellBattle, tellMonster, tellRound } from '../report/story.ts';
import { meanLevel, regain } from './arithmetic.ts';
import { attackHero } from './attacks.ts';
import { createMonsters } from './monster.ts';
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
