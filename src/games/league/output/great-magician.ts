import { capitalised } from '../../../core/wording.ts';
import type { Observer } from '../engine/events.ts';
import type { Hero } from '../engine/hero.ts';

export const nameOf = (hero: Hero): string => `${capitalised(hero.kind.name)} ${hero.id}`;

/** The observer that keeps stage 2's log of events. */
export const greatMagician = (log: (line: string) => void): Observer => ({
  killedInFight: ({ hero, killer }) => log(`Player ${nameOf(hero)} was killed by ${nameOf(killer)}`),
  levelReached: ({ hero }) => log(`${nameOf(hero)} reached level ${hero.level}`),
  angelSpawned: ({ kind, row, col }) => log(`Angel ${kind} was spawned at ${row} ${col}`),
  angelVisited: ({ kind, definition, hero }) => log(`${kind} ${definition.verb} ${nameOf(hero)}`),
  killedByAngel: ({ hero }) => log(`Player ${nameOf(hero)} was killed by an angel`),
  revived: ({ hero }) => log(`Player ${nameOf(hero)} was brought to life by an angel`),
});
