import { findPower } from '../../angels.ts';
import type { Observer } from '../../engine/events.ts';
import type { Effect, Hero } from '../../engine/hero.ts';
import type { Rulebook } from '../../engine/rulebook.ts';
import type { LeagueRules } from '../../rules/table.ts';
import type { LeagueInput, Terrain } from '../../vocabulary.ts';
import { findLimitStep } from '../fairness/detectors.ts';
import { isSameCell } from '../scripts.ts';

/**
 * A situation counts only if a mistake in it would reach the output. So each is noted with where that would be: in
 * the log, in the line of a hero that lives to the end, or in its HP or XP, if nothing overwrites them before then.
 */
export interface WatcherContext {
  readonly input: LeagueInput;
  readonly rules: LeagueRules;
  readonly rulebook: Rulebook;
  /** The round being played. */
  readonly round: number;
  inLog(situation: string): void;
  inResult(situation: string, hero: Hero): void;
  inHp(situation: string, hero: Hero): void;
  inXp(situation: string, hero: Hero): void;
}

/** Looks out for the situations of one part of the game. */
export type Watcher = (context: WatcherContext) => Observer;

/** An angel's kind as it stands in a file's name. */
const dashed = (kind: string): string => kind.replace(/\B(?=[A-Z][a-z])/g, '-').toLowerCase();

export const attacks: Watcher = (context) => {
  const shifted = new Set<Hero>();
  const foughtAway = new Set<Hero>();
  /** The situations of the last attack on each hero that could leave it an effect. */
  const lastAttacks = new Map<Hero, readonly string[]>();
  const noteShift = ({ hero, shift }: { hero: Hero; shift: number }): void => {
    if (shift !== 0) shifted.add(hero);
  };

  function noteAttack(attacker: Hero, victim: Hero, terrain: Terrain): void {
    const { name, home } = attacker.kind;
    const situations = [
      terrain === home ? 'at-home' : 'away',
      ...(attacker.level > 0 ? ['after-a-level'] : []),
      ...(shifted.has(attacker) ? ['after-a-shift'] : []),
      // What a Wizard deals depends on its victim's maximum HP and land bonus too.
      ...(name === 'wizard' && victim.level > 0 ? ['of-a-level'] : []),
      ...(name === 'wizard' && terrain === victim.kind.home ? ['at-its-home'] : []),
    ].map((way) => `${victim.kind.name}-${way}`);
    for (const situation of situations) context.inHp(`${name}-hits-${situation}`, victim);
    if (name !== 'wizard') lastAttacks.set(victim, situations);

    if (terrain !== home) foughtAway.add(attacker);
    else if (name === 'rogue' && foughtAway.has(attacker))
      context.inHp('backstab-counts-fights-away', victim);
  }

  return {
    strategyApplied: noteShift,
    angelVisited: noteShift,
    fightStarted({ first, second, terrain }) {
      if (!terrain) return;
      noteAttack(first, second, terrain);
      noteAttack(second, first, terrain);
    },
    effectRan({ hero, effect }) {
      // Paralysis goes on with the damage of its hit, but a burn is worked out apart.
      if (effect.ability !== 'ignite') return;
      for (const situation of lastAttacks.get(hero) ?? []) context.inHp(`ignite-burns-${situation}`, hero);
    },
  };
};

/** Execute's limit, where it lies between that of level 0 and the cap. */
export const executions: Watcher = (context) => {
  const { rules } = context;
  /** What the victim of an outright kill would have had left after an ordinary Execute. */
  let spare = 0;
  return {
    hit(hit) {
      const { attacker, victim } = hit;
      const { hp, maxHp, kind } = victim;
      if (hit.ability === 'slam' && spare > hit.damage + 1)
        context.inLog(`execute-kills-${kind.name}-outright`);
      spare = 0;
      if (hit.ability !== 'execute') return;
      const share = hp / maxHp;
      if (share <= rules['knight.execute.limit'] || share >= rules['knight.execute.limit_cap']) return;
      const plain = hit.steps.find(({ name }) => name === 'plain');
      if (hp >= findLimitStep(hit).result) context.inHp(`execute-spares-${kind.name}`, victim);
      else if (plain) spare = hp - plain.result * attacker.modifier(kind.index);
    },
  };
};

export const effects: Watcher = (context) => {
  /** What has happened to a hero under an effect, to be noted if it suffers a further round. */
  const interruptions = new Map<Hero, string>();
  const running = new Map<Hero, Effect>();
  return {
    fightStarted({ first, second }) {
      running.clear();
      for (const hero of [first, second]) if (hero.effectRoundsLeft > 0) running.set(hero, hero.effect!);
    },
    wounded({ hero, effect }) {
      const old = running.get(hero)?.ability;
      if (old)
        interruptions.set(hero, effect ? `${effect.ability}-replaces-${old}` : `${old}-outlasts-a-wizard`);
      else interruptions.delete(hero);
    },
    levelReached({ hero }) {
      if (hero.effectRoundsLeft > 0) interruptions.set(hero, `${hero.effect!.ability}-outlasts-a-level`);
    },
    effectRan({ hero, effect: { ability, damage } }) {
      const wantsToMove = context.input.moves[context.round - 1]![hero.id] !== '_';
      if (wantsToMove) context.inResult(`${ability}-and-a-move-of-${hero.kind.name}`, hero);
      if (damage !== 0 && hero.effectRoundsLeft === 0)
        context.inHp(`${ability}-runs-out-on-${hero.kind.name}`, hero);
      const interruption = interruptions.get(hero);
      if (!interruption) return;
      if (damage !== 0 || interruption.includes('replaces')) context.inHp(interruption, hero);
      if (wantsToMove) context.inResult(`${interruption}-before-a-move`, hero);
    },
    killedByEffect: ({ hero }) => context.inLog(`${hero.effect!.ability}-kills-over-time`),
  };
};

function describeWorth(killer: Hero, victim: Hero, xp: number): string {
  if (killer.level === victim.level) return 'an-equal';
  if (killer.level < victim.level) return 'a-higher-level';
  return xp > 0 ? 'a-lower-level' : 'for-no-xp';
}

export const kills: Watcher = (context) => {
  let lastKilled: Hero | undefined;
  return {
    roundStarted: () => void (lastKilled = undefined),
    killedInFight({ hero, killer }) {
      const {
        rules,
        rulebook: { experience },
      } = context;
      const xp = experience.computeKillXp(killer, hero);
      context.inLog(`${killer.kind.name}-kills-${hero.kind.name}`);
      context.inXp(`${killer.kind.name}-kills-${describeWorth(killer, hero, xp)}`, killer);
      context.inXp(
        `${killer.id < hero.id ? 'first' : 'second'}-kills-${describeWorth(killer, hero, xp)}`,
        killer,
      );
      if ((killer.level - hero.level) * rules['xp.kill_per_level'] > rules['xp.kill'])
        context.inXp('kill-costs-no-xp', killer);

      if (lastKilled === killer) {
        context.inLog('mutual-kill');
        const gainsLevel = (winner: Hero, loser: Hero): boolean =>
          winner.xp + experience.computeKillXp(winner, loser) >= experience.toLeave(winner.level);
        if (gainsLevel(killer, hero) && gainsLevel(hero, killer)) context.inLog('mutual-kill-levels-both');
      } else if (lastKilled && (hero.row - lastKilled.row || hero.col - lastKilled.col) < 0) {
        // A program that walks the map in search of fights logs these two the other way round.
        context.inLog('order-of-fights');
      }
      lastKilled = hero;
    },
  };
};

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
      const revives = findPower(spawn.kind) === 'revive';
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
  /** The situations to note when a revived hero next attacks. */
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
