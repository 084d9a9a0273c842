import { unlessRefused } from '../../../core/input-error.ts';
import type { LeagueReference } from '../assignment/reference.ts';
import type { Observer } from '../engine/events.ts';
import type { Hero } from '../engine/hero.ts';
import { playScript } from '../engine/round-runner.ts';
import { toKeyName } from '../rules/angel-rules.ts';
import type { LeagueInput } from '../vocabulary.ts';

/** What must happen in a game for a key to be used. The first pattern that matches the key counts. */
const TRIGGERS: readonly (readonly [key: RegExp, trigger: string])[] = [
  [/^reading\.mutual_kill$/, 'mutual kill'],
  [/^reading\.rounding$/, 'fight'],
  [/^reading\.strategy_(when_stunned|order)$/, 'effect'],
  [/^reading\.revival$/, 'revival'],
  [/^reading\.first_critical$/, 'rogue fights'],
  [/^reading\.execute_on_knight$/, 'knight fights knight'],
  [/^reading\.deflected_execute$/, 'knight fights wizard'],
  [/^xp\.kill\w*$/, 'kill'],
  [/^xp\.\w+$/, 'xp'],
  [/^angel\.(\w+)\.(\w+)\.\w+$/, '$1 visits $2'],
  [/^(reading|angel)\..+$/, 'game'],
  [/^(\w+)\.hp$/, '$1 plays'],
  [/^(\w+)\.hp_per_level$/, '$1 gains a level'],
  [/^(\w+)\.land_bonus$/, '$1 fights at home'],
  [/^(\w+)\.\w+\.(above|below)_divisor$/, '$1 starts a turn wounded'],
  [/^(\w+)\.(attack|defend)\.\w+$/, '$1 chooses to $2'],
  [/^(\w+)\.\w+\.vs\.(\w+)$/, '$1 fights $2'],
  [/^(\w+)\..+_per_level$/, '$1 fights above level 0'],
  [/^(\w+)\..+$/, '$1 fights'],
];

function watchTriggers(met: Set<string>): Observer {
  let heroes: readonly Hero[] = [];
  const note = ({ kind }: Hero, words: string): void => void met.add(`${kind.name} ${words}`);
  return {
    roundStarted() {
      for (const hero of heroes) if (hero.alive && hero.hp < hero.maxHp) note(hero, 'starts a turn wounded');
    },
    effectRan({ hero }) {
      met.add('effect');
      note(hero, 'starts a turn wounded');
    },
    strategyApplied: ({ hero, strategy }) => note(hero, `chooses to ${strategy}`),
    fightStarted({ first, second, terrain }) {
      met.add('fight');
      for (const hero of [first, second]) {
        note(hero, 'fights');
        note(hero, `fights ${(hero === first ? second : first).kind.name}`);
        if (hero.level > 0) note(hero, 'fights above level 0');
        if (hero.kind.home === terrain) note(hero, 'fights at home');
      }
    },
    killedInFight: ({ killer }) => void met.add('kill').add(killer.alive ? 'kill' : 'mutual kill'),
    xpGained: () => void met.add('xp'),
    levelReached: ({ hero }) => note(hero, 'gains a level'),
    angelVisited: ({ kind, hero }) => void met.add(`${toKeyName(kind)} visits ${hero.kind.name}`),
    revived: () => void met.add('revival'),
    roundEnded: (event) => void (heroes = event.heroes),
  };
}

/** Names what must happen in a game for the game to use a key of the rule table, as in `knight fights rogue`. */
export function findTrigger(key: string): string {
  const [pattern, trigger] = TRIGGERS.find(([one]) => one.test(key))!;
  return key.replace(pattern, trigger);
}

/**
 * Gives a test of whether a game has a trigger. If it lacks the trigger of a key, the game goes the same whatever the
 * value of that key, and so need not be played again to try one.
 */
export function findTriggersIn(
  { rulebook }: LeagueReference,
  game: LeagueInput,
): (trigger: string) => boolean {
  const met = new Set(['game', ...game.heroes.map((hero) => `${hero.class} plays`)]);
  const isWhole = unlessRefused(() => playScript(game, rulebook, watchTriggers(met))) !== undefined;
  return (trigger) => !isWhole || met.has(trigger);
}
