import type { Argv } from 'yargs';
import { fileHost } from '../../core/file-host.ts';
import type { GameInput } from '../../core/game-input.ts';
import { FORMATS } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import { given } from '../../core/lists.ts';
import { DEFAULT_GAME, runInput } from '../../games/registry.ts';
import { withLoader } from '../../loader/loader.ts';
import { isTurnGame, withBots } from '../../turns/describe.ts';
import { RUN_OPTIONS } from '../game-options.ts';
import { Human } from '../human.ts';
import { log, warn } from '../log.ts';
import { choiceOption, RULE_OPTIONS, settingsFrom, textOption } from '../options.ts';
import { SOURCE_OPTIONS, sourcesFrom } from '../source-options.ts';
import { readInput, writeOutput } from '../streams.ts';
import { formatSuggestedBy } from './run-format.ts';

const PART_OPTIONS = Object.fromEntries(
  DEFAULT_GAME.parts.map(({ name, description }) => [name, textOption(name, description)]),
);

/** The paths of the separate files that were given, by part. */
function partPaths(args: Readonly<Record<string, unknown>>): [string, string][] {
  return DEFAULT_GAME.parts.flatMap(({ name }) =>
    typeof args[name] === 'string' ? [[name, args[name]]] : [],
  );
}

function readSource(input: string | undefined, parts: readonly [string, string][]): GameInput {
  if (parts.length > 0) {
    if (input !== undefined)
      throw new InputError('give one input or separate files, not both; -o names the output');
    return { parts: Object.fromEntries(parts.map(([name, path]) => [name, readInput(path)])) };
  }
  if (input === undefined)
    throw new InputError('name an input, as in "sim input.txt output.txt"; see "sim --help"');
  return readInput(input);
}

export const runCommand = (cli: Argv): Argv =>
  cli.command(
    ['run [input] [output]', '$0'],
    'Play one game and write its report',
    (command) =>
      command
        .positional('input', {
          type: 'string',
          describe: 'A League input, a .yaml or .json scenario, or - for stdin',
        })
        .positional('output', { type: 'string', describe: 'Where the report goes (default: stdout)' })
        // Without this, yargs takes a lone `-` for a flag.
        .nargs({ input: 1, output: 1 })
        .options({
          o: textOption('o', 'The output, as a flag'),
          format: choiceOption('format', 'The form of the report (default: text)', FORMATS),
          ...RUN_OPTIONS.flags,
          ...RULE_OPTIONS,
          ...SOURCE_OPTIONS,
          ...PART_OPTIONS,
        })
        .group(Object.keys(PART_OPTIONS), 'A League input as separate files:')
        .example('sim input.txt output.txt', 'Play a League input')
        .example('sim input.txt --explain', 'See where each number comes from')
        .example('sim input.txt --set knight.hp=800 --format json', 'Change a rule, and print JSON')
        .example('sim input.txt -o game.html --format html', 'Watch a League game in the browser')
        .example('sim game.yaml --game ./pig.mjs', 'Play a game of your own')
        .example('sim --platform p.csv --players h.csv --moves m.csv', 'Play separate files'),
    async (args) => {
      const { input, format = 'text' } = args;
      const [output, rival] = given(args.output, args.o);
      if (rival !== undefined) throw new InputError('the output is named twice; drop the second path or -o');
      const parts = partPaths(args);
      const source = readSource(input, parts);
      const host = fileHost(input ?? '.', warn);
      const request = { format, settings: settingsFrom(args), options: RUN_OPTIONS.valuesIn(args) };
      await withLoader(sourcesFrom(args), (loader) => {
        const game = loader.gameOf(source);
        log.info('playing %s', game.title);
        const human = isTurnGame(game) ? new Human(input!, game.userCode?.flags) : undefined;
        const report = runInput(source, request, host, withBots(game, given(human)));
        human?.finish();
        loader.warnOfIdleBots(warn);
        // The report shows all that is hidden, which would spoil a game that is to go on.
        if (human?.hasLeft && output === undefined) return;
        const read = [
          ...given(input, args.rules),
          ...parts.map(([, path]) => path),
          ...host.paths,
          ...loader.paths,
        ];
        writeOutput(output, report, read);
      });
      const meant = args.format === undefined && formatSuggestedBy(output);
      if (meant) warn(`${output} was written as plain text; did you mean --format ${meant}?`);
    },
  );
