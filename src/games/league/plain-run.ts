import type { TextFile } from '../../core/text-file.ts';
import { Rulebook } from './engine/rulebook.ts';
import { loadInput } from './input/loader.ts';
import { writeReport } from './output/writer.ts';
import { LEAGUE_RULES } from './rules/table.ts';

/** The descriptor's `run` with no options, for a caller that cannot afford to load the descriptor's libraries. */
export const runPlain = (file: TextFile): string =>
  writeReport(loadInput(file), new Rulebook(LEAGUE_RULES.defaults));
