import type { Hero } from '../../engine/hero.ts';
import { angelKey } from '../../rules/angel-rules.ts';
import { COL_STEPS, ROW_STEPS } from '../../vocabulary.ts';
import { cellKey } from '../cells.ts';
import type { Detector } from './detector.ts';

/** Where a hero lies shows only when Spawner comes to one of the two cells that it might lie on. */
export const dyingMoves: Detector = (context) => {
  const mirrored = context.rules['reading.angel_cell'] === 'col_row';
  const possibleGraves = new Map<string, Hero>();
  return {
    killedByEffect({ hero }) {
      const move = context.input.moves[context.round - 1]!.charCodeAt(hero.id);
      const here = cellKey(hero);
      const there = cellKey({ row: hero.row + ROW_STEPS[move]!, col: hero.col + COL_STEPS[move]! });
      if (here !== there && !hero.effect!.stuns) possibleGraves.set(here, hero).set(there, hero);
    },
    angelSpawned({ kind, row, col }) {
      const hero = possibleGraves.get(cellKey(mirrored ? { row: col, col: row } : { row, col }));
      if (kind === 'Spawner' && hero) context.report('dying_move', hero);
    },
  };
};

export const effectsInGraves: Detector = (context) => {
  const deathRounds = new Map<Hero, number>();
  /** How many rounds of its effect a hero would have lost while it was dead. */
  const lost = new Map<Hero, number>();
  const noteDeath = ({ hero }: { hero: Hero }): void => void deathRounds.set(hero, context.round);
  /** A program that counts a stun down at the move may skip the round in which the effect kills. */
  const diedStunned = new Set<Hero>();
  return {
    roundStarted() {
      for (const hero of diedStunned)
        if (hero.alive && hero.effectRoundsLeft === 0) context.report('effect_in_grave', hero);
    },
    killedInFight: noteDeath,
    killedByEffect({ hero }) {
      noteDeath({ hero });
      if (hero.effect!.stuns) diedStunned.add(hero);
    },
    killedByAngel: noteDeath,
    revived: ({ hero }) =>
      void lost.set(hero, (lost.get(hero) ?? 0) + context.round - deathRounds.get(hero)!),
    wounded({ hero, effect }) {
      if (!effect) return;
      lost.delete(hero);
      diedStunned.delete(hero);
    },
    effectRan({ hero }) {
      if (hero.effectRoundsLeft < (lost.get(hero) ?? 0)) context.report('effect_in_grave', hero);
    },
  };
};

export const overhealing: Detector = (context) => ({
  angelVisited({ kind, hero, hpBefore }) {
    if (kind !== 'GoodBoy' && kind !== 'SmallAngel') return;
    if (hpBefore + context.rules[angelKey(kind, hero.kind.name, 'hp')]! > hero.maxHp)
      context.report('overheal', hero);
  },
});
