import type { Game } from '../../core/game.ts';
import { leagueAssignment } from './assignment/assignment.ts';
import { EXPERIMENT_OPTIONS, leagueSampler } from './experiments/sampler.ts';
import { LEAGUE_RULES } from './rules/table.ts';
import { PARTS, runLeague } from './run.ts';
import { TITLE } from './vocabulary.ts';

export const league: Game = {
  name: 'league',
  title: TITLE,
  rules: LEAGUE_RULES,
  parts: PARTS,
  sideFiles: [],
  inputOptions: {
    stage: {
      description: "League's stage, 1 or 2; an input of the other is an error",
      range: { kind: 'whole', min: 1, max: 2 },
    },
  },
  runOptions: { explain: { description: "Show every hit's arithmetic, effect, strategy and gift" } },
  run: runLeague,
  experimentOptions: EXPERIMENT_OPTIONS,
  sampler: leagueSampler,
  assignment: leagueAssignment,
};
