import type { Ablation } from '../core/sampler.ts';
import type { Components, Outcome, Policy, Result } from './contract.ts';

/** The numbered games of an experiment, which may be played with other policies than their own. */
export interface Games {
  readonly seats: number;
  policiesIn(number: number): readonly Policy[];
  play(seed: number, number: number, policies: readonly Policy[]): Outcome;
}

/** In halves of a win. If a draw counted for nothing, a card that saves a seat from losing would seem worthless. */
const WORTH: Record<Result, number> = { win: 2, draw: 1, loss: 0 };

/**
 * A game without a component is the game itself up to the move that would first use it, and only then parts from it.
 * So a component that goes unused needs no game of its own, and skipping it brings no bias, whatever the bot.
 */
export function turnAblation(components: Components, setup: unknown, games: Games): Ablation {
  const { kind, without } = components;
  return {
    kind,
    without: games.seats > 1 ? `${without} Here a draw counts as half a win.` : without,
    components: components.namesIn(setup),
    play(seed, number) {
      // The bots move on one seat each game, so the tested seat must move at another pace to meet them all.
      const seat = Math.floor((number - 1) / games.seats) % games.seats;
      const policies = games.policiesIn(number);
      const policy = policies[seat]!;
      const worthWith = (own: Policy): number =>
        WORTH[games.play(seed, number, policies.with(seat, own)).results[seat]!];

      const used = new Set<string>();
      const worth = worthWith((state, random) => {
        const move = policy(state, random);
        for (const name of components.usedBy(state, move)) used.add(name);
        return move;
      });
      const worthWithout = (name: string): number =>
        worthWith((state, random) => {
          const move = policy(state, random);
          if (!components.usedBy(state, move).includes(name)) return move;
          components.withhold(state, seat, name);
          return policy(state, random);
        });
      return {
        count: [worth, WORTH.win],
        without: new Map([...used].map((name) => [name, worthWithout(name)])),
      };
    },
  };
}
