import type { RuleValues } from './rule-table.ts';
import type { TextFile } from './text-file.ts';

/** The game under one rule table, ready to play any number of scripts. */
export interface Edition<Script> {
  /** The output that a right program gives. */
  play(script: Script): string;
}

/** What grading knows of a game that is set as homework. A script is a parsed input, which only the game reads. */
export interface Assignment<Script = unknown> {
  read(input: TextFile, stage?: 1 | 2): Script;
  /** About how many moves a play of the script costs. */
  workOf(script: Script): number;
  /** `changes` are those to the default rules. */
  editionOf(changes: RuleValues): Edition<Script>;
  /** What to tell a student whose program takes the wrong choice of a rule, as a sentence. */
  adviceOn(key: string, right: string, wrong: string): string;
  /** The part of an output that holds a line (from 1), as in `round 3` or `the results`. */
  sectionOf(output: string, line: number): string;
}
