import { MAX_SEED, Random } from '../core/random.ts';
import type { Policy, TurnGame } from './contract.ts';
import { explore, TreeNode } from './search-tree.ts';

/** With more moves than the budget can try this often, a random few of them are tried. */
const ITERATIONS_A_CHALLENGER = 8;
/** By how many standard errors a move must beat the greedy one, so that noise alone seldom unseats it. */
const MARGIN = 1;

interface Candidate {
  readonly move: unknown;
  readonly tree: TreeNode;
  /** What came of the move in each guess so far. */
  readonly worths: number[];
}

export const randomPolicy =
  (game: TurnGame): Policy =>
  (state, random) =>
    random.pick(game.legalMoves(state));

const candidate = (move: unknown): Candidate => ({ move, tree: new TreeNode(), worths: [] });

/** If the two were equally good, the root of the squared gains would be the standard error of their sum. */
function isClearlyBetter(challenger: Candidate, favourite: Candidate, margin: number): boolean {
  const gains = challenger.worths.map((worth, guess) => worth - favourite.worths[guess]!);
  const total = gains.reduce((sum, gain) => sum + gain, 0);
  const squares = gains.reduce((sum, gain) => sum + gain * gain, 0);
  return total > margin * Math.sqrt(squares);
}

/**
 * Monte Carlo tree search over guesses at what the seat cannot see. The greedy move is the favourite. The others
 * challenge it on the same guesses, so that luck cancels out, and the worse half of them drops out after each pass.
 * Where a game has no heuristic, random moves stand in for it, and the favourite has no head start.
 */
export const search =
  (game: TurnGame, heuristic: Policy | undefined, iterations: number): Policy =>
  (state, random) => {
    const seat = game.turn(state)!;
    const moves = game.legalMoves(state);
    if (moves.length === 1) return moves[0];

    const greedy = heuristic ?? randomPolicy(game);
    const favourite = candidate(greedy(state, random));
    const favouriteText = game.print(state, favourite.move);
    const others = random.shuffle(moves.filter((move) => game.print(state, move) !== favouriteText));
    let challengers = others.slice(0, Math.floor(iterations / ITERATIONS_A_CHALLENGER)).map(candidate);
    const key = random.between(0, MAX_SEED);

    let left = iterations;
    for (let passes = 32 - Math.clz32(challengers.length); passes > 0; passes--) {
      const field = [favourite, ...challengers];
      const guesses = Math.floor(left / passes / field.length);
      for (const { move, tree, worths } of field) {
        for (let count = 0; count < guesses; count++) {
          const guess = game.guess(state, seat, new Random(key, worths.length));
          worths.push(explore(game, greedy, guess, move, tree, new Random(key, worths.length, 1)));
        }
      }
      left -= guesses * field.length;
      challengers.sort((one, other) => other.tree.worth - one.tree.worth);
      challengers = challengers.slice(0, Math.max(1, challengers.length >> 1));
    }

    const [best] = challengers;
    return best && isClearlyBetter(best, favourite, heuristic ? MARGIN : 0) ? best.move : favourite.move;
  };
