import type { Ambiguity, Reference } from '../../../core/assignment.ts';
import type { Options } from '../../../core/game-input.ts';
import type { Random } from '../../../core/random.ts';
import {
  toSettings,
  type Rule,
  type RuleTable,
  type RuleValue,
  type RuleValues,
} from '../../../core/rule-table.ts';
import { Rulebook } from '../engine/rulebook.ts';
import { writeReport } from '../output/writer.ts';
import { LEAGUE_RULES, type LeagueRules } from '../rules/table.ts';
import { readStageOption } from '../run.ts';
import type { LeagueInput, Stage } from '../vocabulary.ts';
import { findAmbiguities } from './fairness/ambiguities.ts';
import { createScriptGenerator } from './generator/generator.ts';
import { listSituations } from './situations/situations.ts';

/** The keys of angels and strategies, and the readings that only they bring to light. */
const STAGE_2_KEY =
  /^angel\.|\.(attack|defend)\.|^reading\.(strategy_\w+|heal_cap|revival|execute_on_knight|angel_cell)$/;

export const chooseStage = (options: Options): Stage => readStageOption(options) ?? 2;

export const usesRule = (key: string, options: Options): boolean =>
  chooseStage(options) === 2 || !STAGE_2_KEY.test(key);

/** A key of the rule table, with the value that is right in a course. */
export interface KeyedRule {
  readonly key: string;
  readonly rule: Rule;
  readonly right: RuleValue;
}

/** A program that plays League by one rule table, and has no other mistake. */
export class LeagueReference implements Reference<LeagueInput> {
  readonly rules: LeagueRules;
  readonly rulebook: Rulebook;

  /** `changes` are the differences from the default rules. */
  constructor(private readonly changes: RuleValues) {
    this.rules = LEAGUE_RULES.resolve(toSettings(changes));
    this.rulebook = new Rulebook(this.rules);
  }

  /** Gives a program that has these further rules wrong. */
  withMistake(mistake: RuleValues): LeagueReference {
    return new LeagueReference({ ...this.changes, ...mistake });
  }

  /** Lists every key of the rule table, with those of any angels that the course has added. */
  listRules(): KeyedRule[] {
    const settings = toSettings(this.changes);
    const table: RuleTable = LEAGUE_RULES.forRun({ settings });
    const values = table.resolve(settings);
    return Array.from(table.rules, ([key, rule]) => ({ key, rule, right: values[key]! }));
  }

  findRule(key: string): KeyedRule {
    return this.listRules().find((one) => one.key === key)!;
  }

  play(script: LeagueInput): string {
    return writeReport(script, this.rulebook);
  }

  findAmbiguities(script: LeagueInput): Ambiguity[] {
    return findAmbiguities(script, this.rules, this.rulebook);
  }

  readonly isFair = (script: LeagueInput): boolean => this.findAmbiguities(script).length === 0;

  listSituations(script: LeagueInput): string[] {
    return listSituations(script, this.rules, this.rulebook);
  }

  createGenerator(random: Random, options: Options): (key?: string) => LeagueInput {
    const { rules, rulebook, isFair } = this;
    return createScriptGenerator({ random, stage: chooseStage(options), rules, rulebook, isFair });
  }
}
