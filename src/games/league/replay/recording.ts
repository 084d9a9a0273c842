import type { Cell, HeroClass, Stage } from '../vocabulary.ts';

/** The ids of the elements through which the page hands the recording to the viewer. */
export const RECORDING_ID = 'recording';
export const VIEWER_ID = 'viewer';

/** A value over time: an entry for round 0, which is the start, and one for each round that changes it. */
export type Timeline<Value> = readonly (readonly [round: number, value: Value])[];

export interface HeroCondition {
  readonly level: number;
  readonly xp: number;
  /** 0 for the dead. */
  readonly hp: number;
  readonly maxHp: number;
  readonly effect?: { readonly stuns: boolean; readonly text: string } | undefined;
}

/** The fight that left the effect of which a hero died. */
export interface EffectCause {
  readonly round: number;
  /** The fight's index among the scenes of that round. */
  readonly scene: number;
  readonly victim: number;
  readonly attacker: string;
}

export interface DeathOrRevival {
  readonly round: number;
  readonly dies: boolean;
  readonly text: string;
  readonly cause?: EffectCause | undefined;
}

export interface HeroRecord {
  readonly name: string;
  readonly class: HeroClass;
  readonly cells: Timeline<readonly [row: number, col: number]>;
  readonly conditions: Timeline<HeroCondition>;
  readonly fates: readonly DeathOrRevival[];
}

export interface SceneLine {
  readonly text: string;
  /** Set on the Great Magician's lines. The others are those of `--explain`. */
  readonly logged?: true;
  /** The arithmetic of a hit. */
  readonly steps?: readonly string[];
}

/** One hero's effect and strategy, one fight or one angel, with all that follows from it. */
export interface Scene extends Cell {
  readonly kind: 'turn' | 'fight' | 'helped' | 'hit';
  readonly heroes: readonly number[];
  readonly deaths: readonly number[];
  readonly lines: readonly SceneLine[];
  readonly cause?: EffectCause;
}

/** All that the viewer knows of a game. The viewer holds no rules, and only shows this. */
export interface Recording {
  readonly stage: Stage;
  readonly terrain: readonly string[];
  readonly heroes: readonly HeroRecord[];
  /** Each round's scenes, by round number. Round 0 is the start, and has none. */
  readonly scenes: readonly (readonly Scene[])[];
  /** The result lines of the text output. */
  readonly results: readonly string[];
}
