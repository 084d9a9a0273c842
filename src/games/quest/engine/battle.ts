import { counted } from '../../../core/wording.ts';
import type { BattleEnd } from '../vocabulary.ts';
import { meanLevel, regenerated } from './arithmetic.ts';
import { attackHero } from './attacks.ts';
import { heroName } from './hero.ts';
import { createMonsters, describeMonster, monsterName } from './monster.ts';
import { isUp, type Battle, type Run } from './state.ts';

export function startBattle(run: Run): void {
  const partyLevel = meanLevel(run.heroes);
  const monsters = createMonsters(partyLevel, run.rules, run.random);
  run.battle = { partyLevel, monsters, round: 1, actor: 0 };
  run.narrate?.(`\nBattle ${run.pastBattles.length + 1}, against ${counted(monsters.length, 'monster')}:`);
  for (const monster of monsters) run.narrate?.(`  ${describeMonster(monster)}`);
  run.narrate?.(describeRound(run, run.battle));
}

/** Plays on from a hero's action to the next decision, and tells how the battle ended if it did. */
export function finishTurn(run: Run, battle: Battle): BattleEnd | undefined {
  if (!battle.monsters.some(isUp)) return 'victory';
  battle.actor = nextStanding(run, battle.actor + 1);
  if (battle.actor !== -1) return undefined;

  monstersAttack(run, battle);
  battle.actor = nextStanding(run, 0);
  if (battle.actor === -1) return 'defeat';
  wearOffDebuffs(battle);
  regenerate(run, battle);
  if (battle.round === run.rules['battle.round_limit']) return 'stalemate';
  battle.round++;
  run.narrate?.(describeRound(run, battle));
  return undefined;
}

function nextStanding({ heroes }: Run, from: number): number {
  for (let at = from; at < heroes.length; at++) if (isUp(heroes[at]!)) return at;
  return -1;
}

function monstersAttack(run: Run, { monsters }: Battle): void {
  let standing = run.heroes.filter(isUp);
  for (const monster of monsters) {
    if (standing.length === 0) return;
    if (!isUp(monster)) continue;
    const target = standing[run.random.between(1, standing.length) - 1]!;
    attackHero(run, monster, target);
    if (!isUp(target)) standing = standing.filter(isUp);
  }
}

function wearOffDebuffs({ monsters, round }: Battle): void {
  for (const monster of monsters) {
    if (monster.debuffs.length > 0)
      monster.debuffs = monster.debuffs.filter(({ lastRound }) => lastRound > round);
  }
}

function regenerate({ heroes, rules }: Run, { monsters }: Battle): void {
  for (const monster of monsters) {
    if (isUp(monster)) monster.hp = regenerated(monster.hp, monster.maxHp, rules['monster.hp_regen_percent']);
  }
  for (const hero of heroes) {
    if (!isUp(hero)) continue;
    hero.hp = regenerated(hero.hp, hero.maxHp, rules['hero.hp_regen_percent']);
    hero.mp = regenerated(hero.mp, hero.maxMp, rules['hero.mp_regen_percent']);
  }
}

function describeRound({ heroes }: Run, { round, monsters }: Battle): string {
  const party = heroes.filter(isUp).map((hero) => `${heroName(hero)} (${hero.hp} HP, ${hero.mp} MP)`);
  const foes = monsters.filter(isUp).map((monster) => `${monsterName(monster)} (${monster.hp} HP)`);
  return `Round ${round}: ${party.join(', ')} against ${foes.join(', ')}.`;
}
