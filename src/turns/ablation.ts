import type { Ablation } from '../core/sampler.ts';
import type { Components, Outcome, Policy } from './contract.ts';

/** The numbered games of an experiment, which may be played with other policies than their own. */
export interface Games {
  readonly seats: number;
  policiesIn(number: number): readonly Policy[];
  play(seed: number, number: number, policies: readonly Policy[]): Outcome;
}

/**
 * A game without a component is the game itself up to the move that would first use it, and only then parts from it.
 * So a component that goes unused needs no game of its own, and skipping it brings no bias, whatever the bot.
 */
export function turnAblation(components: Components, setup: unknown, games: Games): Ablation {
  const { kind, without } = components;
  return {
    kind,
    without,
    components: components.namesIn(setup),
    play(seed, number) {
      // The bots move on one seat each game, so the tested seat must move at another pace to meet them all.
      const seat = Math.floor((number - 1) / games.seats) % games.seats;
      const policies = games.policiesIn(number);
      const policy = policies[seat]!;
      const winsWith = (own: Policy): number =>
        Number(games.play(seed, number, policies.with(seat, own)).results[seat] === 'win');

      const used = new Set<string>();
      const wins = winsWith((state, random) => {
        const move = policy(state, random);
        const name = components.usedBy(state, move);
        if (name !== undefined) used.add(name);
        return move;
      });
      const winsWithout = (name: string): number =>
        winsWith((state, random) => {
          const move = policy(state, random);
          if (components.usedBy(state, move) !== name) return move;
          components.withhold(state, seat, name);
          return policy(state, random);
        });
      return { count: [wins, 1], without: new Map([...used].map((name) => [name, winsWithout(name)])) };
    },
  };
}
