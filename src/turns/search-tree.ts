import type { Random } from '../core/random.ts';
import type { Lookahead, Policy, SeatResult, TurnGame } from './contract.ts';

/** How many moves an iteration looks ahead before it trusts the game's `evaluate`, if it is given no lookahead. */
const HORIZON = 50;
/** A node is played greedily until it has this many visits, since fewer could not tell its moves apart. */
const VISITS_TO_EXPAND = 16;
const EXPLORATION = 1;
/** How much of a node's attention starts on the greedy move. All moves share the rest. */
const GREEDY_PRIOR = 0.7;
const WORTH: Record<SeatResult, number> = { win: 1, draw: 0.5, loss: 0 };

/** A line of play. It stands for all the guesses in which that line is legal. */
export class TreeNode {
  visits = 0;
  /** Summed over the visits, for the seat that made the line's last move. */
  worth = 0;
  /** By the text of a move, which is the same in every guess. */
  readonly children = new Map<string, TreeNode>();

  credit(worth: number): void {
    this.visits++;
    this.worth += worth;
  }
}

/** What the iterations of one decision share. */
export interface Playout {
  readonly game: TurnGame;
  readonly greedy: Policy;
  readonly lookahead: Lookahead | undefined;
}

function estimateWorth(game: TurnGame, guess: unknown, seat: number): number {
  const outcome = game.outcome(guess);
  return outcome ? WORTH[outcome.results[seat]!] : game.evaluate!(guess, seat);
}

/** The PUCT rule. Unlike UCB it needs no logarithm, whose last bit may differ between machines. */
function select(
  game: TurnGame,
  guess: unknown,
  node: TreeNode,
  greedy: unknown,
): { move: unknown; child: TreeNode } {
  const moves = game.legalMoves(guess);
  const greedyText = game.print(guess, greedy);
  const greedyChild = node.children.get(greedyText) ?? new TreeNode();
  const expected = greedyChild.visits > 0 ? greedyChild.worth / greedyChild.visits : 0.5;
  let best = { move: greedy, text: greedyText, score: -Infinity };
  for (const move of moves) {
    const text = game.print(guess, move);
    const { visits, worth } = node.children.get(text) ?? { visits: 0, worth: 0 };
    const prior = (1 - GREEDY_PRIOR) / moves.length + (text === greedyText ? GREEDY_PRIOR : 0);
    const score = (worth + expected + EXPLORATION * prior * Math.sqrt(node.visits)) / (visits + 1);
    if (score > best.score) best = { move, text, score };
  }
  const child = node.children.get(best.text) ?? new TreeNode();
  node.children.set(best.text, child);
  return { move: best.move, child };
}

/**
 * One iteration on a guess: plays a move, descends that move's tree, plays on greedily from the tree's edge, and
 * credits the line. Returns what the game was then worth to the seat that moved.
 */
export function explore(
  { game, greedy, lookahead }: Playout,
  guess: unknown,
  move: unknown,
  tree: TreeNode,
  random: Random,
): number {
  const mover = game.turn(guess)!;
  const line: { seat: number; node: TreeNode }[] = [];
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
    const choice = select(game, guess, node, greedyMove);
    node = choice.child;
    line.push({ seat, node });
    game.apply(guess, choice.move);
  }

  for (const step of line) step.node.credit(estimateWorth(game, guess, step.seat));
  const worth = estimateWorth(game, guess, mover);
  tree.credit(worth);
  return worth;
}
