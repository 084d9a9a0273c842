import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Argv } from 'yargs';
import { makeFolder, readBytes, writeText } from '../../core/files.ts';
import { InputError } from '../../core/input-error.ts';
import { gameNamed } from '../../games/registry.ts';
import { formatTable } from '../../reports/table.ts';
import { examples } from '../examples.ts';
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
    ({ game, out }) => {
      const files = gameNamed(game).sideFiles.map((file) => ({
        ...file,
        path: join(out, file.standard.name),
      }));
      const edited = files.find(
        ({ path, standard }) => existsSync(path) && readBytes(path).toString() !== standard.text,
      );
      if (edited) {
        throw new InputError('has other content, which would be lost; move it or name another folder', {
          file: edited.path,
        });
      }
      makeFolder(out);
      for (const { path, standard } of files) writeText(path, standard.text);
      const rows = files.map(({ path, option, description }) => [path, option, description]);
      print(formatTable({ header: ['file', 'option', 'content'], rows }));
    },
  );
