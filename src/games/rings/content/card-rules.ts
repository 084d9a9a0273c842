import { declareRules } from '../../../core/content.ts';
import { InputError } from '../../../core/input-error.ts';
import {
  normaliseKey,
  whole,
  type NumberRule,
  type RuleSources,
  type Setting,
} from '../../../core/rule-table.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { quote, unknown } from '../../../core/wording.ts';
import { COPIES, readCards, STANDARD_CARDS, type PrintedCard } from './card-file.ts';
import { isFate } from './cards.ts';
import { readDeck, STANDARD_DECK } from './deck-file.ts';

/** The options that name side files. */
export interface ContentOptions {
  readonly cards?: string | undefined;
  readonly decks?: readonly string[] | undefined;
}

type CardSources = RuleSources<ContentOptions>;

export const loadCards = ({ options, host }: Omit<CardSources, 'settings'>): readonly PrintedCard[] =>
  readCards(options.cards === undefined ? STANDARD_CARDS : host.read(options.cards));

/** `shogun.count`, or `seat1.shogun.count` where each seat has a deck of its own. */
export const countKey = (id: string, seat?: number): `${string}.count` =>
  seat === undefined ? `${id}.count` : `seat${seat + 1}.${id}.count`;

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

/** The key that the user meant would otherwise lose to a nearer one, such as `shogun.cost`. */
function refuseOtherCounts(settings: readonly Setting[], hasDecks: boolean): void {
  for (const setting of settings) {
    const [, seat, id] = /^(seat\d+\.)?([^.]+)\.count$/.exec(normaliseKey(setting)) ?? [];
    if (id === undefined || (seat !== undefined) === hasDecks) continue;
    const reason = hasDecks
      ? `each seat has its own deck, so write ${quote(countKey(id, 0))} and so on for ${quote(setting.key)}`
      : `${quote(setting.key)} needs a deck for each seat, as in decks: [${STANDARD_DECK}, ${STANDARD_DECK}]`;
    throw new InputError(reason, setting.place);
  }
}

function buildDeckRules(
  path: string,
  seat: number,
  cards: readonly PrintedCard[],
  { host }: CardSources,
): [string, NumberRule][] {
  const countCopies = path === STANDARD_DECK ? printedCount : readCounts(host.read(path), cards);
  return cards.map((card) => [
    countKey(card.id, seat),
    whole(
      countCopies(card),
      `The ${card.id.replaceAll('_', ' ')} cards in the deck of seat ${seat + 1}`,
      COPIES,
    ),
  ]);
}

/** A rule for every number of every card. With a deck for each seat, the counts go by seat. */
export function buildCardRules(
  sources: CardSources,
): Record<'dynasty' | 'fate' | 'decks', Record<string, NumberRule>> {
  const { decks } = sources.options;
  const cards = loadCards(sources);
  refuseOtherCounts(sources.settings, decks !== undefined);
  const printed = (some: readonly PrintedCard[]): Record<string, NumberRule> =>
    Object.fromEntries(
      Object.entries(declareRules(some)).filter(([key]) => !decks || !key.endsWith('.count')),
    );
  return {
    dynasty: printed(cards.filter(({ type }) => !isFate(type))),
    fate: printed(cards.filter(({ type }) => isFate(type))),
    decks: Object.fromEntries(
      decks?.flatMap((path, seat) => buildDeckRules(path, seat, cards, sources)) ?? [],
    ),
  };
}
