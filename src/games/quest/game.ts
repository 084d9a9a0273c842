import { describeTurnGame } from '../../turns/descriptor.ts';
import { evaluate, lookahead } from './bot/evaluate.ts';
import { greedy } from './bot/greedy.ts';
import { naive } from './bot/naive.ts';
import { SIDE_FILES } from './content/side-files.ts';
import { legalMoves } from './engine/moves.ts';
import { apply, start, turn } from './engine/play.ts';
import { CAPS, cards, ENDS, guess, outcome, setUp } from './engine/state.ts';
import { CAPTIONS, components, describeSeat, measures } from './measures.ts';
import { parse, print } from './notation.ts';
import { details, sheet, summary, view } from './report.ts';
import { OPTIONS, RULES, seats } from './rules.ts';

export const quest = describeTurnGame({
  name: 'quest',
  title: 'Quest',
  rules: RULES,
  options: OPTIONS,
  seats,
  sideFiles: SIDE_FILES,
  ends: ENDS,
  caps: CAPS,
  adviseOnCaps: () => 'The rule step_cap sets that cap.',
  setUp,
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
  describeSeat,
  components,
});
