import type { Game } from '../../core/game.ts';
import { leagueAssignment } from './assignment/assignment.ts';
import { EXPERIMENT_OPTIONS, leagueSampler } from './experiments/sampler.ts';
import { LEAGUE_RULES } from './rules/table.ts';
import { leagueRunner } from './run.ts';

export const league: Game = {
  ...leagueRunner,
  name: 'league',
  rules: LEAGUE_RULES,
  sideFiles: [],
  experimentOptions: EXPERIMENT_OPTIONS,
  sampler: leagueSampler,
  assignment: leagueAssignment,
};
