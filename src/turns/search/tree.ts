// The method of `search` for a game without a `greedy`: information-set Monte Carlo tree search with random playouts
// (Cowling, Powley and Whitehouse), which also proves the worth of lines that draw no chance (Winands' MCTS-Solver).
import { MAX_SEED, Random } from '../../core/random.ts';
import type { Outcome } from '../contract.ts';
import { Appraiser, CountingRandom, HORIZON, WORTH, type Decision } from './decision.ts';

/** How far above its mean a line's worth is taken to lie while exploring, and how far below it in the final choice. */
const [EXPLORATION, CAUTION] = [0.45, 0.5];

/**
 * How many moves of an iteration become new nodes. With only one, as is usual, lines are proved later, and an opening
 * on the edge of tic-tac-toe is answered wrongly several times as often.
 */
const NEW_NODES = 3;

/** A line of play. It stands for all the guesses in which that line is legal. */
class TreeNode {
  visits = 0;
  /** The worth to `seat`, summed over the visits. */
  worth = 0;
  /** How the line ends under best play. Only a line that draws no chance can have a proof. */
  proof: Outcome | undefined;
  /** The choice that follows a line that draws no chance, which is the same in every guess. */
  choice: Choice | undefined;
  /** The lines that have been tried after any other line, by the seat and the text of their last move. */
  children: Map<string, TreeNode> | undefined;

  constructor(
    /** The seat that made the line's last move. */
    readonly seat: number,
    /** How often that move was on offer. Until it is first tried, every visit of its parent counts. */
    public chances = 0,
  ) {}
}

/** The legal moves after a line. */
interface Choice {
  readonly parent: TreeNode;
  readonly seat: number;
  readonly moves: readonly unknown[];
  /** The line that each move continues. Below the root, a move has none until it is tried. */
  readonly nodes: (TreeNode | undefined)[];
  /** The key of each move among the parent's `children`. There are none if nothing had been drawn. */
  readonly keys: readonly string[] | undefined;
}

/** The move that an iteration took at a choice, by its index. */
interface Step {
  readonly choice: Choice;
  readonly at: number;
}

const isUntried = (node: TreeNode | undefined): boolean => node === undefined || node.visits === 0;

class TreeSearch {
  private readonly appraiser: Appraiser;
  private readonly root: Choice;
  private readonly key: number;

  constructor(
    private readonly decision: Decision,
    random: Random,
  ) {
    const { game, seat } = decision;
    const moves = random.shuffle([...decision.moves]);
    const nodes = moves.map(() => new TreeNode(seat));
    this.appraiser = new Appraiser(game);
    this.root = { parent: new TreeNode(seat), seat, moves, nodes, keys: undefined };
    this.key = random.between(0, MAX_SEED);
  }

  /** Spends the budget, and at least an iteration on each move. Returns the moves, the best first. */
  rank(): unknown[] {
    const { parent, moves, nodes } = this.root;
    const iterations = Math.max(this.decision.iterations, moves.length);
    for (let done = 0; done < iterations && parent.proof === undefined; done++) this.iterate();
    return moves
      .map((move, at) => ({ move, worth: this.judge(nodes[at]!) }))
      .sort((a, b) => b.worth - a.worth || 0)
      .map(({ move }) => move);
  }

  /** Descends the tree and extends it, plays on at random, and credits each step. */
  private iterate(): void {
    const { game, state, seat } = this.decision;
    let choice = this.root;
    let at = this.select(choice);
    let node = choice.nodes[at]!;
    // The nth visits of all moves share their guess and their dice, so that luck cancels out between them.
    const chance = new CountingRandom(this.key, node.visits);
    const random = new Random(this.key, node.visits, 1);
    const guess = game.guess(state, seat, chance);
    const steps: Step[] = [];
    for (let newNodes = 0; ;) {
      steps.push({ choice, at });
      if (node.proof !== undefined) break;
      game.apply(guess, choice.moves[at]);
      const isOver = game.turn(guess) === undefined;
      if (isOver && chance.draws === 0) node.proof = game.outcome(guess);
      if (isOver || (node.visits === 0 && ++newNodes === NEW_NODES)) break;
      choice = chance.draws === 0 ? (node.choice ??= this.listCertain(node, guess)) : this.list(node, guess);
      at = this.select(choice, random);
      node = choice.nodes[at] ??= new TreeNode(choice.seat, node.visits + 1);
    }

    const outcome = node.proof ?? this.playOut(guess, HORIZON - steps.length, random);
    for (const step of steps.reverse()) this.credit(step, guess, outcome);
  }

  private credit({ choice, at }: Step, guess: unknown, outcome: Outcome | undefined): void {
    const { parent, moves, nodes, keys } = choice;
    const node = nodes[at]!;
    node.visits++;
    node.worth += outcome
      ? this.appraiser.appraiseOutcome(outcome, node.seat)
      : this.appraiser.appraise(guess, node.seat);
    if (node.proof !== undefined) parent.proof = this.prove(nodes);
    if (node.visits > 1 || choice === this.root) return;
    if (keys) (parent.children ??= new Map()).set(keys[at]!, node);
    // A move that is listed twice, as for two cards of a kind, continues one line.
    else
      for (let other = 0; other < moves.length; other++) if (moves[other] === moves[at]) nodes[other] = node;
  }

  private listCertain(parent: TreeNode, guess: unknown): Choice {
    const { game } = this.decision;
    // The list may be a part of the guess, which later moves change.
    const moves = game.legalMoves(guess).slice();
    return { parent, seat: game.turn(guess)!, moves, nodes: moves.map(() => undefined), keys: undefined };
  }

  private list(parent: TreeNode, guess: unknown): Choice {
    const { game } = this.decision;
    const [seat, moves] = [game.turn(guess)!, game.legalMoves(guess)];
    const keys = moves.map((move) => `${seat} ${game.print(guess, move)}`);
    return { parent, seat, moves, nodes: keys.map((key) => parent.children?.get(key)), keys };
  }

  /** Takes an untried move, or else the one with the highest upper confidence bound. Returns its index. */
  private select({ nodes }: Choice, random?: Random): number {
    let untried = 0;
    for (const node of nodes) {
      if (node) node.chances++;
      if (isUntried(node)) untried++;
    }
    if (untried === 0) return this.findBest(nodes, EXPLORATION);
    let skipped = random?.below(untried) ?? 0;
    return nodes.findIndex((node) => isUntried(node) && skipped-- === 0);
  }

  /** The index of the first line with the highest bound. All must have been tried. */
  private findBest(nodes: Choice['nodes'], exploration: number): number {
    let best = 0;
    let highest = -Infinity;
    // Most lines of a choice have had the same chances, and roots are slow.
    let chances = 0;
    let margin = 0;
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at]!;
      // A fourth root stands in for the usual logarithm, whose last bit may differ between machines.
      if (node.chances !== chances) margin = exploration * Math.sqrt(Math.sqrt((chances = node.chances)));
      const bound = this.estimate(node, margin);
      if (bound <= highest) continue;
      best = at;
      highest = bound;
    }
    return best;
  }

  /** A line's proven worth, or else its mean worth plus a margin that shrinks as its visits grow. */
  private estimate({ proof, seat, worth, visits }: TreeNode, margin: number): number {
    const { appraiser } = this;
    if (proof !== undefined) return appraiser.appraiseOutcome(proof, seat);
    return worth / visits + (margin * appraiser.span) / Math.sqrt(visits);
  }

  /** What the final choice goes by: a lower bound, so that a move with a few lucky visits is not preferred. */
  private judge(node: TreeNode): number {
    return node.visits === 0 || this.isProven(node, WORTH.loss) ? -Infinity : this.estimate(node, -CAUTION);
  }

  private isProven({ proof, seat }: TreeNode, worth: number): boolean {
    const isForWins = this.decision.game.objective !== 'score';
    return isForWins && proof !== undefined && this.appraiser.appraiseOutcome(proof, seat) === worth;
  }

  /** A choice is settled once one of its moves is a proven win, or all of them are proven. */
  private prove(nodes: Choice['nodes']): Outcome | undefined {
    const win = nodes.find((node) => node && this.isProven(node, WORTH.win));
    if (win) return win.proof;
    if (nodes.some((node) => node?.proof === undefined)) return undefined;
    return nodes[this.findBest(nodes, 0)]!.proof;
  }

  private playOut(guess: unknown, horizon: number, random: Random): Outcome | undefined {
    const { game } = this.decision;
    for (let left = game.evaluate ? horizon : Infinity; left > 0 && game.turn(guess) !== undefined; left--)
      game.apply(guess, random.pick(game.legalMoves(guess)));
    return game.outcome(guess);
  }
}

/** Returns the legal moves, the best first. */
export const rankMoves = (decision: Decision, random: Random): unknown[] =>
  new TreeSearch(decision, random).rank();
