import type { SideFile } from '../../../core/game.ts';
import { counted, listed } from '../../../core/wording.ts';
import { formatTable } from '../../../reports/table.ts';
import { OPTIONS, RULES } from '../rules.ts';
import { ANY_SLOT, type Card } from './cards/card.ts';
import { loadMagics } from './cards/magic-file.ts';
import { loadMonsters } from './monster-file.ts';
import { SourceFile } from './source-file.ts';
import standardMagics from './standard/magics.txt?raw';
import standardMonsters from './standard/monsters.txt?raw';

const range = (low: number, high: number): string => (low === high ? String(low) : `${low}-${high}`);

const targetsOf = ({ needs }: Card): string =>
  listed(
    (['own', 'enemy'] as const).filter((side) => needs[side]),
    'and',
  ) || '-';

export const MONSTER_FILE: SideFile = {
  option: 'monsters',
  description: OPTIONS.shape.monsters.description!,
  standard: { name: 'monsters.txt', text: standardMonsters },
  inspect(file, host, settings) {
    const rules = RULES.resolve(settings);
    const rows = loadMonsters(new SourceFile(file, host)).map(({ name, description, image }, index) => [
      name,
      description,
      index < rules.public_monsters ? 'public' : 'market',
      image,
    ]);
    const rolls = [
      `ATK ${range(rules.attack_min, rules.attack_max)}`,
      `DEF ${range(rules.defense_min, rules.defense_max)}`,
      `price ${range(rules.price_min, rules.price_max)}`,
    ];
    const table = formatTable({ header: ['name', 'description', 'list', 'image'], rows });
    return `${table}\n${counted(rows.length, 'monster')}. Each has ${rules.monster_hp} HP, and each game rolls its ${rolls.join(', ')} and element.\n`;
  },
};

export const MAGIC_FILE: SideFile = {
  option: 'magics',
  description: OPTIONS.shape.magics.description!,
  standard: { name: 'magics.txt', text: standardMagics },
  inspect(file, host, settings) {
    const deck = loadMagics(new SourceFile(file, host), RULES.resolve(settings).monsters_per_player);
    const rows = deck.map((card) => [
      card.name,
      card.description,
      card.position === ANY_SLOT ? 'any' : card.position,
      targetsOf(card),
      card.price,
      card.image,
    ]);
    const table = formatTable({ header: ['name', 'description', 'slot', 'targets', 'price', 'image'], rows });
    return `${table}\n${counted(rows.length, 'card')}.\n`;
  },
};

export const SIDE_FILES: readonly SideFile[] = [MONSTER_FILE, MAGIC_FILE];
