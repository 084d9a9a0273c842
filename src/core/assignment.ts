import type { Diagnoser, DiagnoserSetup } from './diagnosis.ts';
import type { GameInput, Options } from './game-input.ts';
import type { Random } from './random.ts';
import type { RuleValues } from './rule-table.ts';
import type { Cut } from './shrinker.ts';

/** A place where a script depends on an open rule, which is one that the game's statement does not settle. */
export interface Ambiguity {
  readonly rule: string;
  /** How far into the script it comes, in the game's own units. All ambiguities of a game use the same keys. */
  readonly at: Readonly<Record<string, number>>;
  readonly reason: string;
}

/** A right program under one rule table. */
export interface Reference<Script = unknown> {
  /** Gives the expected output. */
  play(script: Script): string;
  /** Finds the open rules that could change the output. A script with none is fair. */
  findAmbiguities(script: Script): Ambiguity[];
  /** Lists what a script tests apart from the keys of the rule table. Each name is fit for a file. */
  listSituations(script: Script): string[];
  /** The generator draws small scripts, not all of them fair. Given a key of the rules, it favours scripts that use it. */
  createGenerator(random: Random, options: Options): (key?: string) => Script;
}

/** A part of an output. */
export interface Section {
  /** Words that can follow "in", such as `the results`. */
  readonly name: string;
  /** Ways to see how the section comes about, each as shell text to put after `sim run <input>`. */
  readonly views: readonly string[];
}

/**
 * What grading knows of a game that is set as homework. A script is a parsed input, which only the game reads.
 * `options` are values of the game's `inputOptions`, and `changes` are a course's changes to the default rules.
 */
export interface Assignment<Script = unknown> {
  /** `changes` matter because they can add names that an input may use. */
  read(input: GameInput, options: Options, changes?: RuleValues): Script;
  print(script: Script): string;
  /** Tells a script's size in words. */
  describe(script: Script): string;
  /** Gives the options that describe a suite of these scripts. */
  inferOptions(scripts: readonly Script[]): Options;
  /** Whether a key of the rules plays a part in inputs with these options. */
  usesRule(key: string, options: Options): boolean;
  /** Estimates how many moves it takes to play a script. */
  estimateWork(script: Script): number;
  /** Puts two scripts side by side in one. The shorter may have to wait, and can then play out otherwise than alone. */
  join(first: Script, second: Script): Script;

  /** Gives the rules in Markdown, with all that a student needs to write a right program for such inputs. */
  formatStatement(changes: RuleValues, options: Options): string;
  reference(changes: RuleValues): Reference<Script>;
  /** Finds the section that holds a line (from 1). */
  findSection(output: string, line: number): Section;

  /** Sorted by how much of the input each cut removes, largest first. */
  readonly cuts: readonly Cut<Script>[];
  /**
   * Gives a text that is equal for a script and for a cut of it exactly if both outputs first go wrong in the same way.
   * It is given the lines of both outputs, from the first that differ.
   */
  classifyDifference(script: Script, expected: readonly string[], actual: readonly string[]): string;

  createDiagnoser(setup: DiagnoserSetup<Script>): Diagnoser;
}
