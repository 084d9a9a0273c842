import { describeTurnGame } from '../../turns/descriptor.ts';
import { evaluate, greedy } from './bot.ts';
import { SIDE_FILES } from './content.ts';
import { legalMoves } from './engine/moves.ts';
import { apply, ENDS, outcome, start, turn } from './engine/play.ts';
import { cards, guess, setUp, sides } from './engine/state.ts';
import { measures } from './measures.ts';
import { parse, print } from './notation.ts';
import { details, sheet, summary, view } from './report.ts';
import { OPTIONS, RULES, seats } from './rules.ts';

export const koltsina = describeTurnGame({
  name: 'koltsina',
  title: 'Koltsina',
  rules: RULES,
  options: OPTIONS,
  seats,
  sideFiles: SIDE_FILES,
  ends: ENDS,
  caps: ['round_cap'],
  adviseOnCaps: () => 'The rule round_cap sets that cap.',
  setUp,
  sides,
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
