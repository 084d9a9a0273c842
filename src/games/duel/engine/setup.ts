import type { Host } from '../../../core/game-input.ts';
import type { SideFile } from '../../../core/game.ts';
import type { TurnConfig } from '../../../turns/contract.ts';
import type { Card } from '../content/cards/card.ts';
import { loadMagics } from '../content/cards/magic-file.ts';
import { loadMonsters } from '../content/monster-file.ts';
import type { Species } from '../content/monsters.ts';
import { MAGIC_FILE, MONSTER_FILE } from '../content/side-files.ts';
import { SourceFile } from '../content/source-file.ts';
import type { Options, Rules } from '../rules.ts';

export interface Setup {
  readonly rules: Rules;
  readonly monsters: readonly Species[];
  readonly deck: readonly Card[];
}

export function setUp({ rules, options }: TurnConfig<Rules, Options>, host: Host): Setup {
  const open = (path: string | undefined, { standard }: SideFile): SourceFile =>
    new SourceFile(path === undefined ? standard : host.read(path), host);
  return {
    rules,
    monsters: loadMonsters(open(options.monsters, MONSTER_FILE)),
    deck: loadMagics(open(options.magics, MAGIC_FILE), rules.monsters_per_player),
  };
}
