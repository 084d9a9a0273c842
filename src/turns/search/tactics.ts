// Finds the moves that end the game at once, however many moves there are and however small the budget is.
import { CountingRandom, type Decision } from './decision.ts';

/** A move that wins half the time passes this many guesses about once in four billion tries. */
const FEWEST_GUESSES = 32;

/** Plays a few moves on a guess, and tells whether they came out as feared or hoped. */
type LineTest = (guess: unknown) => boolean;

/** Tries lines of play on guesses. Its draws are its own, so that looking changes no other choice of the seat. */
class Tester {
  private readonly random = new CountingRandom(0);

  constructor(private readonly decision: Decision) {}

  guess(): unknown {
    const { game, state, seat } = this.decision;
    return game.guess(state, seat, this.random);
  }

  /** Returns how many draws one trial took, or undefined if it failed. */
  tryOnce(trial: LineTest): number | undefined {
    const before = this.random.draws;
    return trial(this.guess()) ? this.random.draws - before : undefined;
  }

  /** True if a trial passes without any draw, or else on as many guesses as the budget has iterations. */
  isSure(trial: LineTest): boolean {
    for (let left = Math.max(this.decision.iterations, FEWEST_GUESSES); left > 0; left--) {
      const draws = this.tryOnce(trial);
      if (!draws) return draws === 0;
    }
    return true;
  }
}

/** A move that wins at once, whatever is hidden and however the dice fall. */
export function findWinningMove(decision: Decision): unknown {
  const { game, seat, moves } = decision;
  const tester = new Tester(decision);
  const wins =
    (move: unknown): LineTest =>
    (guess) => {
      game.apply(guess, move);
      return game.outcome(guess)?.results[seat] === 'win';
    };
  const hopeful = moves.flatMap((move) => {
    const draws = tester.tryOnce(wins(move));
    return draws === undefined ? [] : [{ move, draws }];
  });
  // A move that rolls a die may have been lucky in every guess, so one that rolls none comes first.
  return hopeful.sort((a, b) => a.draws - b.draws).find(({ move }) => tester.isSure(wins(move)))?.move;
}

/** The first of the ranked moves that does not surely lose, either at once or to the next seat's reply. */
export function findSafeMove(decision: Decision, ranked: readonly unknown[]): unknown {
  const { game, seat } = decision;
  const tester = new Tester(decision);
  const losesTo =
    (move: unknown, reply: string): LineTest =>
    (guess) => {
      game.apply(guess, move);
      const next = game.turn(guess);
      if (next === undefined) return game.outcome(guess)!.results[seat] === 'loss';
      const legal = game.legalMoves(guess).find((one) => game.print(guess, one) === reply);
      if (legal === undefined) return false;
      game.apply(guess, legal);
      const results = game.outcome(guess)?.results;
      return results?.[seat] === 'loss' && results[next] === 'win';
    };
  const listReplies = (move: unknown): string[] => {
    const guess = tester.guess();
    game.apply(guess, move);
    return game.turn(guess) === undefined ? [] : game.legalMoves(guess).map((one) => game.print(guess, one));
  };

  // One threat usually refutes every move but the block, so the last refutation is tried first.
  let threat = '';
  return ranked.find((move) => {
    if (tester.isSure(losesTo(move, threat))) return false;
    const refutation = listReplies(move).find((reply) => tester.isSure(losesTo(move, reply)));
    threat = refutation ?? threat;
    return refutation === undefined;
  });
}
