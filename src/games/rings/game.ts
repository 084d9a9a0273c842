import { describeTurnGame } from '../../turns/describe.ts';
import { evaluate, greedy } from './bot.ts';
import { SIDE_FILES } from './content/side-files.ts';
import { cards, guess } from './engine/guess.ts';
import { legalMoves } from './engine/moves.ts';
import { ENDS, outcome } from './engine/outcome.ts';
import { apply, start, turn } from './engine/play.ts';
import { setUp } from './engine/setup.ts';
import { measures } from './measures.ts';
import { parse, print } from './notation.ts';
import { sheet, summary } from './report/summary.ts';
import { details, view } from './report/views.ts';
import { OPTIONS, RULES, seats } from './rules.ts';

export const rings = describeTurnGame({
  name: 'rings',
  title: 'Five Rings',
  rules: RULES,
  options: OPTIONS,
  seats,
  sideFiles: SIDE_FILES,
  ends: ENDS,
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
  evaluate,
  view,
  details,
  sheet,
  summary,
  measures,
});
