import type { AngelKind } from './angels.ts';

export const TITLE = 'League of OOP';

export const HERO_CLASSES = ['knight', 'pyromancer', 'rogue', 'wizard'] as const;
export type HeroClass = (typeof HERO_CLASSES)[number];

export const TERRAINS = ['land', 'volcanic', 'desert', 'woods'] as const;
export type Terrain = (typeof TERRAINS)[number];

export type AbilityName =
  'execute' | 'slam' | 'fireblast' | 'ignite' | 'backstab' | 'paralysis' | 'drain' | 'deflect';

export type Stage = 1 | 2;

/** Files write a class or a terrain as its initial. */
export const letterOf = (name: HeroClass | Terrain): string => name.charAt(0).toUpperCase();

export const TERRAIN_LETTERS = TERRAINS.map(letterOf).join('');
export const MOVE_LETTERS = 'UDLR_';

/** A move is the character code of its letter, so that a script's text serves as it is. */
export type Move = number;

function stepTable(back: string, forward: string): Int8Array {
  const steps = new Int8Array(128);
  steps[back.charCodeAt(0)] = -1;
  steps[forward.charCodeAt(0)] = 1;
  return steps;
}

/** How far each move takes a hero. */
export const ROW_STEPS = stepTable('U', 'D');
export const COL_STEPS = stepTable('L', 'R');

export type Writable<Fields> = { -readonly [Name in keyof Fields]: Fields[Name] };

export interface Cell {
  readonly row: number;
  readonly col: number;
}

export interface HeroStart extends Cell {
  readonly class: HeroClass;
}

export interface AngelSpawn extends Cell {
  readonly kind: AngelKind;
}

/** A whole game's script. */
export interface LeagueInput {
  /** One string a row, of the letters L, V, D and W. */
  readonly terrain: readonly string[];
  readonly heroes: readonly HeroStart[];
  /** One string a round, with one of U, D, L, R and _ for each hero. */
  readonly moves: readonly string[];
  /** One list a round. An input with angels is stage 2, and one without is stage 1. */
  readonly angels?: readonly (readonly AngelSpawn[])[];
}

export const stageOf = (input: LeagueInput): Stage => (input.angels ? 2 : 1);
