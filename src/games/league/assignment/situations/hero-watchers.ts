import { powerOf } from '../../angels.ts';
import type { Hero } from '../../engine/hero.ts';
import { isSameCell } from '../cells.ts';
import { dashed, type Watcher } from './watcher.ts';

export const levels: Watcher = (context) => {
  let cause = '';
  let gained = 0;
  const lastCauses = new Map<Hero, string>();
  return {
    killedInFight: () => void (cause = 'a-kill'),
    angelSpawned: ({ kind }) => void (cause = dashed(kind)),
    xpGained: () => void (gained = 0),
    levelReached({ hero }) {
      const { name } = hero.kind;
      lastCauses.set(hero, cause);
      if (hero.alive) context.inHp(`${name}-hp-after-a-level-by-${cause}`, hero);
      if (++gained === 2) context.inLog(`${name}-gains-two-levels-by-${cause}`);
    },
    hit({ attacker, victim }) {
      const last = lastCauses.get(attacker);
      // Against a Wizard, a Wizard uses only one of its abilities.
      const usesBoth = attacker.kind.name !== 'wizard' || victim.kind.name !== 'wizard';
      if (last && usesBoth) context.inHp(`${attacker.kind.name}-hits-after-a-level-by-${last}`, victim);
    },
  };
};

export const strategies: Watcher = (context) => {
  const withoutFight = new Map<Hero, string>();
  const lastRounds = new Map<Hero, number>();
  return {
    strategyApplied({ hero, strategy, hpBefore }) {
      const { name, hp, strategies: divisors } = hero.kind;
      const choice = `${name}-${strategy}s`;
      withoutFight.set(hero, `${choice}-without-a-fight`);
      const firstThreshold = hp / (strategy === 'attack' ? divisors.attackBelow : divisors.defendBelow);
      if (hpBefore > firstThreshold) context.inHp(`${choice}-by-its-level`, hero);
      if (hero.effectRoundsLeft > 0) context.inHp(`${strategy}-under-an-effect`, hero);
      if (lastRounds.get(hero) === context.round - 1) context.inHp(`${name}-takes-two-strategies`, hero);
      lastRounds.set(hero, context.round);
    },
    fightStarted({ first, second }) {
      withoutFight.delete(first);
      withoutFight.delete(second);
    },
    // The angels come in between, but one that overwrites the HP would hide the strategy.
    angelVisited: ({ hero }) => void withoutFight.delete(hero),
    roundEnded() {
      for (const [hero, situation] of withoutFight) context.inHp(situation, hero);
      withoutFight.clear();
    },
  };
};

export const angels: Watcher = (context) => {
  let heroes: readonly Hero[] = [];
  let visits = 0;
  return {
    roundEnded: (event) => void (heroes = event.heroes),
    angelSpawned(spawn) {
      visits = 0;
      const revives = powerOf(spawn.kind) === 'revive';
      if (heroes.some((hero) => hero.alive === revives && isSameCell(hero, spawn)))
        context.inLog(`${dashed(spawn.kind)}-passes-over-the-${revives ? 'living' : 'dead'}`);
    },
    angelVisited({ kind, hero, hpBefore }) {
      const { name, hp } = hero.kind;
      if (++visits === 2) context.inLog(`${dashed(kind)}-visits-two`);
      if (!hero.alive) context.inLog(`${dashed(kind)}-kills-${name}`);
      if (kind !== 'LifeGiver') return;
      if (hpBefore === hero.maxHp || hero.hp === hero.maxHp) context.inHp(`life-giver-fills-${name}`, hero);
      if (hero.hp > hp) context.inHp(`life-giver-heals-${name}-of-a-level`, hero);
    },
  };
};

export const revivals: Watcher = (context) => {
  const deaths = new Map<Hero, { cause: string; round: number }>();
  const shifted = new Set<Hero>();
  /** To be noted when a revived hero next attacks. */
  const comebacks = new Map<Hero, readonly string[]>();
  const noteDeath =
    (cause: string) =>
    ({ hero }: { hero: Hero }): void =>
      void deaths.set(hero, { cause, round: context.round });
  return {
    killedInFight: noteDeath('a-fight'),
    killedByEffect: noteDeath('an-effect'),
    killedByAngel: noteDeath('an-angel'),
    angelVisited({ hero, shift }) {
      if (shift !== 0) shifted.add(hero);
    },
    revived({ hero }) {
      const { cause, round } = deaths.get(hero)!;
      context.inResult(`revival-after-${cause}`, hero);
      if (hero.level > 0) context.inHp(`${hero.kind.name}-revives-with-its-level`, hero);
      comebacks.set(hero, [
        ...(shifted.has(hero) ? [`${hero.kind.name}-revives-with-its-shifts`] : []),
        ...(round < context.round ? ['the-dead-take-no-strategy'] : []),
      ]);
      const lostMoves = context.input.moves
        .slice(round, context.round)
        .filter((moves) => moves[hero.id] !== '_');
      if (lostMoves.length === 1) context.inLog('the-dead-do-not-move');
    },
    hit({ attacker, victim }) {
      for (const situation of comebacks.get(attacker) ?? []) context.inHp(situation, victim);
    },
  };
};
