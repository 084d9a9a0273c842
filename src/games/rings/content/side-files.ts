import type { Host } from '../../../core/game-input.ts';
import type { SideFile } from '../../../core/game.ts';
import { sumBy } from '../../../core/lists.ts';
import { rulesWithFile, type Setting } from '../../../core/rule-table.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { counted, listed, unknown } from '../../../core/wording.ts';
import { formatCsv } from '../../../reports/csv.ts';
import { formatTable } from '../../../reports/table.ts';
import { RULES } from '../rules.ts';
import {
  CARD_COLUMNS,
  countKey,
  DECK_COLUMNS,
  isFate,
  NUMBER_NAMES,
  printedCount,
  readCards,
  readDeck,
  STANDARD_CARDS,
} from './cards.ts';

function inspectCards(file: TextFile, _host: Host, settings: readonly Setting[]): string {
  const rules = rulesWithFile(RULES, 'cards', file, settings);
  const cards = readCards(file);
  const rows = cards.map(({ id, type }) => [
    id,
    type,
    ...NUMBER_NAMES.map((name) => rules[`${id}.${name}`] ?? '-'),
  ]);
  const countCopies = (deck: 'dynasty' | 'fate'): number =>
    sumBy(cards, ({ id, type }) => (isFate(type) === (deck === 'fate') ? rules[countKey(id)]! : 0));
  const decks = `a dynasty deck of ${countCopies('dynasty')} and a fate deck of ${countCopies('fate')}`;
  return `${formatTable({ header: CARD_COLUMNS, rows })}\n${counted(cards.length, 'card')}, whose copies make ${decks}.\n`;
}

/** A scenario can name other cards, so a deck that the standard ones do not cover is still sound. */
function inspectDeck(file: TextFile, host: Host): string {
  const types = new Map(readCards(STANDARD_CARDS).map(({ id, type }) => [id, type]));
  const entries = readDeck(file);
  for (const { id, place } of entries)
    if (!types.has(id))
      host.warn(unknown('card', id, [...types.keys()], 'the option "cards" must bring it'), place);
  const rows = entries.map(({ id, count }) => [id, types.get(id) ?? '?', count]);
  const size = counted(
    sumBy(entries, ({ count }) => count),
    'card',
  );
  return `${formatTable({ header: ['id', 'type', 'count'], rows })}\n${size}.\n`;
}

export const SIDE_FILES: readonly SideFile[] = [
  {
    option: 'cards',
    description: 'Every card, as CSV with its id, its type and its numbers',
    standard: STANDARD_CARDS,
    inspect: inspectCards,
  },
  {
    option: 'decks',
    otherOptions: ['factions'],
    description: `One seat's cards, as CSV with the columns ${listed(DECK_COLUMNS, 'and')}`,
    get standard() {
      const rows = readCards(STANDARD_CARDS).map((card) => [card.id, printedCount(card)]);
      return { name: 'deck.csv', text: formatCsv({ header: DECK_COLUMNS, rows }) };
    },
    inspect: inspectDeck,
  },
];
