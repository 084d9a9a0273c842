import {
  declareRules,
  onceAFile,
  readEntries,
  readRowRules,
  readWord,
  type ContentRow,
  type NumberColumn,
  toId,
} from '../../../core/content.ts';
import type { CsvCell } from '../../../core/csv.ts';
import { InputError } from '../../../core/input-error.ts';
import { readNumber } from '../../../core/numbers.ts';
import { normaliseKey, whole, type NumberRule, type RuleSources } from '../../../core/rule-table.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { listed, quote, toWords, unknown } from '../../../core/wording.ts';
import standardCards from './standard/cards.csv?raw';

export interface CombatStats {
  readonly attack: number;
  readonly defence: number;
}

/** A kind of card. Its copies are alike until they come into play, so they all share one object. */
export interface CardKind {
  readonly name: string;
  /** Its place in the setup's `cards`. */
  readonly index: number;
  readonly cost: number;
}

export interface PersonalityCard extends CardKind, CombatStats {
  readonly type: 'personality';
  readonly honour: number;
}

export interface HoldingCard extends CardKind {
  readonly type: 'holding';
  readonly harvest: number;
}

export interface FateCard extends CardKind, CombatStats {
  readonly type: 'follower' | 'item';
  readonly minHonour: number;
  readonly effectBonus: number;
  readonly effectCost: number;
  /** Undefined for a follower. */
  readonly durability: number | undefined;
}

export type DynastyCard = PersonalityCard | HoldingCard;
export type Card = DynastyCard | FateCard;

export const isFate = (type: Card['type']): boolean => type === 'follower' || type === 'item';

/** An unshuffled deck. */
export function buildDeck<Kind extends Card>(
  cards: readonly Kind[],
  countOf: (card: Kind) => number,
): Kind[] {
  const deck: Kind[] = [];
  for (const card of cards) for (let left = countOf(card); left > 0; left--) deck.push(card);
  return deck;
}

export const toIndex = ({ index }: Card): number => index;

export const sumStats = ({ attack, defence }: CombatStats): number => attack + defence;

export const STANDARD_CARDS: TextFile = { name: 'cards.csv', text: standardCards };

// Copies and costs have low limits, since each tap of a payment may take time in proportion to holdings times cost.
const COPIES = { max: 40 };
const COST = { max: 100 };
export const POINTS = { max: 1000 };

const describeCard = (id: string): string => `${toWords(id)} card`;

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

/** Matches the ways in which spreadsheets mark a cell that does not apply. */
const BLANK = /^[-–—0]?$/;

export interface PrintedCard extends ContentRow {
  readonly type: Card['type'];
  readonly rules: Readonly<Record<string, NumberRule>>;
}

function readCard(
  id: string,
  row: Record<'type' | CardNumber, CsvCell>,
): Omit<PrintedCard, keyof ContentRow> {
  const type = readWord(row.type, 'type', TYPES);
  const statistics = NUMBERS_BY_TYPE[type];
  const stray = NUMBER_NAMES.find((name) => !statistics.includes(name) && !BLANK.test(row[name].text));
  if (stray) {
    const reason = `a card of the type ${type} has no ${stray}, only ${listed(statistics, 'and')}; leave the cell empty`;
    throw new InputError(reason, row[stray].place);
  }
  return { type, rules: readRowRules(id, row, statistics, CARD_NUMBERS) };
}

/**
 * Reads the cards, ordered by type and then as in the file. Decks have this order before they are shuffled, so recorded
 * seeds depend on it.
 */
export const readCards = onceAFile((file): readonly PrintedCard[] => {
  const cards = readEntries(file, CARD_COLUMNS, { holder: 'card file', thing: 'card' }, readCard);
  return TYPES.flatMap((type) => cards.filter((card) => card.type === type));
});

/** Stands in `decks`, in place of a path, for the deck with the counts of the card file. */
export const STANDARD_DECK = 'standard';

export const DECK_COLUMNS = ['id', 'count'] as const;

export const readDeck = (file: TextFile): (ContentRow & { readonly count: number })[] =>
  readEntries(file, DECK_COLUMNS, { holder: 'deck file', thing: 'card' }, (_id, row) => ({
    count: readNumber(row.count, 'count', { kind: 'whole', min: 0, ...COPIES }),
  }));

/** The options that name side files. */
export interface ContentOptions {
  readonly cards?: string | undefined;
  readonly decks?: readonly string[] | undefined;
  readonly factions?: Readonly<Record<string, string>> | undefined;
}

type CardSources = RuleSources<ContentOptions>;

export const loadCards = ({ options, host }: Omit<CardSources, 'settings'>): readonly PrintedCard[] =>
  readCards(options.cards === undefined ? STANDARD_CARDS : host.read(options.cards));

/** `shogun.count`, or `seat1.shogun.count` and `crane.shogun.count` where each seat or faction has a deck. */
export const countKey = (id: string, owner?: string): `${string}.count` =>
  owner === undefined ? `${id}.count` : `${toId(owner)}.${id}.count`;

/** The faction or the seat that owns each deck, and the deck's file. Empty if all seats have the same deck. */
export const listDecks = ({ decks = [], factions }: ContentOptions): [owner: string, path: string][] =>
  factions ? Object.entries(factions) : decks.map((path, seat) => [`seat${seat + 1}`, path]);

export const printedCount = ({ id, rules }: PrintedCard): number => rules[countKey(id)]!.default;

function readCounts(file: TextFile, cards: readonly PrintedCard[]): (card: PrintedCard) => number {
  const ids = cards.map(({ id }) => id);
  const entries = readDeck(file);
  const stray = entries.find(({ id }) => !ids.includes(id));
  if (stray)
    throw new InputError(unknown('card', stray.id, ids, 'the card file has no such id'), stray.place);
  const counts = new Map(entries.map(({ id, count }) => [id, count]));
  return ({ id }) => counts.get(id) ?? 0;
}

/**
 * Refuses a count key in the wrong form for these decks. The rule table would suggest an unrelated key, such as
 * `shogun.cost`.
 */
function refuseOtherCounts({ settings, options }: CardSources): void {
  const [owner] = listDecks(options)[0] ?? [];
  for (const setting of settings) {
    const [, prefix, id] = /^([^.]+\.)?([^.]+)\.count$/.exec(normaliseKey(setting)) ?? [];
    if (id === undefined || (prefix === undefined) === (owner === undefined)) continue;
    const reason =
      owner === undefined
        ? `${quote(setting.key)} needs a deck for each seat, as in decks: [${STANDARD_DECK}, ${STANDARD_DECK}], or for each faction`
        : `each ${options.factions ? 'faction' : 'seat'} has its own deck, so write ${quote(countKey(id, owner))} and so on for ${quote(setting.key)}`;
    throw new InputError(reason, setting.place);
  }
}

function buildDeckRules(
  [owner, path]: [string, string],
  cards: readonly PrintedCard[],
  { host }: CardSources,
): [string, NumberRule][] {
  const countCopies = path === STANDARD_DECK ? printedCount : readCounts(host.read(path), cards);
  const deck = `the deck of ${owner.replace(/^seat(?=\d+$)/, 'seat ')}`;
  return cards.map((card) => [
    countKey(card.id, owner),
    whole(countCopies(card), `The ${toWords(card.id)} cards in ${deck}`, COPIES),
  ]);
}

/** A rule for every number of every card. With several decks, each has its own counts. */
export function buildCardRules(
  sources: CardSources,
): Record<'dynasty' | 'fate' | 'decks', Record<string, NumberRule>> {
  const decks = listDecks(sources.options);
  const cards = loadCards(sources);
  refuseOtherCounts(sources);
  const printed = (some: readonly PrintedCard[]): Record<string, NumberRule> =>
    Object.fromEntries(
      Object.entries(declareRules(some)).filter(([key]) => decks.length === 0 || !key.endsWith('.count')),
    );
  return {
    dynasty: printed(cards.filter(({ type }) => !isFate(type))),
    fate: printed(cards.filter(({ type }) => isFate(type))),
    decks: Object.fromEntries(decks.flatMap((deck) => buildDeckRules(deck, cards, sources))),
  };
}
