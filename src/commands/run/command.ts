import { GAMES } from '../../games/registry.ts';
import { withLoader } from '../../loader/loader.ts';
import { defineCommand } from '../command.ts';
import { SOURCE_OPTIONS, toSources } from '../shared-options.ts';
import { buildRunOptions, openRun } from './open.ts';
import { playRun } from './play.ts';

export const runCommand = defineCommand({
  name: 'run',
  summary: 'Play one game and write its report',
  options: { ...buildRunOptions(GAMES), ...SOURCE_OPTIONS },
  examples: {
    'Play a League input': 'sim input.txt output.txt',
    'See where each number comes from': 'sim input.txt --explain',
    'Change a rule, and print JSON': 'sim input.txt --set knight.hp=800 --format json',
    'Watch a League game in the browser': 'sim input.txt -o game.html --format html',
    'Play a game of your own': 'sim game.yaml --game ./pig.mjs',
    'Play separate files': 'sim --platform p.csv --players h.csv --moves m.csv',
  },
  async run(options, terminal) {
    const run = openRun(GAMES, options, terminal);
    await withLoader(toSources(options), (loader) => {
      const game = loader.findInputGame(run.source);
      terminal.info(`playing ${game.title}`);
      playRun(run, game, terminal.createHuman, loader.paths);
      loader.warnOfIdleBots(terminal.warn);
    });
  },
});
