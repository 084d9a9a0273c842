import { join } from 'node:path';
import { PATH } from '../core/options.ts';
import { findGameByName } from '../games/registry.ts';
import { formatTable } from '../reports/table.ts';
import { defineCommand } from './command.ts';
import { GAME_WITH_FILES_OPTION } from './shared-options.ts';

export const filesCommand = defineCommand({
  name: 'files',
  summary: "Write out a game's standard content, to edit",
  options: {
    game: GAME_WITH_FILES_OPTION,
    out: { type: PATH, help: 'The folder to write into', required: true },
  },
  examples: {
    "Write Quest's map and catalogues": 'sim files quest --out content',
    "Write Duel's monsters and magic cards": 'sim files duel --out content',
  },
  async run({ game, out: folder }, { print, warn }) {
    const { OutFolder } = await import('../core/out-folder.ts');
    const { name, sideFiles } = findGameByName(game);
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
});
