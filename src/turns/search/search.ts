import type { Policy, TurnGame } from '../contract.ts';
import { challengeGreedy } from './guided.ts';
import { findSafeMove, findWinningMove } from './tactics.ts';
import { rankMoves } from './tree.ts';

/**
 * The bot `search`, which tries its moves on guesses at what its seat cannot see. It has two methods. Where a game has
 * a `greedy`, improving on that bot's move is far stronger than growing a tree from random play.
 */
export const search =
  (game: TurnGame, greedy: Policy | undefined, iterations: number): Policy =>
  (state, random) => {
    const decision = { game, state, seat: game.turn(state)!, moves: game.legalMoves(state), iterations };
    const hasChoice = decision.moves.length > 1;
    // Where the score counts, a quick win may be worth less than playing on, and a quick loss more.
    const hasTactics = hasChoice && game.objective !== 'score';
    const win = hasTactics ? findWinningMove(decision) : undefined;
    if (win !== undefined) return win;
    if (greedy) return challengeGreedy(decision, greedy, random);
    const ranked = hasChoice ? rankMoves(decision, random) : decision.moves;
    return (hasTactics ? findSafeMove(decision, ranked) : undefined) ?? ranked[0];
  };
