import board from './board.css?raw';
import controls from './controls.css?raw';
import heroCard from './hero-card.css?raw';
import pieces from './pieces.css?raw';
import roster from './roster.css?raw';
import roundLog from './round-log.css?raw';
import viewer from './viewer.css?raw';

export const STYLE = [viewer, controls, board, pieces, heroCard, roundLog, roster].join('');
