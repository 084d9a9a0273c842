import * as z from 'zod';
import { InputError } from '../../core/input-error.ts';
import type { Table, TableOrder } from '../../turns/contract.ts';
import { describeTurnGame } from '../../turns/describe.ts';
import { greediest } from './greedy.ts';
import { ENDS, Match } from './match.ts';
import { measureMatch, measuresOf } from './measures.ts';
import type { Move } from './moves.ts';
import { KOLTSINA_RULES, unevenDeal, type KoltsinaRules } from './rules.ts';
import { setupOf } from './setup.ts';

function setTable(order: TableOrder<KoltsinaRules, unknown>): Table<Move, Match> {
  const { rules, seats } = order;
  const uneven = unevenDeal(rules, [seats.length]);
  if (uneven !== undefined) throw new InputError(uneven, order.placeOf('seats'));
  const setup = setupOf(rules, seats);
  const greedy = (match: Match): Move => greediest(match.legalMoves(), setup.worths);
  return {
    ends: ENDS,
    sides: setup.sides.length,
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
