import { deriveSeed } from '../core/random.ts';
import type { Ablated, Ablation } from '../core/sampler.ts';
import type { Components, Outcome, Policy, SeatResult } from './contract.ts';

/** The numbered games of an experiment, which may be played with other policies than their own. */
export interface NumberedGames {
  readonly seats: number;
  /** Whether a bot may remember a deal, so that none can be played twice. */
  readonly needsOwnSeed: boolean;
  listPolicies(number: number): readonly Policy[];
  play(seed: number, number: number, policies: readonly Policy[]): Outcome;
}

/** In halves of a win. If a draw counted for nothing, a card that saves a seat from losing would seem worthless. */
const HALF_WINS: Record<SeatResult, number> = { win: 2, draw: 1, loss: 0 };

/** How one numbered game goes for the seat that is tested, on the deal of any seed. */
interface TestedSeat {
  playWithAll(seed: number): { worth: number; used: Set<string> };
  /** `wasWanted` tells whether the seat chose the component, and so had to go without. */
  playWithout(name: string, seed: number): { worth: number; wasWanted: boolean };
}

function testSeat(components: Components, games: NumberedGames, number: number): TestedSeat {
  // The bots move on one seat each game, so the tested seat must move at another pace to meet them all.
  const seat = Math.floor((number - 1) / games.seats) % games.seats;
  const policies = games.listPolicies(number);
  const policy = policies[seat]!;
  const play = (seed: number, own: Policy): number =>
    HALF_WINS[games.play(seed, number, policies.with(seat, own)).results[seat]!];
  return {
    playWithAll(seed) {
      const used = new Set<string>();
      const worth = play(seed, (state, random) => {
        const move = policy(state, random);
        for (const name of components.listUsed(state, move)) used.add(name);
        return move;
      });
      return { worth, used };
    },
    playWithout(name, seed) {
      let wasWanted = false;
      const worth = play(seed, (state, random) => {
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
 * A game without a component is the game itself up to the move that would first use it, and only then parts from it.
 * So a component that goes unused needs no game of its own, and skipping it brings no bias, whatever the bot.
 */
function ablateOnOneDeal(seat: TestedSeat, seed: number): Ablated {
  const { worth, used } = seat.playWithAll(seed);
  return {
    count: [worth, HALF_WINS.win],
    without: new Map([...used].map((name) => [name, seat.playWithout(name, seed).worth])),
  };
}

/**
 * Measures the same effects with a new deal for each game. Games in which the seat never chooses a component go alike
 * with and without it, and would only add noise. So both sides of the difference count such a game as a draw.
 */
function ablateOnNewDeals(seat: TestedSeat, seed: number, names: readonly string[]): Ablated {
  const { worth, used } = seat.playWithAll(deriveSeed(seed, 'with all'));
  const measureEffect = (name: string): number => {
    const other = seat.playWithout(name, deriveSeed(seed, `without ${name}`));
    return (used.has(name) ? worth : HALF_WINS.draw) - (other.wasWanted ? other.worth : HALF_WINS.draw);
  };
  return {
    count: [worth, HALF_WINS.win],
    without: new Map(names.map((name) => [name, worth - measureEffect(name)])),
    used,
  };
}

export function createAblation(components: Components, setup: unknown, games: NumberedGames): Ablation {
  const { kind, without } = components;
  const names = components.listNames(setup);
  return {
    kind,
    without: games.seats > 1 ? `${without} Here a draw counts as half a win.` : without,
    components: names,
    play(seed, number) {
      const seat = testSeat(components, games, number);
      return games.needsOwnSeed ? ablateOnNewDeals(seat, seed, names) : ablateOnOneDeal(seat, seed);
    },
  };
}
