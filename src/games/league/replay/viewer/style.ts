import badges from './badges.css?raw';
import board from './board.css?raw';
import controls from './controls.css?raw';
import heroCard from './hero-card.css?raw';
import pieces from './pieces.css?raw';
import print from './print.css?raw';
import results from './results.css?raw';
import roster from './roster.css?raw';
import roundLog from './round-log.css?raw';
import viewer from './viewer.css?raw';

export const STYLE = [
  viewer,
  controls,
  board,
  pieces,
  badges,
  heroCard,
  roundLog,
  results,
  roster,
  print,
].join('');
