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

const describeCard = (id: string): string => `${id.replaceAll('_', ' ')} card`;

const CARD_NUMBERS = {
  count: { describe: (id) => `The ${describeCard(id)}s in each player's deck`, ...COPIES },
  cost: { describe: (id) => `The price of each ${describeCard(id)}`, ...COST },
  attack: { describe: (id) => `The printed attack of each ${describeCard(id)}`, ...POINTS },
  defence: { describe: (id) => `The printed defence of each ${describeCard(id)}`, ...POINTS },
  honour: { describe: (id) => `The honour that each ${describeCard(id)} starts with`, ...POINTS },
  harvest: { describe: (id) => `The printed harvest of each ${describeCard(id)}`, ...POINTS },
  min_honour: { describe: (id) => `The honour that the bearer of each ${describeCard(id)} needs`, ...POINTS },
  effect_bonus: {
    describe: (id) => `What an upgrade adds to both attack and defence of each ${describeCard(id)}`,
    ...POINTS,
  },
  effect_cost: { describe: (id) => `The change that upgrades each ${describeCard(id)}`, ...COST },
  durability: {
    describe: (id) => `The durability that each ${describeCard(id)} starts with`,
    ...POINTS,
    min: 1,
  },
} satisfies Record<string, NumberColumn>;

export type CardNumber = keyof typeof CARD_NUMBERS;
export const NUMBER_NAMES = Object.keys(CARD_NUMBERS) as readonly CardNumber[];
export const CARD_COLUMNS = ['id', 'type', ...NUMBER_NAMES] as const;

const FATE_NUMBERS = [
  'count',
  'cost',
  'attack',
  'defence',
  'min_honour',
  'effect_bonus',
  'effect_cost',
] as const;

const NUMBERS_BY_TYPE: Readonly<Record<Card['type'], readonly CardNumber[]>> = {
  personality: ['count', 'cost', 'attack', 'defence', 'honour'],
  holding: ['count', 'cost', 'harvest'],
  follower: FATE_NUMBERS,
  item: [...FATE_NUMBERS, 'durability'],
};

const TYPES = Object.keys(NUMBERS_BY_TYPE) as readonly Card['type'][];

/** How tables mark a cell that does not apply. */
const BLANK = /^[-–—0]?$/;

export interface PrintedCard extends ContentRow {
  readonly type: Card['type'];
  readonly rules: Readonly<Record<string, NumberRule>>;
}

function readCard(id: string, row: Record<'type' | CardNumber, Cell>): Omit<PrintedCard, keyof ContentRow> {
  const type = readWord(row.type, 'type', TYPES);
  const statistics = NUMBERS_BY_TYPE[type];
  const stray = NUMBER_NAMES.find((name) => !statistics.includes(name) && !BLANK.test(row[name].text));
  if (stray) {
    const reason = `a card of the type ${type} has no ${stray}, only ${listed(statistics, 'and')}; leave the cell empty`;
    throw new InputError(reason, row[stray].place);
  }
  return { type, rules: readRowRules(id, row, statistics, CARD_NUMBERS) };
}

/** By type, and then in the file's order. Decks are built so before they are shuffled, so recorded seeds depend on it. */
export const readCards = onceAFile((file): readonly PrintedCard[] => {
  const cards = readEntries(file, CARD_COLUMNS, { holder: 'card file', thing: 'card' }, readCard);
  return TYPES.flatMap((type) => cards.filter((card) => card.type === type));
});
