import type { Game } from '../../core/game.ts';
import { leagueAssignment } from './assignment/assignment.ts';
import { EXPERIMENT_OPTIONS, leagueSampler } from './experiments/sampler.ts';
import { runInAnyFormat } from './formats.ts';
import { LEAGUE_RULES } from './rules/table.ts';
import { textRunner } from './run.ts';

export const league: Game = {
  ...textRunner,
  name: 'league',
  rules: LEAGUE_RULES,
  sideFiles: [],
  run: runInAnyFormat,
  experimentOptions: EXPERIMENT_OPTIONS,
  sampler: leagueSampler,
  assignment: leagueAssignment,
};
