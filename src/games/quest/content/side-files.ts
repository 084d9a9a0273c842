import type { Host } from '../../../core/game-input.ts';
import type { SideFile } from '../../../core/game.ts';
import { InputError } from '../../../core/input-error.ts';
import { rulesWithFile, type Setting } from '../../../core/rule-table.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { counted, listed } from '../../../core/wording.ts';
import { formatTable, type SheetCell } from '../../../reports/table.ts';
import { RULES, type Rules } from '../rules.ts';
import { Catalogue, COLUMNS, findElementInName, isOriginalList, STANDARD_CATALOGUES } from './catalogue.ts';
import { buildKit, findRemedy, type ItemOptions } from './inventory.ts';
import { isOnSale, ITEM_KINDS, type ItemKind } from './items.ts';
import { readMap, STANDARD_MAPS } from './map.ts';
import { buildKind, MONSTER_COLUMNS, readMonsters, STANDARD_MONSTERS } from './monsters.ts';

function inspectMap(file: TextFile, host: Host): string {
  const map = readMap(file, host);
  const moves = map.movesToMarket(map.start);
  const distance = moves === undefined ? 'out of reach' : `${counted(moves, 'move')} away`;
  const heading = `${map.name}: ${map.size} by ${map.size} blocks`;
  const places = `The party starts on ${map.label(map.start)}. The Market is at ${map.label(map.market)}, ${distance}.`;
  return `${[heading, '', ...map.rows, '', places].join('\n')}\n`;
}

/** Only warns if a catalogue lacks the standard kit or remedy, since a scenario can name others. */
function warnOfStandardItems(catalogue: Catalogue, host: Host, rules: Rules): void {
  const standard: ItemOptions = { placeOf: () => undefined };
  findRemedy(standard, catalogue, host);
  try {
    buildKit(standard, catalogue, rules);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    host.warn(error.reason, error.place);
  }
}

function inspectCatalogue(kind: ItemKind, file: TextFile, host: Host, settings: readonly Setting[]): string {
  const rules = rulesWithFile(RULES, `${kind}s`, file, settings);
  const catalogue = new Catalogue({ [kind]: [file] }, rules);
  warnOfStandardItems(catalogue, host, rules);
  const items = catalogue.items.filter((item) => item.kind === kind);
  const rows = items.map((item) => {
    const cells: Partial<Record<string, SheetCell>> = { ...item };
    return [...COLUMNS[kind].map((column) => cells[column]!), isOnSale(item) ? 'yes' : 'no'];
  });
  return `${formatTable({ header: [...COLUMNS[kind], 'on sale'], rows })}\n${counted(items.length, kind)}\n`;
}

function inspectMonsters(file: TextFile, _host: Host, settings: readonly Setting[]): string {
  const rules = rulesWithFile(RULES, 'monsters', file, settings);
  const kinds = readMonsters(file).map((entry) => buildKind(rules, entry));
  const rows = kinds.map((kind) => MONSTER_COLUMNS.map((column) => kind[column]));
  return `${formatTable({ header: MONSTER_COLUMNS, rows })}\n${counted(kinds.length, 'monster')}\n`;
}

export const SIDE_FILES: readonly SideFile[] = [
  {
    option: 'map',
    description: 'The grid: a name, a size, and rows of the letters c, m and n',
    standard: STANDARD_MAPS.get('glen')!,
    inspect: inspectMap,
  },
  ...ITEM_KINDS.map((kind): SideFile => ({
    option: `${kind}s`,
    description: `Every ${kind}, as CSV with the columns ${listed(COLUMNS[kind], 'and')}`,
    standard: STANDARD_CATALOGUES[kind],
    inspect: (file, host, settings) => inspectCatalogue(kind, file, host, settings),
    ...(kind === 'spell' && {
      meaningOfName: (file: TextFile) => (isOriginalList(file) ? findElementInName(file) : undefined),
    }),
  })),
  {
    option: 'monsters',
    description: 'Every kind of monster, as CSV with its id, its name, its odds and its bonuses',
    standard: STANDARD_MONSTERS,
    inspect: inspectMonsters,
  },
];
