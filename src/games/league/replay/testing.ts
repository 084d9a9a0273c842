import { Random } from '../../../core/random.ts';
import { STANDARD_KINDS } from '../angels.ts';
import { HERO_CLASSES, type LeagueInput } from '../vocabulary.ts';

/** The Rogue deals 300 a fight and leaves a Paralysis of 50; the Wizard deals 130, and dies in round 2. */
export const WIZARD_AND_ROGUE: LeagueInput = {
  terrain: ['L'],
  heroes: [
    { class: 'wizard', row: 0, col: 0 },
    { class: 'rogue', row: 0, col: 0 },
  ],
  moves: ['__', '__'],
};

/** A stage 2 game of random walks, some of which leave the map. */
export function randomGame(side: number, heroes: number, rounds: number, angelsARound: number): LeagueInput {
  const random = new Random(1);
  const list = <Item>(length: number, make: () => Item) => Array.from({ length }, make);
  const letters = (length: number, from: string) => list(length, () => random.pick(from.split(''))).join('');
  const places = Array.from({ length: side }, (_, at) => at);
  const cell = () => ({ row: random.pick(places), col: random.pick(places) });
  return {
    terrain: list(side, () => letters(side, 'LVDW')),
    heroes: list(heroes, () => ({ class: random.pick(HERO_CLASSES), ...cell() })),
    moves: list(rounds, () => letters(heroes, 'UDLR_')),
    angels: list(rounds, () => list(angelsARound, () => ({ kind: random.pick(STANDARD_KINDS), ...cell() }))),
  };
}

/** The Rogue walks away after one fight, and its Paralysis kills the Wizard in round 3. */
export const DEATH_BY_PARALYSIS: LeagueInput = {
  ...WIZARD_AND_ROGUE,
  terrain: ['LL'],
  moves: ['__', '_R', '__'],
};
