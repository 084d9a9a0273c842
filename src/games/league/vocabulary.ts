import type { AngelKind } from './angels.ts';

export const TITLE = 'League of OOP';

export const HERO_CLASSES = ['knight', 'pyromancer', 'rogue', 'wizard'] as const;
export type HeroClass = (typeof HERO_CLASSES)[number];

export type ByClass<Value> = Readonly<Record<HeroClass, Value>>;

export const TERRAINS = ['land', 'volcanic', 'desert', 'woods'] as const;
export type Terrain = (typeof TERRAINS)[number];

export type AbilityName =
  'execute' | 'slam' | 'fireblast' | 'ignite' | 'backstab' | 'paralysis' | 'drain' | 'deflect';

export type Stage = 1 | 2;

/** Files write a class or a terrain as its initial. */
export const toLetter = (name: HeroClass | Terrain): string => name.charAt(0).toUpperCase();

export const TERRAIN_LETTERS = TERRAINS.map(toLetter).join('');
export const MOVE_LETTERS = 'UDLR_';

/** A move is the character code of its letter, so that an input's line of moves needs no conversion. */
export type Move = number;

function buildStepTable(back: string, forward: string): Int8Array {
  const steps = new Int8Array(128);
  steps[back.charCodeAt(0)] = -1;
  steps[forward.charCodeAt(0)] = 1;
  return steps;
}

/** How far each move takes a hero, indexed by the move. */
export const ROW_STEPS = buildStepTable('U', 'D');
export const COL_STEPS = buildStepTable('L', 'R');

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

/** One whole game: the map, the heroes, their moves and the angels. */
export interface LeagueInput {
  /** One string a row, of the letters L, V, D and W. */
  readonly terrain: readonly string[];
  readonly heroes: readonly HeroStart[];
  /** One string a round, with one of U, D, L, R and _ for each hero. */
  readonly moves: readonly string[];
  /** One list a round. An input with angels is stage 2, and one without is stage 1. */
  readonly angels?: readonly (readonly AngelSpawn[])[];
}

export const detectStage = (input: LeagueInput): Stage => (input.angels ? 2 : 1);

export const LIMITS = {
  cells: 100_000_000,
  heroes: 1_000_000,
  rounds: 1_000_000,
  angels: 5_000_000,
  /** Changed XP rules can make levels grow geometrically, and each level is a step and a line of the log. */
  level: 1_000_000,
  /** Many angels over a crowd make a report far larger than its input. */
  reportCharacters: 400_000_000,
} as const;
