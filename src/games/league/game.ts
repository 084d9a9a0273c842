import type { Game } from '../../core/game.ts';
import { leagueAssignment } from './assignment/assignment.ts';
import { LEAGUE_EXPERIMENTS } from './experiments/design.ts';
import { LEAGUE_RULES } from './rules/table.ts';
import { PARTS, runLeague } from './run.ts';

export const league: Game = {
  name: 'league',
  title: 'League of OOP',
  rules: LEAGUE_RULES,
  parts: PARTS,
  sideFiles: [],
  run: runLeague,
  experiments: LEAGUE_EXPERIMENTS,
  assignment: leagueAssignment,
};
