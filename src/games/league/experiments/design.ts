import type { ExperimentDesign } from '../../../core/experiment.ts';
import { InputError } from '../../../core/input-error.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { grouped } from '../../../core/wording.ts';
import { loadPlatform } from '../input/parts-loader.ts';
import type { LeagueRules } from '../rules/table.ts';
import { arena } from './arena.ts';
import { matchups } from './matchups.ts';
import { ARENA_ROUNDS, MATCHUP_ROUNDS, MAX_SIDE, OPTIONS } from './options.ts';

function readPlatform(file: TextFile): { platform: string[]; rows: number; cols: number } {
  const platform = loadPlatform(file);
  const [rows, cols] = [platform.length, platform[0]!.length];
  if (Math.max(rows, cols) <= MAX_SIDE) return { platform, rows, cols };
  const reason = `the map is ${rows} by ${cols}, and an arena's sides are at most ${grouped(MAX_SIDE)}`;
  throw new InputError(reason, { file: file.name });
}

export const LEAGUE_EXPERIMENTS: ExperimentDesign = {
  options: OPTIONS,
  prepare(variant, host) {
    const rules = variant.rules as LeagueRules;
    const { setup, platform, rounds, levels, ...sizes } = OPTIONS.parse(variant.options);
    if (setup === 'matchups') return matchups(rules, [...new Set(levels)], rounds ?? MATCHUP_ROUNDS);
    const map = platform === undefined ? {} : readPlatform(host.read(platform));
    return arena(rules, { ...sizes, ...map, rounds: rounds ?? ARENA_ROUNDS });
  },
};
