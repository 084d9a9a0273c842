import { settingsOf, type RuleValues } from '../../core/rule-table.ts';
import { Rulebook } from './engine/rulebook.ts';
import { loadInput } from './input/loader.ts';
import { printInput } from './input/printer.ts';
import { recordResult, type LeagueResult } from './output/result.ts';
import { writeReport } from './output/writer.ts';
import { LEAGUE_RULES } from './rules/table.ts';
import { stageOf, type LeagueInput, type Stage } from './vocabulary.ts';

export interface ParseOptions {
  /** What errors call the text. */
  readonly name?: string;
  /** Makes an input of the other stage an error. */
  readonly stage?: Stage;
}

export interface SimulateOptions {
  /** Changes to the rule table, by key. */
  readonly rules?: RuleValues;
  /** Adds every hit, effect and strategy to the events and to the text. */
  readonly explain?: boolean;
}

export interface Simulation extends LeagueResult {
  /** What `sim` writes for this input. */
  readonly text: string;
}

/** Reads a League input, or throws an `InputError`. */
export const parse = (text: string, { name = '<input>', stage }: ParseOptions = {}): LeagueInput =>
  loadInput({ name, text }, stage);

/** Writes a League input as the text that `parse` reads. */
export const print = (input: LeagueInput): string => printInput(input);

/** Plays a League input, given as text or as data. Either is checked, and a fault is an `InputError`. */
export function simulate(source: string | LeagueInput, { rules, explain }: SimulateOptions = {}): Simulation {
  const input = typeof source === 'string' ? parse(source) : parse(print(source), { stage: stageOf(source) });
  const rulebook = new Rulebook(LEAGUE_RULES.resolve(settingsOf(rules)));
  return { ...recordResult(input, rulebook, explain), text: writeReport(input, rulebook, explain) };
}
