export const HERO_CLASSES = ['warrior', 'sorcerer', 'paladin'] as const;
export type HeroClass = (typeof HERO_CLASSES)[number];

/** In the order of the draw that picks one. */
export const MONSTER_KINDS = ['dragon', 'exoskeleton', 'spirit'] as const;
export type MonsterKind = (typeof MONSTER_KINDS)[number];

export const DIRECTIONS = ['up', 'down', 'left', 'right'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const ELEMENTS = ['fire', 'ice', 'lightning'] as const;
export type Element = (typeof ELEMENTS)[number];

/** What a potion can raise. */
export const ATTRIBUTES = ['hp', 'mp', 'str', 'dex', 'agi'] as const;
export type Attribute = (typeof ATTRIBUTES)[number];

export const BATTLE_ENDS = ['victory', 'defeat', 'flight', 'stalemate'] as const;
export type BattleEnd = (typeof BATTLE_ENDS)[number];

export const RUN_ENDS = ['goal', 'step_cap'] as const;
export type RunEnd = (typeof RUN_ENDS)[number];
