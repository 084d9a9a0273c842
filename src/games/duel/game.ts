import { describeTurnGame } from '../../turns/descriptor.ts';
import { evaluate, greedy, lookahead, naive } from './bot.ts';
import { SIDE_FILES } from './content/side-files.ts';
import { legalMoves } from './engine/moves.ts';
import { apply, start, turn } from './engine/play.ts';
import { CAPS, cards, ENDS, guess, outcome, setUp } from './engine/state.ts';
import { CAPTIONS, components, CORRELATIONS, measures, USUAL_GAMES } from './measures.ts';
import { parse, print } from './notation.ts';
import { details, sheet, summary, view } from './report.ts';
import { adviseOnCaps, OPTIONS, RULES, seats } from './rules.ts';

export const duel = describeTurnGame({
  name: 'duel',
  title: 'Duel',
  rules: RULES,
  options: OPTIONS,
  seats,
  sideFiles: SIDE_FILES,
  ends: ENDS,
  caps: CAPS,
  adviseOnCaps,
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
  correlations: CORRELATIONS,
  components,
  usualGames: USUAL_GAMES,
});
