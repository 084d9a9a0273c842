import type { GameInput, Options } from '../../core/game-input.ts';
import type { InputPart, Runner } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import { listed } from '../../core/wording.ts';
import type { AngelKind } from './angels.ts';
import { Rulebook } from './engine/rulebook.ts';
import { loadInput } from './input/loader.ts';
import { loadParts } from './input/parts-loader.ts';
import { writeReport } from './output/writer.ts';
import { LEAGUE_RULES } from './rules/table.ts';
import { TITLE, type LeagueInput, type Stage } from './vocabulary.ts';

const PARTS: readonly InputPart[] = [
  { name: 'platform', required: true, description: 'The map: one line a row' },
  { name: 'players', required: true, description: 'The heroes: CSV with class,row,col' },
  { name: 'moves', required: true, description: 'The moves: one line a round' },
  { name: 'angels', required: false, description: 'The angels of stage 2: CSV with round,angel,row,col' },
];

export const readStageOption = ({ stage }: Options): Stage | undefined => stage as Stage | undefined;

export function loadGameInput(input: GameInput, options: Options, kinds: readonly AngelKind[]): LeagueInput {
  const stage = readStageOption(options);
  if (!('parts' in input)) return loadInput(input, stage, kinds);
  const { platform, players, moves, angels } = input.parts;
  if (!platform || !players || !moves) {
    const missing = PARTS.filter(({ name, required }) => required && !input.parts[name]).map(
      ({ name }) => name,
    );
    throw new InputError(`an input in separate files also needs its ${listed(missing, 'and')}`);
  }
  if (stage === 1 && angels)
    throw new InputError('stage 1 was asked for, which has no angels', { file: angels.name });
  if (stage === 2 && !angels) throw new InputError('stage 2 was asked for, which needs an angels file');
  return loadParts({ platform, players, moves, angels }, kinds);
}

/** League with only its text report, so that the quick bundle needs none of the libraries of the other formats. */
export const textRunner: Runner = {
  title: TITLE,
  parts: PARTS,
  inputOptions: {
    stage: {
      description: "League's stage, 1 or 2; an input of the other is an error",
      range: { kind: 'whole', min: 1, max: 2 },
    },
  },
  runOptions: { explain: { description: "Show every hit's arithmetic, effect, strategy and gift" } },
  run(source, { settings, options }) {
    const rulebook = new Rulebook(LEAGUE_RULES.resolve(settings));
    return writeReport(
      loadGameInput(source, options, rulebook.angelKinds),
      rulebook,
      options.explain === true,
    );
  },
};
