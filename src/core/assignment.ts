import type { GameInput } from './game.ts';
import { InputError } from './input-error.ts';
import type { Random } from './random.ts';
import type { RuleValues } from './rule-table.ts';

/** A place where a script leans on a rule that the game's statement leaves open. */
export interface Doubt {
  readonly rule: string;
  /** From 1. */
  readonly round: number;
  readonly reason: string;
}

/** The game under one rule table, ready to play any number of scripts. */
export interface Edition<Script = unknown> {
  /** The output that a right program gives. */
  play(script: Script): string;
  /** The open rules that could change that output. A script with none is fair. */
  doubtsAbout(script: Script): Doubt[];
  /** What a script shows that a suite should test and no key of the rules stands for, each as a name for a file. */
  situationsIn(script: Script): string[];
  /** Draws small scripts, not all of them fair. Given a key of the rules, it leans towards those that use it. */
  drafter(random: Random, stage: 1 | 2): (key?: string) => Script;
}

/** One way to make a script smaller, by leaving out some of a list of things, such as its rounds. */
export interface Cut<Script = unknown> {
  count(script: Script): number;
  /** Leaves out those from `start` up to, but not including, `end`. Undefined if the rest is no valid script. */
  without(script: Script, start: number, end: number): Script | undefined;
}

/** What grading knows of a game that is set as homework. A script is a parsed input, which only the game reads. */
export interface Assignment<Script = unknown> {
  read(input: GameInput, stage?: 1 | 2): Script;
  print(script: Script): string;
  /** Its size in words, as in `2 heroes, 3 rounds`. */
  describe(script: Script): string;
  stageOf(script: Script): 1 | 2;
  /** About how many moves a play of the script costs. */
  workOf(script: Script): number;
  /** Those that take away most come first. */
  readonly cuts: readonly Cut<Script>[];
  /** `changes` are those to the default rules. */
  editionOf(changes: RuleValues): Edition<Script>;
  /** The first stage in which a key of the rules plays a part. */
  stageOfRule(key: string): 1 | 2;
  /** What to tell a student whose program takes the wrong choice of a rule, as a sentence. */
  adviceOn(key: string, right: string, wrong: string): string;
  /** The part of an output that holds a line (from 1), as in `round 3` or `the results`. */
  sectionOf(output: string, line: number): string;
}

/** For work that may run into a limit of the game, or an input that is not the game's, and just has no result then. */
export function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
