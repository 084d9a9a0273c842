import * as z from 'zod';
import { InputError } from '../../core/input-error.ts';
import { counted } from '../../core/wording.ts';
import type { Table, TableOrder } from '../../turns/contract.ts';
import { describeTurnGame } from '../../turns/describe.ts';
import { DECK } from './cards.ts';
import { greediest } from './greedy.ts';
import { ENDS, Match } from './match.ts';
import { measureMatch, measuresOf } from './measures.ts';
import type { Move } from './moves.ts';
import { KOLTSINA_RULES, type KoltsinaRules } from './rules.ts';
import { setupOf } from './setup.ts';

function setTable(order: TableOrder<KoltsinaRules, unknown>): Table<Move, Match> {
  const { rules, seats } = order;
  const stock = DECK.length - rules.table_size;
  if (stock % (seats.length * rules.hand_size) !== 0) {
    const reason =
      `table_size ${rules.table_size} leaves ${stock} cards, which do not make whole deals of ` +
      `${counted(rules.hand_size, 'card')} (hand_size) to each of ${seats.length} seats`;
    throw new InputError(reason, order.placeOf('seats'));
  }
  const setup = setupOf(rules, seats);
  const greedy = (match: Match): Move => greediest(match.legalMoves(), setup.worths);
  return {
    ends: ENDS,
    start: (random, narrate) => Match.start(setup, random, narrate),
    greedy: () => greedy,
    measures: measuresOf(setup),
    measure: ({ scored }, tally) => measureMatch(setup, scored, tally),
  };
}

export const koltsina = describeTurnGame({
  name: 'koltsina',
  title: 'Koltsina',
  rules: KOLTSINA_RULES,
  options: z.object({}),
  sideFiles: [],
  seats: ({ teams }) => ({ min: teams ? 4 : 2, max: 4 }),
  setTable,
});
