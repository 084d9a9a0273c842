// Everything here is kept working in every later release.
export { InputError, type Place } from './core/input-error.ts';
export type { RuleValues } from './core/rule-table.ts';

export {
  parse,
  print,
  simulate,
  type ParseOptions,
  type SimulateOptions,
  type Simulation,
} from './games/league/api.ts';
export type { HeroResult, LeagueEvent } from './games/league/output/result.ts';
export type { AngelKind } from './games/league/angels.ts';
export type { AngelSpawn, HeroClass, HeroStart, LeagueInput } from './games/league/vocabulary.ts';

export { check, type CheckedCase, type CheckOptions } from './grading/check.ts';
export type { Comparison } from './grading/compare.ts';
export { grade } from './grading/grade/grade.ts';
export type { GradeOptions } from './grading/grade/options.ts';
export type {
  GradedCase,
  GradedDiagnosis,
  GradedSubmission,
  GradeResults,
  Verdict,
} from './grading/grade/results.ts';

export { balance, type BalanceOptions } from './balance/api.ts';
export type { BalanceResults, VariantResult } from './balance/results.ts';
export type { Estimate } from './balance/statistics/intervals.ts';

export { play, type Bot, type PlayOptions, type PlayResult, type Scenario, type Turn } from './games/play.ts';
