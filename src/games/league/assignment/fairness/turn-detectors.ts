import { div, float, times } from '../../engine/float.ts';
import type { Hero } from '../../engine/hero.ts';
import { terrainAt } from '../../engine/script.ts';
import { stageOf } from '../../vocabulary.ts';
import { cellKey } from '../cells.ts';
import type { Detector } from './detector.ts';

type Threshold = (maxHp: number, divisor: number) => number;

const FRACTIONAL_THRESHOLDS: readonly Threshold[] = [
  (maxHp, divisor) => maxHp / divisor,
  (maxHp, divisor) => times(float(1 / divisor), maxHp),
];

function strategyAt(hp: number, { maxHp, kind: { strategies } }: Hero, threshold: Threshold): string {
  if (hp > threshold(maxHp, strategies.attackAbove) && hp < threshold(maxHp, strategies.attackBelow))
    return 'attack';
  return hp < threshold(maxHp, strategies.defendBelow) ? 'defend' : 'none';
}

/** A hero that takes no strategy raises no event, so each chance to take one is looked at. */
export const strategyThresholds: Detector = (context) => {
  if (stageOf(context.input) === 1) return {};
  const whenStunned = context.rules['reading.strategy_when_stunned'] === 'apply';
  const beforeEffect = context.rules['reading.strategy_order'] === 'before_effect';
  // Before round 1 all are at full HP, which is below no threshold.
  let heroes: readonly Hero[] = [];

  function check(hero: Hero, hp: number): void {
    const chosen = strategyAt(hp, hero, div);
    if (hp > 0 && FRACTIONAL_THRESHOLDS.some((threshold) => strategyAt(hp, hero, threshold) !== chosen))
      context.report('strategy_threshold', hero);
  }

  return {
    roundStarted() {
      for (const hero of heroes) {
        const chooses = hero.effectRoundsLeft === 0 || (beforeEffect && (whenStunned || !hero.effect!.stuns));
        if (chooses) check(hero, hero.hp);
      }
    },
    effectRan({ hero, effect }) {
      if (!beforeEffect && (whenStunned || !effect.stuns)) check(hero, hero.hp);
    },
    roundEnded: (event) => void (heroes = event.heroes),
  };
};

/** The official cases show that the other three classes' gains are rounded down. */
export const strategyRounding: Detector = (context) => ({
  strategyApplied({ hero, strategy, hpBefore }) {
    if (strategy === 'defend' && hero.kind.name !== 'wizard') return;
    const { attackCost, defendGain } = hero.kind.strategies;
    if (hpBefore % (strategy === 'attack' ? attackCost : defendGain) !== 0)
      context.report('strategy_rounding', hero);
  },
});

/** Nobody moves between the start of the fights and the end of the round, so the cells can be read then. */
export const positions: Detector = (context) => {
  const deadBeforeFights = new Set<Hero>();
  const fought = new Map<string, number>();
  return {
    killedByEffect: ({ hero }) => void deadBeforeFights.add(hero),
    fightStarted: ({ first }) => void fought.set(cellKey(first), 0),
    roundEnded({ heroes }) {
      for (const hero of heroes) {
        if (!terrainAt(context.input.terrain, hero)) context.report('off_map', hero);
        const others =
          fought.size === 0 || deadBeforeFights.has(hero) ? undefined : fought.get(cellKey(hero));
        if (others === 2) context.report('crowd', hero);
        if (others !== undefined) fought.set(cellKey(hero), others + 1);
        if (hero.alive) deadBeforeFights.delete(hero);
        else deadBeforeFights.add(hero);
      }
      fought.clear();
    },
  };
};
