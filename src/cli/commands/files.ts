import { join } from 'node:path';
import type { Argv } from 'yargs';
import { gameNamed } from '../../games/registry.ts';
import { formatTable } from '../../reports/table.ts';
import { examples } from '../examples.ts';
import { warn } from '../log.ts';
import { textOption } from '../options.ts';
import { GAME_WITH_FILES } from '../game-options.ts';
import { print } from '../streams.ts';

export const filesCommand = (cli: Argv): Argv =>
  cli.command(
    'files <game>',
    "Write out a game's standard content, to edit",
    (command) =>
      command
        .positional('game', GAME_WITH_FILES)
        .option('out', { ...textOption('out', 'The folder to write into'), demandOption: true })
        .example(
          examples({
            "Write Quest's map and catalogues": 'sim files quest --out content',
            "Write Duel's monsters and magic cards": 'sim files duel --out content',
          }),
        ),
    async ({ game, out: folder }) => {
      const { OutFolder } = await import('../../core/out-folder.ts');
      const { name, sideFiles } = gameNamed(game);
      // Each game has its own manifest, so that one folder can hold the content of several.
      const layout = { manifest: `.written-${name}.json` };
      await OutFolder.open({ folder, inputs: [], onWarning: warn }, layout, (out) => {
        for (const { standard } of sideFiles) out.write(standard.name, standard.text);
        out.commit();
      });
      const rows = sideFiles.map(({ standard, option, description }) => [
        join(folder, standard.name),
        option,
        description,
      ]);
      print(formatTable({ header: ['file', 'option', 'content'], rows }));
    },
  );
