import { deriveSeed } from '../core/random.ts';
import { countFraction, type Ablated, type Ablation, type Count } from '../core/sampler.ts';
import { HALF_WINS, type Components, type Objective, type Outcome, type Policy } from './contract.ts';

/** The numbered games of an experiment, which may be played with other policies than their own. */
export interface NumberedGames {
  readonly seats: number;
  readonly objective?: Objective | undefined;
  /** True if a bot may remember a deal, so that no deal can be played twice. */
  readonly needsOwnSeed: boolean;
  listPolicies(number: number): readonly Policy[];
  play(seed: number, number: number, policies: readonly Policy[]): Outcome;
}

/** If a draw counted as 0, a card that averts a loss would seem worthless. */
const countWorth = ({ results, scores }: Outcome, seat: number, objective: Objective | undefined): Count =>
  objective === 'score' ? countFraction(scores![seat]!) : [HALF_WINS[results[seat]!], HALF_WINS.win];

/** Plays one numbered game, on the deal of any seed, and gives its worth to the seat that is tested. */
interface TestedSeat {
  playWithAll(seed: number): { count: Count; used: Set<string> };
  /** `wasWanted` tells whether the seat chose the component, and so had to go without. */
  playWithout(name: string, seed: number): { worth: number; wasWanted: boolean };
}

function testSeat(components: Components, games: NumberedGames, number: number): TestedSeat {
  // The bots move on one seat each game, so the tested seat must move at another pace to meet them all.
  const seat = Math.floor((number - 1) / games.seats) % games.seats;
  const policies = games.listPolicies(number);
  const policy = policies[seat]!;
  const play = (seed: number, own: Policy): Count =>
    countWorth(games.play(seed, number, policies.with(seat, own)), seat, games.objective);
  return {
    playWithAll(seed) {
      const used = new Set<string>();
      const count = play(seed, (state, random) => {
        const move = policy(state, random);
        for (const name of components.listUsed(state, move)) used.add(name);
        return move;
      });
      return { count, used };
    },
    playWithout(name, seed) {
      let wasWanted = false;
      const [worth] = play(seed, (state, random) => {
        const move = policy(state, random);
        if (!components.listUsed(state, move).includes(name)) return move;
        wasWanted = true;
        components.withhold(state, seat, name);
        return policy(state, random);
      });
      return { worth, wasWanted };
    },
  };
}

/**
 * A game without a component equals the full game up to the move that would first use the component. So a component
 * that goes unused needs no game of its own, and skipping that game adds no bias, whatever the bot.
 */
function ablateOnOneDeal(seat: TestedSeat, seed: number): Ablated {
  const { count, used } = seat.playWithAll(seed);
  return {
    count,
    without: new Map([...used].map((name) => [name, seat.playWithout(name, seed).worth])),
  };
}

/**
 * Measures the same effects with a new deal for each game. If the seat never chooses a component, the game goes the
 * same way with and without it, and would only add noise. So both sides of the difference count such a game as
 * `usual`, which may be any worth that does not depend on those games.
 */
function ablateOnNewDeals(seat: TestedSeat, seed: number, names: readonly string[], usual: number): Ablated {
  const { count, used } = seat.playWithAll(deriveSeed(seed, 'with all'));
  const [worth] = count;
  const measureEffect = (name: string): number => {
    const other = seat.playWithout(name, deriveSeed(seed, `without ${name}`));
    return (used.has(name) ? worth : usual) - (other.wasWanted ? other.worth : usual);
  };
  return {
    count,
    without: new Map(names.map((name) => [name, worth - measureEffect(name)])),
    used,
  };
}

export function createAblation(components: Components, setup: unknown, games: NumberedGames): Ablation {
  const { kind, without } = components;
  const names = components.listNames(setup);
  const isForScore = games.objective === 'score';
  return {
    kind,
    without: games.seats > 1 && !isForScore ? `${without} Here a draw counts as half a win.` : without,
    components: names,
    play(seed, number) {
      const seat = testSeat(components, games, number);
      if (!games.needsOwnSeed) return ablateOnOneDeal(seat, seed);
      // Scores have no known middle, so that of one more game stands in for the draw.
      const usual = isForScore ? seat.playWithAll(deriveSeed(seed, 'usual')).count[0] : HALF_WINS.draw;
      return ablateOnNewDeals(seat, seed, names, usual);
    },
  };
}
