import type { Argv } from 'yargs';
import { GAMES } from '../../games/registry.ts';
import { withLoader } from '../../loader/loader.ts';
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
        .example('sim input.txt output.txt', 'Play a League input')
        .example('sim input.txt --explain', 'See where each number comes from')
        .example('sim input.txt --set knight.hp=800 --format json', 'Change a rule, and print JSON')
        .example('sim input.txt -o game.html --format html', 'Watch a League game in the browser')
        .example('sim game.yaml --game ./pig.mjs', 'Play a game of your own')
        .example('sim --platform p.csv --players h.csv --moves m.csv', 'Play separate files'),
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
