import type { Cut } from '../../core/shrinker.ts';

/** An input in a form that can be cut. */
export interface Cuttable<Script = unknown> {
  readonly script: Script;
  readonly cuts: readonly Cut<Script>[];
  /** The forms of a script that has just been cut which may be valid, with its counts set right. */
  repair(script: Script): Script[];
  print(script: Script): string;
  /** Tells a script's size in words. */
  describe(script: Script): string;
  /**
   * True if the last cut took from something that the rest looks things up in, such as a table of exchange rates. No
   * rule tells which rows a command needs, so such a cut must change neither the right value nor the wrong one.
   */
  mustKeepValues(script: Script): boolean;
}
