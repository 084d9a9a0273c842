import type { AngelSpawn } from '../vocabulary.ts';
import { battle } from './battle.ts';
import type { Moves } from './board.ts';
import type { Hero } from './hero.ts';
import { applyStrategy } from './strategies.ts';
import type { World } from './world.ts';

/** One round's moves and angels, from a script or from an experiment's draws. */
export interface Round extends Moves {
  /** From 1. */
  readonly number: number;
  readonly angels: readonly AngelSpawn[];
}

/** Plays one round: effects and strategies, then moves, then battles, then angels. */
export function playRound(world: World, round: Round): void {
  world.observer.roundStarted?.({ round: round.number });
  world.restless.retain(takeTurn, world);
  world.board.march(round);
  world.board.meetings.hold(meet, world);
  for (const spawn of round.angels) descend(spawn, world);
  world.observer.roundEnded?.({ round: round.number, heroes: world.heroes });
}

/** Tells whether anything happened. If not, nothing will until a fight or an angel changes the hero. */
function takeTurn(id: number, world: World): boolean {
  const hero = world.heroes[id]!;
  if (!hero.alive) return false;
  if (hero.effectRoundsLeft === 0) return world.hasStrategies && applyStrategy(hero, world.observer);
  takeTurnUnderEffect(hero, world);
  return true;
}

function takeTurnUnderEffect(hero: Hero, { board, observer, rulebook, hasStrategies }: World): void {
  const effect = hero.effect!;
  const usesStrategy = hasStrategies && (!effect.stuns || rulebook.strategyWhenStunned);
  if (usesStrategy && rulebook.strategyBeforeEffect) applyStrategy(hero, observer);

  const hpBefore = hero.hp;
  hero.effectRoundsLeft--;
  hero.hp -= effect.damage;
  observer.effectRan?.({ hero, effect, hpBefore });
  if (!hero.alive) {
    board.bury(hero.id);
    observer.killedByEffect?.({ hero });
    return;
  }

  if (usesStrategy && !rulebook.strategyBeforeEffect) applyStrategy(hero, observer);
  if (effect.stuns) board.halt(hero.id);
}

const meet = (first: number, second: number, world: World): void =>
  battle(world.heroes[first]!, world.heroes[second]!, world);

function descend(spawn: AngelSpawn, world: World): void {
  const { board, heroes, rulebook } = world;
  world.observer.angelSpawned?.(spawn);
  const row = rulebook.mirrorsAngels ? spawn.col : spawn.row;
  const col = rulebook.mirrorsAngels ? spawn.row : spawn.col;
  if (board.isDeserted(row, col)) return;
  const angel = rulebook.angels.get(spawn.kind)!;
  const visited = angel.power === 'revive' ? board.raiseDead(row, col) : board.livingAt(row, col);
  for (const id of visited) heroes[id]!.accept(angel, world);
}
