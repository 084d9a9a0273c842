import type { Argv } from 'yargs';
import { GAMES } from '../../games/registry.ts';
import { withLoader } from '../../loader/loader.ts';
import { examples } from '../examples.ts';
import { log, warn } from '../log.ts';
import { runOptionsOf } from '../run/options.ts';
import { playRun } from '../run/play.ts';
import { openRun } from '../run/run.ts';
import { SOURCE_OPTIONS, sourcesFrom } from '../source-options.ts';

const OPTIONS = runOptionsOf(GAMES);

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
        .options({ ...OPTIONS.table, ...SOURCE_OPTIONS })
        .group([...OPTIONS.parts], 'A League input as separate files:')
        .example(
          examples({
            'Play a League input': 'sim input.txt output.txt',
            'See where each number comes from': 'sim input.txt --explain',
            'Change a rule, and print JSON': 'sim input.txt --set knight.hp=800 --format json',
            'Watch a League game in the browser': 'sim input.txt -o game.html --format html',
            'Play a game of your own': 'sim game.yaml --game ./pig.mjs',
            'Play separate files': 'sim --platform p.csv --players h.csv --moves m.csv',
          }),
        ),
    async (args) => {
      const run = openRun(args, OPTIONS, warn);
      await withLoader(sourcesFrom(args), (loader) => {
        const game = loader.gameOf(run.source);
        log.info('playing %s', game.title);
        playRun(run, game, loader.paths);
        loader.warnOfIdleBots(warn);
      });
    },
  );
