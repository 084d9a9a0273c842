import * as z from 'zod';
import { InputError } from '../../core/input-error.ts';
import { counted } from '../../core/wording.ts';
import type { Table, TableOrder } from '../../turns/contract.ts';
import { describeTurnGame } from '../../turns/describe.ts';
import { greedyMove } from './bots/greedy.ts';
import type { Entrant } from './engine/player.ts';
import { setUp } from './engine/rounds.ts';
import { figuresOf } from './measures.ts';
import type { Move } from './moves/move.ts';
import { Story } from './output/story.ts';
import { ENDS, RingsPosition } from './position.ts';
import { makeRulebook } from './rules/rulebook.ts';
import { POINTS, RINGS_RULES, type RingsRules } from './rules/table.ts';

const OPTIONS = z.strictObject({
  honours: z
    .array(z.int().min(0).max(POINTS.max))
    .optional()
    .describe(
      "Each seat's Stronghold honour, in place of the rule stronghold_honour; the highest plays first",
    ),
});

type Order = TableOrder<RingsRules, z.output<typeof OPTIONS>>;

function entrantsOf(order: Order): Entrant[] {
  const { rules, options, seats } = order;
  if (options.honours && options.honours.length !== seats.length) {
    const given = counted(options.honours.length, 'value');
    const reason = `honours takes one value for each of the ${seats.length} seats, not ${given}`;
    throw new InputError(reason, order.placeOf('honours'));
  }
  return seats.map((name, seat) => ({ name, honour: options.honours?.[seat] ?? rules.stronghold_honour }));
}

function setTable(order: Order): Table<Move, RingsPosition> {
  const book = makeRulebook(order.rules);
  const entrants = entrantsOf(order);
  const figures = figuresOf(book);
  return {
    ends: ENDS,
    start: (random, narrate) =>
      new RingsPosition(setUp(book, entrants, random, narrate && new Story(narrate))),
    greedy: () => (position) => greedyMove(position.board),
    measures: figures.map(({ measure }) => measure),
    measure: ({ board }, tally) => figures.forEach((figure, at) => tally.add(at, ...figure.count(board))),
  };
}

export const rings = describeTurnGame({
  name: 'rings',
  title: 'Five Rings',
  rules: RINGS_RULES,
  options: OPTIONS,
  sideFiles: [],
  seats: (rules) => ({ min: rules.min_players, max: rules.max_players }),
  setTable,
});
