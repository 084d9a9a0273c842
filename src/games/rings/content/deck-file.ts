import { readId, readRows, refuseRepeatedIds } from '../../../core/content.ts';
import { InputError, type Place } from '../../../core/input-error.ts';
import { readNumber } from '../../../core/numbers.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { COPIES } from './card-file.ts';

/** In place of a path: the deck with the counts of the card file. */
export const STANDARD_DECK = 'standard';

export const DECK_COLUMNS = ['id', 'count'] as const;

export interface DeckEntry {
  readonly id: string;
  readonly count: number;
  readonly place: Place;
}

export function readDeck(file: TextFile): DeckEntry[] {
  const entries = readRows(file, DECK_COLUMNS, { holder: 'deck file', things: 'rows' }).map((row) => ({
    id: readId(row.id, 'card'),
    count: readNumber(row.count, 'count', { kind: 'whole', min: 0, ...COPIES }),
    place: row.id.place,
  }));
  if (entries.length === 0) throw new InputError('there are no cards below the header', { file: file.name });
  refuseRepeatedIds(entries);
  return entries;
}
