// The options of `sim run`, and the reading of its input. The quick start needs both, so this file loads no game.
import { fileHost, type FileHost } from '../../core/file-host.ts';
import type { GameInput } from '../../core/game-input.ts';
import { FORMATS, type Runner, type RunRequest } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import { given } from '../../core/lists.ts';
import {
  fillDefaults,
  oneOf,
  PATH,
  pickValues,
  type FlagValues,
  type Option,
  type OptionTable,
} from '../../core/options.ts';
import type { Terminal } from '../command.ts';
import { buildGameOptions, readSettings, RULE_OPTIONS } from '../rule-options.ts';

const FILE_OPTIONS = {
  input: { type: PATH, help: 'A League input, a .yaml or .json scenario, or - for stdin', positional: true },
  output: { type: PATH, help: 'Where the report goes (default: stdout)', positional: true },
  o: { type: PATH, help: 'The output, as a flag' },
  format: { type: oneOf(FORMATS), help: 'The form of the report', default: 'text' },
} as const satisfies OptionTable;

type CommonOptions = typeof FILE_OPTIONS & typeof RULE_OPTIONS;

export type RunValues = FlagValues<CommonOptions>;

const buildPlayOptions = (games: readonly Runner[]): OptionTable =>
  buildGameOptions(games.flatMap((game) => [game.inputOptions, game.runOptions]));

/** The options that name the separate files of an input. */
const buildPartOptions = (games: readonly Runner[]): OptionTable =>
  Object.fromEntries(
    games
      .flatMap((game) => game.parts)
      .map(({ name, description }): [string, Option] => [
        name,
        { type: PATH, help: description, heading: 'A League input as separate files:' },
      ]),
  );

/** The options of `sim run` for these games, apart from those that load a user's code. */
export const buildRunOptions = (games: readonly Runner[]): CommonOptions => ({
  ...FILE_OPTIONS,
  ...buildPlayOptions(games),
  ...RULE_OPTIONS,
  ...buildPartOptions(games),
});

/** One `sim run`: what is to be played, and where its report goes. */
export interface OpenedRun {
  readonly source: GameInput;
  readonly request: RunRequest;
  readonly host: FileHost;
  readonly input: string | undefined;
  readonly output: string | undefined;
  /** Refuses to replace a file that the run has read, or one of `alsoRead`. */
  write(report: string, alsoRead?: readonly string[]): void;
}

function readSource(
  input: string | undefined,
  parts: readonly [string, string][],
  readInput: Terminal['readInput'],
): GameInput {
  if (parts.length > 0) {
    if (input !== undefined)
      throw new InputError('give one input or separate files, not both; -o names the output');
    return { parts: Object.fromEntries(parts.map(([name, path]) => [name, readInput(path)])) };
  }
  if (input === undefined)
    throw new InputError('name an input, as in "sim input.txt output.txt"; see "sim --help"');
  return readInput(input);
}

export function openRun(
  games: readonly Runner[],
  options: RunValues,
  { readInput, writeOutput, warn }: Pick<Terminal, 'readInput' | 'writeOutput' | 'warn'>,
): OpenedRun {
  const { input, format } = fillDefaults(FILE_OPTIONS, options);
  const [output, rival] = given(options.output, options.o);
  if (rival !== undefined) throw new InputError('the output is named twice; drop the second path or -o');
  const parts = Object.entries(pickValues(buildPartOptions(games), options)).filter(
    (part): part is [string, string] => part[1] !== undefined,
  );
  const host = fileHost(input ?? '.', warn);
  return {
    source: readSource(input, parts, readInput),
    request: {
      format,
      settings: readSettings(options),
      options: pickValues(buildPlayOptions(games), options),
    },
    host,
    input,
    output,
    write(report, alsoRead = []) {
      const read = [...given(input, options.rules), ...parts.map(([, path]) => path), ...host.paths];
      writeOutput(output, report, [...read, ...alsoRead]);
      const meant =
        options.format === undefined && /\.(html|json|csv)$/i.exec(output ?? '')?.[1]?.toLowerCase();
      if (meant) warn(`${output!} was written as plain text; did you mean --format ${meant}?`);
    },
  };
}
