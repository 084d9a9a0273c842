// The least work that random games of a module take: node bare-loop.mjs <module> <games>
import { pathToFileURL } from 'node:url';

const { default: game } = await import(pathToFileURL(process.argv[2]).href);
const rules = Object.fromEntries(Object.entries(game.rules).map(([key, { value }]) => [key, value]));
const context = { rules, seats: game.seats.min, random: Math.random };

let wins = 0;
for (let left = Number(process.argv[3]); left > 0; left--) {
  const state = game.start(context);
  while (game.turn(state) !== undefined) {
    const moves = game.moves(state);
    game.apply(state, moves[Math.floor(Math.random() * moves.length)], context);
  }
  if (game.winners(state).includes(1)) wins++;
}
console.log(wins);
