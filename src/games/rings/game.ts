import { describeTurnGame } from '../../turns/descriptor.ts';
import { evaluate, lookahead } from './bot/evaluate.ts';
import { greedy } from './bot/greedy.ts';
import { naive } from './bot/naive.ts';
import { SIDE_FILES } from './content/side-files.ts';
import { legalMoves } from './engine/moves.ts';
import { apply, start, turn } from './engine/play.ts';
import { factions, setUp } from './engine/setup.ts';
import { CAPS, cards, ENDS, guess, outcome } from './engine/state.ts';
import { CAPTIONS, components, CORRELATIONS, describeSeat, measures } from './measures.ts';
import { parse, print } from './notation.ts';
import { details, sheet, summary, view } from './report.ts';
import { OPTIONS, RULES, seats } from './rules.ts';

export const rings = describeTurnGame({
  name: 'rings',
  title: 'Five Rings',
  rules: RULES,
  options: OPTIONS,
  seats,
  sideFiles: SIDE_FILES,
  ends: ENDS,
  caps: CAPS,
  adviseOnCaps: () => 'The rule max_rounds sets that cap.',
  setUp,
  factions,
  start,
  turn,
  legalMoves,
  apply,
  outcome,
  guess,
  cards,
  parse,
  print,
  greedy,
  naive,
  evaluate,
  lookahead,
  view,
  details,
  sheet,
  summary,
  measures,
  captions: CAPTIONS,
  correlations: CORRELATIONS,
  describeSeat,
  components,
});
