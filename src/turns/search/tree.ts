// The method of `search` for a game without a `greedy`: information-set Monte Carlo tree search with random playouts
// (Cowling, Powley and Whitehouse), which also proves the worth of lines that draw no chance (Winands' MCTS-Solver).
import { MAX_SEED, Random } from '../../core/random.ts';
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
  /** A finished game that the line leads to under best play. Only a line that draws no chance can have one. */
  proof: unknown;
  /** The lines that have been tried from here, by their keys. */
  children: Map<string, TreeNode> | undefined;

  constructor(
    /** The seat that made the line's last move. */
    readonly seat: number,
    /** That seat and the text of its move, which is the same in every guess. */
    readonly key = '',
    /** How often that move was on offer. Until it is first tried, every visit of its parent counts. */
    public chances = 0,
  ) {}
}

/** A legal move, and the line that it continues. */
interface Branch {
  readonly move: unknown;
  readonly node: TreeNode;
}

/** The choice that an iteration made at one node. */
interface Step {
  readonly parent: TreeNode;
  readonly branches: readonly Branch[];
  readonly chosen: TreeNode;
  /** True if nothing had been drawn when the choice came up. */
  readonly isCertain: boolean;
}

class TreeSearch {
  private readonly appraiser: Appraiser;
  private readonly root: TreeNode;
  private readonly branches: readonly Branch[];
  private readonly key: number;

  constructor(
    private readonly decision: Decision,
    random: Random,
  ) {
    const { game, seat, moves } = decision;
    this.appraiser = new Appraiser(game);
    this.root = new TreeNode(seat);
    this.branches = random.shuffle(moves.map((move) => ({ move, node: new TreeNode(seat) })));
    this.key = random.between(0, MAX_SEED);
  }

  /** Spends the budget, and at least an iteration on each move. Returns the moves, the best first. */
  rank(): unknown[] {
    const { branches, root } = this;
    const iterations = Math.max(this.decision.iterations, branches.length);
    for (let done = 0; done < iterations && root.proof === undefined; done++) this.iterate();
    return branches
      .map(({ move, node }) => ({ move, worth: this.judge(node) }))
      .sort((a, b) => b.worth - a.worth || 0)
      .map(({ move }) => move);
  }

  /** Descends the tree and extends it, plays on at random, and credits each step. */
  private iterate(): void {
    const { game, state, seat } = this.decision;
    let { root: parent, branches } = this;
    let { move, node } = this.select(branches);
    // The nth visits of all moves share their guess and their dice, so that luck cancels out between them.
    const chance = new CountingRandom(this.key, node.visits);
    const random = new Random(this.key, node.visits, 1);
    const guess = game.guess(state, seat, chance);
    const steps: Step[] = [];
    for (let newNodes = 0; ;) {
      steps.push({ parent, branches, chosen: node, isCertain: chance.draws === 0 });
      if (node.proof !== undefined) break;
      game.apply(guess, move);
      if (game.turn(guess) === undefined && chance.draws === 0) node.proof = guess;
      if (game.turn(guess) === undefined || (node.visits === 0 && ++newNodes === NEW_NODES)) break;
      parent = node;
      branches = this.listBranches(parent, guess);
      ({ move, node } = this.select(branches, random));
      (parent.children ??= new Map()).set(node.key, node);
    }

    const end = node.proof ?? this.playOut(guess, HORIZON - steps.length, random);
    for (const step of steps.reverse()) {
      step.chosen.visits++;
      step.chosen.worth += this.appraiser.appraise(end, step.chosen.seat);
      if (step.isCertain && step.chosen.proof !== undefined) step.parent.proof = this.prove(step.branches);
    }
  }

  private listBranches({ children, visits }: TreeNode, guess: unknown): Branch[] {
    const { game } = this.decision;
    const seat = game.turn(guess)!;
    return game.legalMoves(guess).map((move) => {
      const key = `${seat} ${game.print(guess, move)}`;
      return { move, node: children?.get(key) ?? new TreeNode(seat, key, visits) };
    });
  }

  /** Takes an untried move, or else the one with the highest upper confidence bound. */
  private select(branches: readonly Branch[], random?: Random): Branch {
    for (const { node } of branches) node.chances++;
    const untried = branches.filter(({ node }) => node.visits === 0);
    if (untried.length > 0) return random?.pick(untried) ?? untried[0]!;
    const bounds = branches.map(({ node }) =>
      // A fourth root stands in for the usual logarithm, whose last bit may differ between machines.
      this.estimate(node, EXPLORATION * Math.sqrt(Math.sqrt(node.chances))),
    );
    return branches[findHighest(bounds)]!;
  }

  /** A line's proven worth, or else its mean worth plus a margin that shrinks as its visits grow. */
  private estimate({ proof, seat, worth, visits }: TreeNode, margin: number): number {
    const { appraiser } = this;
    if (proof !== undefined) return appraiser.appraise(proof, seat);
    return worth / visits + (margin * appraiser.span) / Math.sqrt(visits);
  }

  /** What the final choice goes by: a lower bound, so that a move with a few lucky visits is not preferred. */
  private judge(node: TreeNode): number {
    return node.visits === 0 || this.isProven(node, WORTH.loss) ? -Infinity : this.estimate(node, -CAUTION);
  }

  private isProven({ proof, seat }: TreeNode, worth: number): boolean {
    const isForWins = this.decision.game.objective !== 'score';
    return isForWins && proof !== undefined && this.appraiser.appraise(proof, seat) === worth;
  }

  /** A choice is settled once one of its moves is a proven win, or all of them are proven. */
  private prove(branches: readonly Branch[]): unknown {
    const win = branches.find(({ node }) => this.isProven(node, WORTH.win));
    if (win) return win.node.proof;
    if (branches.some(({ node }) => node.proof === undefined)) return undefined;
    return branches[findHighest(branches.map(({ node }) => this.estimate(node, 0)))]!.node.proof;
  }

  private playOut(guess: unknown, horizon: number, random: Random): unknown {
    const { game } = this.decision;
    for (let left = game.evaluate ? horizon : Infinity; left > 0 && game.turn(guess) !== undefined; left--)
      game.apply(guess, random.pick(game.legalMoves(guess)));
    return guess;
  }
}

const findHighest = (values: readonly number[]): number =>
  values.reduce((best, value, at) => (value > values[best]! ? at : best), 0);

/** Returns the legal moves, the best first. */
export const rankMoves = (decision: Decision, random: Random): unknown[] =>
  new TreeSearch(decision, random).rank();
