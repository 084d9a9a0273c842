import type { RuleValues } from '../../../../core/rule-table.ts';
import { counted, grouped, quote } from '../../../../core/wording.ts';
import { toKeyName, UniqueNames } from '../key-names.ts';
import { MAX_ENTRIES } from '../limits.ts';
import type { SourceFile } from '../source-file.ts';
import { CardNumbers } from './card-numbers.ts';
import type { Card } from './card.ts';
import { checkCard } from './checks.ts';
import { findHeader } from './headers.ts';
import { parseCards } from './parser.ts';

/** Reads a deck for teams of `slots` monsters, and stops at the first error. `values` replace the numbers that are written. */
export function loadMagics(
  source: SourceFile,
  slots: number,
  values: RuleValues = {},
  ids = new UniqueNames(),
): Card[] {
  const deck: Card[] = [];
  const namedAt = new Map<string, number>();
  for (const syntax of parseCards(source)) {
    if (deck.length === MAX_ENTRIES)
      throw source.error(`more than the limit of ${grouped(MAX_ENTRIES)} cards`, syntax.at);
    const { text, at } = syntax.name;
    const name = source.normalise('name', text.trim(), at);
    if (name === '') throw source.error("the card's name is empty", at);
    const earlier = namedAt.get(name);
    if (earlier !== undefined)
      throw source.error(`line ${source.lineAt(earlier)} already has a card called ${quote(name)}`, at);
    namedAt.set(name, at);

    const id = ids.take(toKeyName(name));
    const numbers = new CardNumbers(source, { id, name }, values);
    const card = { id, name, ...checkCard(source, syntax, numbers) };
    if (card.position >= slots) {
      const reason = `a team of ${counted(slots, 'monster')} has no slot ${card.position}, so ${quote(name)} can never be cast`;
      source.warn(reason, findHeader(syntax, 'position')?.at ?? at);
    }
    deck.push(card);
  }
  return deck;
}
