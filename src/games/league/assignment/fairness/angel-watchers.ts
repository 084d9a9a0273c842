import type { Hero } from '../../engine/hero.ts';
import { angelKey } from '../../rules/angel-rules.ts';
import { COL_STEPS, ROW_STEPS } from '../../vocabulary.ts';
import { cellKey } from './turn-watchers.ts';
import type { Watcher } from './watcher.ts';

/** Where a hero lies shows only when Spawner comes to one of the two cells that it might lie on. */
export const dyingMoves: Watcher = (watch) => {
  const mirrored = watch.rules['reading.angel_cell'] === 'col_row';
  const doubtfulGraves = new Map<string, Hero>();
  return {
    killedByEffect({ hero }) {
      const move = watch.input.moves[watch.round - 1]!.charCodeAt(hero.id);
      const here = cellKey(hero);
      const there = cellKey({ row: hero.row + ROW_STEPS[move]!, col: hero.col + COL_STEPS[move]! });
      if (here !== there && !hero.effect!.stuns) doubtfulGraves.set(here, hero).set(there, hero);
    },
    angelSpawned({ kind, row, col }) {
      const hero = doubtfulGraves.get(cellKey(mirrored ? { row: col, col: row } : { row, col }));
      if (kind === 'Spawner' && hero) watch.touch('dying_move', hero);
    },
  };
};

export const effectsInGraves: Watcher = (watch) => {
  const deathRounds = new Map<Hero, number>();
  /** How many rounds of its effect a hero would have lost while it was dead. */
  const lost = new Map<Hero, number>();
  const noteDeath = ({ hero }: { hero: Hero }): void => void deathRounds.set(hero, watch.round);
  return {
    killedInFight: noteDeath,
    killedByEffect: noteDeath,
    killedByAngel: noteDeath,
    revived: ({ hero }) => void lost.set(hero, (lost.get(hero) ?? 0) + watch.round - deathRounds.get(hero)!),
    wounded({ hero, effect }) {
      if (effect) lost.delete(hero);
    },
    effectRan({ hero }) {
      if (hero.effectRoundsLeft < (lost.get(hero) ?? 0)) watch.touch('effect_in_grave', hero);
    },
  };
};

export const overhealing: Watcher = (watch) => ({
  angelVisited({ kind, hero, hpBefore }) {
    if (kind !== 'GoodBoy' && kind !== 'SmallAngel') return;
    if (hpBefore + watch.rules[angelKey(kind, hero.kind.name, 'hp')]! > hero.maxHp)
      watch.touch('overheal', hero);
  },
});
