import * as z from 'zod';
import type { SideFile } from '../../core/game.ts';
import { describeTurnGame } from '../../turns/describe.ts';
import { loadMagics } from './cards/magic-file.ts';
import { loadMonsters } from './monster-file.ts';
import { DUEL_RULES } from './rules.ts';
import { MAGIC_FILE, MONSTER_FILE } from './side-files.ts';
import { Source } from './source.ts';
import { duelTable } from './table.ts';

const pathOption = ({ description }: SideFile): z.ZodOptional<z.ZodString> =>
  z.string().min(1).optional().describe(description);

export const duel = describeTurnGame({
  name: 'duel',
  title: 'Duel',
  rules: DUEL_RULES,
  options: z.object({ monsters: pathOption(MONSTER_FILE), magics: pathOption(MAGIC_FILE) }),
  sideFiles: [MONSTER_FILE, MAGIC_FILE],
  seats: () => ({ min: 2, max: 2 }),
  setTable({ rules, options }, host) {
    const open = (path: string | undefined, { standard }: SideFile): Source =>
      new Source(path === undefined ? standard : host.read(path), host);
    return duelTable({
      rules,
      monsters: loadMonsters(open(options.monsters, MONSTER_FILE)),
      deck: loadMagics(open(options.magics, MAGIC_FILE), rules.monsters_per_player),
    });
  },
});
