import { COL_STEPS, ROW_STEPS, type AngelSpawn, type Move } from '../vocabulary.ts';
import { battle } from './battle.ts';
import type { Hero } from './hero.ts';
import { applyStrategy } from './strategies.ts';
import type { World } from './world.ts';

/** One round's moves and angels, from a script or from an experiment's draws. */
export interface Round {
  /** From 1. */
  readonly number: number;
  /** Asked only of a hero that is about to move. */
  moveOf(hero: Hero): Move;
  readonly angels: readonly AngelSpawn[];
}

/** Plays one round: effects, strategies and moves, then battles, then angels. */
export function playRound(world: World, round: Round): void {
  world.observer.roundStarted?.({ round: round.number });
  world.forEachLiving(takeTurn, round);
  world.forEachMeeting(battle);
  for (const spawn of round.angels) descend(spawn, world);
  world.observer.roundEnded?.({ round: round.number, heroes: world.heroes });
}

function takeTurn(hero: Hero, round: Round, world: World): void {
  if (hero.effectRoundsLeft > 0) {
    if (!takeTurnUnderEffect(hero, world)) return;
  } else if (world.hasStrategies) applyStrategy(hero, world.observer);

  const move = round.moveOf(hero);
  hero.row += ROW_STEPS[move]!;
  hero.col += COL_STEPS[move]!;
}

/** Tells whether the hero may then move. */
function takeTurnUnderEffect(hero: Hero, world: World): boolean {
  const { observer, rulebook } = world;
  const effect = hero.effect!;
  const usesStrategy = world.hasStrategies && (!effect.stuns || rulebook.strategyWhenStunned);
  if (usesStrategy && rulebook.strategyBeforeEffect) applyStrategy(hero, observer);

  const hpBefore = hero.hp;
  hero.effectRoundsLeft--;
  hero.hp -= effect.damage;
  observer.effectRan?.({ hero, effect, hpBefore });
  if (!hero.alive) {
    world.bury(hero);
    observer.killedByEffect?.({ hero });
    return false;
  }

  if (usesStrategy && !rulebook.strategyBeforeEffect) applyStrategy(hero, observer);
  return !effect.stuns;
}

function descend(spawn: AngelSpawn, world: World): void {
  const { angels, mirrorsAngels } = world.rulebook;
  world.observer.angelSpawned?.(spawn);
  const row = mirrorsAngels ? spawn.col : spawn.row;
  const col = mirrorsAngels ? spawn.row : spawn.col;
  if (world.isDeserted(row, col)) return;
  const angel = angels.get(spawn.kind)!;
  if (angel.power === 'revive') world.raiseDead(row, col, angel);
  else for (const hero of world.livingAt(row, col)) hero.accept(angel, world);
}
