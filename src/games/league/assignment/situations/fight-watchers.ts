import type { Effect, Hero } from '../../engine/hero.ts';
import type { Terrain } from '../../vocabulary.ts';
import { limitOf } from '../fairness/fight-detectors.ts';
import type { Watcher } from './watcher.ts';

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
      if (hp >= limitOf(hit).result) context.inHp(`execute-spares-${kind.name}`, victim);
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

function worthOf(killer: Hero, victim: Hero, xp: number): string {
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
      const xp = experience.forKill(killer, hero);
      context.inLog(`${killer.kind.name}-kills-${hero.kind.name}`);
      context.inXp(`${killer.kind.name}-kills-${worthOf(killer, hero, xp)}`, killer);
      context.inXp(`${killer.id < hero.id ? 'first' : 'second'}-kills-${worthOf(killer, hero, xp)}`, killer);
      if ((killer.level - hero.level) * rules['xp.kill_per_level'] > rules['xp.kill'])
        context.inXp('kill-costs-no-xp', killer);

      if (lastKilled === killer) {
        context.inLog('mutual-kill');
        const gainsLevel = (winner: Hero, loser: Hero): boolean =>
          winner.xp + experience.forKill(winner, loser) >= experience.toLeave(winner.level);
        if (gainsLevel(killer, hero) && gainsLevel(hero, killer)) context.inLog('mutual-kill-levels-both');
      } else if (lastKilled && (hero.row - lastKilled.row || hero.col - lastKilled.col) < 0) {
        // A program that walks the map in search of fights logs these two the other way round.
        context.inLog('order-of-fights');
      }
      lastKilled = hero;
    },
  };
};
