import type { Assignment } from '../../../core/assignment.ts';
import { settingsOf } from '../../../core/rule-table.ts';
import { Rulebook } from '../engine/rulebook.ts';
import { loadInput } from '../input/loader.ts';
import { writeReport } from '../output/writer.ts';
import { LEAGUE_RULES } from '../rules/table.ts';
import type { LeagueInput } from '../vocabulary.ts';
import { adviceOn } from './advice.ts';
import { sectionOf } from './sections.ts';

export const leagueAssignment: Assignment<LeagueInput> = {
  read: loadInput,
  workOf: ({ heroes, moves, angels = [] }) => heroes.length * (moves.length + 1) + angels.flat().length,
  editionOf(changes) {
    const rules = LEAGUE_RULES.resolve(settingsOf(changes));
    const rulebook = new Rulebook(rules);
    return { play: (script) => writeReport(script, rulebook) };
  },
  adviceOn,
  sectionOf,
};
