import {
  onceAFile,
  readEntries,
  readRowRules,
  readWord,
  type ContentRow,
  type NumberColumn,
} from '../../../core/content.ts';
import type { Cell } from '../../../core/csv.ts';
import { InputError } from '../../../core/input-error.ts';
import type { NumberRule } from '../../../core/rule-table.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { listed } from '../../../core/wording.ts';
import type { Card } from './cards.ts';
import standardCards from './standard/cards.csv?raw';

export const STANDARD_CARDS: TextFile = { name: 'cards.csv', text: standardCards };

// Each tap of a payment may search through the number of holdings times the cost.
export const COPIES = { max: 40 };
const COST = { max: 100 };
export const POINTS = { max: 1000 };

const cardOf = (id: string): string => `${id.replaceAll('_', ' ')} card`;

const STATISTICS = {
  count: { describe: (id) => `The ${cardOf(id)}s in each player's deck`, ...COPIES },
  cost: { describe: (id) => `The price of each ${cardOf(id)}`, ...COST },
  attack: { describe: (id) => `The printed attack of each ${cardOf(id)}`, ...POINTS },
  defence: { describe: (id) => `The printed defence of each ${cardOf(id)}`, ...POINTS },
  honour: { describe: (id) => `The honour that each ${cardOf(id)} starts with`, ...POINTS },
  harvest: { describe: (id) => `The printed harvest of each ${cardOf(id)}`, ...POINTS },
  min_honour: { describe: (id) => `The honour that the bearer of each ${cardOf(id)} needs`, ...POINTS },
  effect_bonus: {
    describe: (id) => `What an upgrade adds to both attack and defence of each ${cardOf(id)}`,
    ...POINTS,
  },
  effect_cost: { describe: (id) => `The change that upgrades each ${cardOf(id)}`, ...COST },
  durability: { describe: (id) => `The durability that each ${cardOf(id)} starts with`, ...POINTS, min: 1 },
} satisfies Record<string, NumberColumn>;

export type Statistic = keyof typeof STATISTICS;
export const STATISTIC_NAMES = Object.keys(STATISTICS) as readonly Statistic[];
export const CARD_COLUMNS = ['id', 'type', ...STATISTIC_NAMES] as const;

const OF_FATE_CARDS = [
  'count',
  'cost',
  'attack',
  'defence',
  'min_honour',
  'effect_bonus',
  'effect_cost',
] as const;

const STATISTICS_OF: Readonly<Record<Card['type'], readonly Statistic[]>> = {
  personality: ['count', 'cost', 'attack', 'defence', 'honour'],
  holding: ['count', 'cost', 'harvest'],
  follower: OF_FATE_CARDS,
  item: [...OF_FATE_CARDS, 'durability'],
};

const TYPES = Object.keys(STATISTICS_OF) as readonly Card['type'][];

/** How tables mark a cell that does not apply. */
const BLANK = /^[-–—0]?$/;

export interface PrintedCard extends ContentRow {
  readonly type: Card['type'];
  readonly rules: Readonly<Record<string, NumberRule>>;
}

function readCard(id: string, row: Record<'type' | Statistic, Cell>): Omit<PrintedCard, keyof ContentRow> {
  const type = readWord(row.type, 'type', TYPES);
  const statistics = STATISTICS_OF[type];
  const stray = STATISTIC_NAMES.find((name) => !statistics.includes(name) && !BLANK.test(row[name].text));
  if (stray) {
    const reason = `a card of the type ${type} has no ${stray}, only ${listed(statistics, 'and')}; leave the cell empty`;
    throw new InputError(reason, row[stray].place);
  }
  return { type, rules: readRowRules(id, row, statistics, STATISTICS) };
}

/** By type, and then in the file's order. Decks are built so before they are shuffled, so recorded seeds depend on it. */
export const readCards = onceAFile((file): readonly PrintedCard[] => {
  const cards = readEntries(file, CARD_COLUMNS, { holder: 'card file', thing: 'card' }, readCard);
  return TYPES.flatMap((type) => cards.filter((card) => card.type === type));
});
