// The method of `search` for a game with a `greedy`: the greedy move is the favourite, and the others challenge it.
import { MAX_SEED, Random } from '../../core/random.ts';
import type { Lookahead, Policy, TurnGame } from '../contract.ts';
import { Appraiser, HORIZON, type Decision } from './decision.ts';

/** The budget allows one challenger for this many iterations. If there are more moves, a random few are tried. */
const ITERATIONS_A_CHALLENGER = 8;
/** By how many standard errors a move must beat the greedy one, so that noise alone seldom unseats it. */
const MARGIN = 1;
/** The margin at which the last challenger wins before the budget is spent. */
const DECISIVE_MARGIN = 2;
/** A lookahead's `patience` is given for this budget. A larger budget delays every early stop in proportion. */
const BASE_BUDGET = 100;

interface RootMove {
  readonly move: unknown;
  readonly tree: GuidedNode;
  /** The move's worth in each guess so far. */
  readonly worths: number[];
}

const createRootMove = (move: unknown): RootMove => ({ move, tree: new GuidedNode(), worths: [] });

/**
 * True if the challenger's total gain exceeds `margin` standard errors. If the two moves were equally good, the root of
 * the summed squares of the gains would be the standard error of that total.
 */
function isClearlyBetter(challenger: RootMove, favourite: RootMove, margin: number): boolean {
  const gains = challenger.worths.map((worth, guess) => worth - favourite.worths[guess]!);
  const total = gains.reduce((sum, gain) => sum + gain, 0);
  const squares = gains.reduce((sum, gain) => sum + gain * gain, 0);
  return total > margin * Math.sqrt(squares);
}

/**
 * True if a challenger is worth more guesses. One that is level with the favourite is dropped sooner than one that is
 * behind, which may have been unlucky.
 */
function isHopeful(challenger: RootMove, favourite: RootMove, patience: number, scale: number): boolean {
  const { visits, worth } = challenger.tree;
  if (worth > favourite.tree.worth) return true;
  return visits < scale * (worth === favourite.tree.worth ? 1 : patience);
}

/**
 * Tries the favourite and its challengers on the same guesses, so that luck cancels out, and drops the worse half of
 * the challengers after each pass. With `patience` it stops as soon as the choice is settled. Returns the one left.
 */
function findBestChallenger(
  favourite: RootMove,
  entrants: readonly RootMove[],
  tryOnNextGuess: (candidate: RootMove) => void,
  iterations: number,
  patience: number | undefined,
): RootMove | undefined {
  const scale = Math.ceil(iterations / BASE_BUDGET);
  let challengers = entrants;
  let left = iterations;
  for (let passes = 32 - Math.clz32(entrants.length); passes > 0; passes--) {
    for (let guesses = Math.floor(left / passes / (challengers.length + 1)); guesses > 0; guesses--) {
      tryOnNextGuess(favourite);
      challengers.forEach(tryOnNextGuess);
      left -= challengers.length + 1;
      if (patience === undefined) continue;
      challengers = challengers.filter((challenger) => isHopeful(challenger, favourite, patience, scale));
      const [first] = challengers;
      if (!first) return undefined;
      const isLastLeft = challengers.length === 1 && first.tree.visits >= scale;
      if (isLastLeft && isClearlyBetter(first, favourite, DECISIVE_MARGIN)) return first;
    }
    const ranked = challengers.toSorted((one, other) => other.tree.worth - one.tree.worth);
    challengers = ranked.slice(0, Math.max(1, ranked.length >> 1));
  }
  return challengers[0];
}

/** Returns the greedy move, unless another does clearly better when `greedy` plays the guesses on in every seat. */
export function challengeGreedy(decision: Decision, greedy: Policy, random: Random): unknown {
  const { game, state, seat, moves, iterations } = decision;
  const lookahead = game.lookahead?.(state);
  if (lookahead?.isFarEnough(state)) return greedy(state, random);
  if (moves.length === 1) return moves[0];

  const favourite = createRootMove(greedy(state, random));
  const favouriteText = game.print(state, favourite.move);
  const others = random.shuffle(moves.filter((move) => game.print(state, move) !== favouriteText));
  const challengers = others.slice(0, Math.floor(iterations / ITERATIONS_A_CHALLENGER)).map(createRootMove);
  const key = random.between(0, MAX_SEED);
  const playout = { game, greedy, lookahead, appraiser: new Appraiser(game) };
  const tryOnNextGuess = ({ move, tree, worths }: RootMove): void => {
    const guess = game.guess(state, seat, new Random(key, worths.length));
    worths.push(explore(playout, guess, move, tree, new Random(key, worths.length, 1)));
  };

  const best = findBestChallenger(favourite, challengers, tryOnNextGuess, iterations, lookahead?.patience);
  return best && isClearlyBetter(best, favourite, MARGIN) ? best.move : favourite.move;
}

/** A node is played greedily until it has this many visits, since fewer could not tell its moves apart. */
const VISITS_TO_EXPAND = 16;
const EXPLORATION = 1;
/** The greedy move's share of a node's prior probability. All moves share the rest. */
const GREEDY_PRIOR = 0.7;

/** A line of play. It stands for all the guesses in which that line is legal. */
class GuidedNode {
  visits = 0;
  /** The worth to the seat that made the line's last move, summed over the visits. */
  worth = 0;
  /** Keyed by the text of a move, which is the same in every guess. */
  readonly children = new Map<string, GuidedNode>();

  credit(worth: number): void {
    this.visits++;
    this.worth += worth;
  }
}

/** What the iterations of one decision share. */
interface Playout {
  readonly game: TurnGame;
  readonly greedy: Policy;
  readonly lookahead: Lookahead | undefined;
  readonly appraiser: Appraiser;
}

/**
 * Chooses a node's next move by the PUCT rule. Unlike UCB, it needs no logarithm, whose last bit may differ between
 * machines.
 */
function select(
  { game, appraiser }: Playout,
  guess: unknown,
  node: GuidedNode,
  greedy: unknown,
): { move: unknown; child: GuidedNode } {
  const moves = game.legalMoves(guess);
  const greedyText = game.print(guess, greedy);
  const greedyChild = node.children.get(greedyText) ?? new GuidedNode();
  const expected = greedyChild.visits > 0 ? greedyChild.worth / greedyChild.visits : appraiser.middle;
  const exploration = EXPLORATION * appraiser.span;
  let best = { move: greedy, text: greedyText, score: -Infinity };
  for (const move of moves) {
    const text = game.print(guess, move);
    const { visits, worth } = node.children.get(text) ?? { visits: 0, worth: 0 };
    const prior = (1 - GREEDY_PRIOR) / moves.length + (text === greedyText ? GREEDY_PRIOR : 0);
    const score = (worth + expected + exploration * prior * Math.sqrt(node.visits)) / (visits + 1);
    if (score > best.score) best = { move, text, score };
  }
  const child = node.children.get(best.text) ?? new GuidedNode();
  node.children.set(best.text, child);
  return { move: best.move, child };
}

/**
 * One iteration on a guess: plays a move, descends that move's tree, plays on greedily from the tree's edge, and
 * credits the line. Returns what the game was then worth to the seat that moved.
 */
function explore(playout: Playout, guess: unknown, move: unknown, tree: GuidedNode, random: Random): number {
  const { game, greedy, lookahead, appraiser } = playout;
  const mover = game.turn(guess)!;
  const line: { seat: number; node: GuidedNode }[] = [];
  game.apply(guess, move);

  let node = tree;
  const horizon = game.evaluate && !lookahead ? HORIZON : Infinity;
  for (let depth = 1; depth < horizon && !lookahead?.isFarEnough(guess); depth++) {
    const seat = game.turn(guess);
    if (seat === undefined) break;
    const greedyMove = greedy(guess, random);
    if (node.visits < VISITS_TO_EXPAND) {
      game.apply(guess, greedyMove);
      continue;
    }
    const choice = select(playout, guess, node, greedyMove);
    node = choice.child;
    line.push({ seat, node });
    game.apply(guess, choice.move);
  }

  for (const step of line) step.node.credit(appraiser.appraise(guess, step.seat));
  const worth = appraiser.appraise(guess, mover);
  tree.credit(worth);
  return worth;
}
