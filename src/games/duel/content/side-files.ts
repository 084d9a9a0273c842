import type { Host } from '../../../core/game-input.ts';
import type { SideFile } from '../../../core/game.ts';
import { rulesWithFile, type Setting } from '../../../core/rule-table.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { counted, listed } from '../../../core/wording.ts';
import { formatTable } from '../../../reports/table.ts';
import { OPTIONS, RULES, type Rules } from '../rules.ts';
import { ANY_SLOT, type Card } from './cards/syntax.ts';
import { loadContent, STANDARD_FILES, type ContentOptions } from './load.ts';
import type { Species } from './monsters.ts';

const formatRange = (low: number, high: number): string => (low === high ? String(low) : `${low}-${high}`);

const describeTargets = ({ needs }: Card): string =>
  listed(
    (['own', 'enemy'] as const).filter((side) => needs[side]),
    'and',
  ) || '-';

/** Loads the content with this one file of the user's, and passes on only the warnings about that file. */
function loadWithFile(
  option: keyof ContentOptions,
  file: TextFile,
  host: Host,
  settings: readonly Setting[],
): ReturnType<typeof loadContent> & { rules: Rules } {
  const rules = rulesWithFile(RULES, option, file, settings);
  const warn: Host['warn'] = (message, place) => {
    if (place?.file === file.name) host.warn(message, place);
  };
  return { rules, ...loadContent(rules, { [option]: file.name }, { read: () => file, warn }) };
}

const describeFixedStats = ({ fixed }: Species): string =>
  Object.entries<string | number | undefined>(fixed)
    .flatMap(([stat, value]) => (value === undefined ? [] : `${stat} ${value}`))
    .join(', ') || '-';

export const MONSTER_FILE: SideFile = {
  option: 'monsters',
  description: OPTIONS.shape.monsters.description!,
  standard: STANDARD_FILES.monsters,
  inspect(file, host, settings) {
    const { rules, monsters } = loadWithFile('monsters', file, host, settings);
    const fixed = monsters.map(describeFixedStats);
    const hasFixed = fixed.some((text) => text !== '-');
    const rows = monsters.map(({ name, description, image }, index) => [
      name,
      description,
      index < rules.public_monsters ? 'public' : 'market',
      image,
      ...(hasFixed ? [fixed[index]!] : []),
    ]);
    const rolls = [
      `ATK ${formatRange(rules.attack_min, rules.attack_max)}`,
      `DEF ${formatRange(rules.defense_min, rules.defense_max)}`,
      `price ${formatRange(rules.price_min, rules.price_max)}`,
    ];
    const table = formatTable({
      header: ['name', 'description', 'list', 'image', ...(hasFixed ? ['fixed'] : [])],
      rows,
    });
    return `${table}\n${counted(rows.length, 'monster')}. ${hasFixed ? 'But for what is fixed, each' : 'Each'} has ${rules.monster_hp} HP, and each game rolls its ${rolls.join(', ')} and element.\n`;
  },
};

export const MAGIC_FILE: SideFile = {
  option: 'magics',
  description: OPTIONS.shape.magics.description!,
  standard: STANDARD_FILES.magics,
  inspect(file, host, settings) {
    const { deck } = loadWithFile('magics', file, host, settings);
    const rows = deck.map((card) => [
      card.name,
      card.description,
      card.position === ANY_SLOT ? 'any' : card.position,
      describeTargets(card),
      card.price,
      card.image,
    ]);
    const table = formatTable({ header: ['name', 'description', 'slot', 'targets', 'price', 'image'], rows });
    return `${table}\n${counted(rows.length, 'card')}.\n`;
  },
};

export const SIDE_FILES: readonly SideFile[] = [MONSTER_FILE, MAGIC_FILE];
