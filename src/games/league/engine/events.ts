import type { AngelDefinition, AngelKind, Verb } from '../angels.ts';
import type { AbilityName, AngelSpawn, Terrain } from '../vocabulary.ts';
import type { WorksheetStep } from './arithmetic.ts';
import type { Effect, Hero } from './hero.ts';

/** What one ability does in a fight. Observers hear of it before the damage lands. */
export interface Hit {
  readonly attacker: Hero;
  readonly victim: Hero;
  readonly ability: AbilityName;
  readonly damage: number;
  /** The arithmetic behind the damage, in order. */
  readonly steps: readonly WorksheetStep[];
}

/** What a strategy or an angel has just done to a hero. */
interface HeroChange {
  readonly hero: Hero;
  readonly hpBefore: number;
  readonly shift: number;
}

/** Events hold the engine's own `Hero` objects, so an observer must read them at once and never change them. */
export interface Events {
  readonly roundStarted: { readonly round: number };
  /** An effect used up one of its rounds. */
  readonly effectRan: { readonly hero: Hero; readonly effect: Effect; readonly hpBefore: number };
  readonly strategyApplied: HeroChange & { readonly strategy: 'attack' | 'defend' };
  /** Every hero has had its turn, and no fight has begun. */
  readonly moved: { readonly heroes: readonly Hero[] };
  readonly fightStarted: {
    readonly first: Hero;
    readonly second: Hero;
    readonly terrain: Terrain | undefined;
  };
  readonly hit: Hit;
  /** An attack landed, with the effect that it left, if any. */
  readonly wounded: { readonly hero: Hero; readonly hpBefore: number; readonly effect: Effect | undefined };
  readonly killedInFight: { readonly hero: Hero; readonly killer: Hero };
  readonly killedByEffect: { readonly hero: Hero };
  readonly killedByAngel: { readonly hero: Hero };
  readonly xpGained: { readonly hero: Hero; readonly amount: number };
  readonly levelReached: { readonly hero: Hero };
  readonly angelSpawned: AngelSpawn & { readonly verb: Verb };
  readonly angelVisited: HeroChange & { readonly kind: AngelKind; readonly definition: AngelDefinition };
  readonly revived: { readonly hero: Hero };
  readonly roundEnded: { readonly round: number; readonly heroes: readonly Hero[] };
}

/** The engine calls `observer.hit?.({ ... })`, so an event that nobody listens for is never built. */
export type Observer = { readonly [Name in keyof Events]?: (event: Events[Name]) => void };

/** Joins observers into one, which passes each event to all of them in order. */
export function joinObservers(...observers: readonly Observer[]): Observer {
  type Listener = (event: unknown) => void;
  const joined: Record<string, Listener> = {};
  for (const observer of observers) {
    for (const [name, listener] of Object.entries(observer as Record<string, Listener>)) {
      const earlier = joined[name];
      joined[name] = (event) => {
        earlier?.(event);
        listener(event);
      };
    }
  }
  return joined;
}
