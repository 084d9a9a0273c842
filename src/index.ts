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
} from './commands/simulate.ts';
export type { HeroResult, LeagueEvent } from './games/league/output/result.ts';
export type { AngelKind } from './games/league/angels.ts';
export type { AngelSpawn, HeroClass, HeroStart, LeagueInput } from './games/league/vocabulary.ts';

export { check, type CheckOptions } from './commands/check.ts';
export type { CheckedCase } from './grading/check.ts';
export type { Comparison } from './grading/suite/compare.ts';
export { grade, type GradeOptions } from './commands/grade.ts';
export type {
  GradedCase,
  GradedDiagnosis,
  GradedFinding,
  GradedSubmission,
  GradeResults,
  ScorePart,
  Verdict,
} from './grading/gradebook/results.ts';

export { balance, type BalanceOptions } from './commands/balance.ts';
export type { Results as BalanceResults, VariantResult } from './balance/results/results.ts';
export type { Estimate } from './balance/statistics/intervals.ts';

export { tournament, type TournamentOptions } from './commands/tournament.ts';
export type { AbsentBot, PairResult, Rating, TournamentResults } from './balance/tournament/standings.ts';

export { play, type PlayOptions, type PlayResult, type ScenarioFields as Scenario } from './commands/play.ts';
export type { BotFunction as Bot, Turn } from './turns/bots.ts';
export type { GameModule } from './loader/game-module.ts';
