import type { GameInput, Options } from './game-input.ts';
import type { Probing } from './probing.ts';
import type { Random } from './random.ts';
import type { RuleValues } from './rule-table.ts';

/** A place where a script leans on a rule that the game's statement leaves open. */
export interface Ambiguity {
  readonly rule: string;
  /** How far into the script, in the game's own units, which are the same for all its ambiguities. */
  readonly at: Readonly<Record<string, number>>;
  readonly reason: string;
}

/** The game under one rule table, ready to play any number of scripts. */
export interface Reference<Script = unknown> {
  /** The output that a right program gives. */
  play(script: Script): string;
  /** The open rules that could change that output. A script with none is fair. */
  ambiguitiesIn(script: Script): Ambiguity[];
  /** What a script shows that a suite should test and no key of the rules stands for, each as a name for a file. */
  situationsIn(script: Script): string[];
  /** Draws small scripts, not all of them fair. Given a key of the rules, it leans towards those that use it. */
  generator(random: Random, options: Options): (key?: string) => Script;
  readonly probing: Probing<Script>;
}

/** One way to make a script smaller, by leaving out some of a list of things. */
export interface Cut<Script = unknown> {
  count(script: Script): number;
  /** Leaves out those from `start` up to, but not including, `end`. Undefined if the rest is no valid script. */
  without(script: Script, start: number, end: number): Script | undefined;
}

/** A part of an output. */
export interface Section {
  /** To follow "in", as `the results` does. */
  readonly name: string;
  /** Ways to see how it comes about, each as shell text to put after `sim run <input>`. */
  readonly views: readonly string[];
}

/**
 * What grading knows of a game that is set as homework. A script is a parsed input, which only the game reads.
 * `options` are values of the game's `inputOptions`.
 */
export interface Assignment<Script = unknown> {
  /** `changes` to the rules may bring names that an input can use. */
  read(input: GameInput, options: Options, changes?: RuleValues): Script;
  print(script: Script): string;
  /** Its size in words. */
  describe(script: Script): string;
  /** The options that describe a suite of these scripts. */
  optionsOf(scripts: readonly Script[]): Options;
  /** Whether a key of the rules plays a part in inputs of this kind. */
  usesRule(key: string, options: Options): boolean;
  /** About how many moves a play of the script costs. */
  workOf(script: Script): number;
  /** Those that take away most come first. */
  readonly cuts: readonly Cut<Script>[];
  /**
   * What an output first gets wrong, without all that `cuts` change, such as rounds and cells: it is equal for a script
   * and a cut of it that show the same difference. It is given the lines of both outputs from the first that differ.
   */
  gistOf(script: Script, expected: readonly string[], actual: readonly string[]): string;
  /** Two scripts of one kind side by side. The shorter may have to wait, and then play out otherwise than alone. */
  join(first: Script, second: Script): Script;
  /** `changes` are those to the default rules. */
  reference(changes: RuleValues): Reference<Script>;
  /** What to tell a student whose program takes the wrong choice of a rule, as a sentence. */
  adviceOn(key: string, right: string, wrong: string): string;
  /** The section that holds a line (from 1). */
  sectionOf(output: string, line: number): Section;
}
