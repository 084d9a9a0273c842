import { readEntries, type ContentRow } from '../../../core/content.ts';
import { readNumber } from '../../../core/numbers.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { COPIES } from './card-file.ts';

/** In place of a path: the deck with the counts of the card file. */
export const STANDARD_DECK = 'standard';

export const DECK_COLUMNS = ['id', 'count'] as const;

export const readDeck = (file: TextFile): (ContentRow & { readonly count: number })[] =>
  readEntries(file, DECK_COLUMNS, { holder: 'deck file', thing: 'card' }, (_id, row) => ({
    count: readNumber(row.count, 'count', { kind: 'whole', min: 0, ...COPIES }),
  }));
