import { expect, it } from 'vitest';
import { Random } from '../core/random.ts';
import { createAblation } from './ablation.ts';
import type { Components, Policy } from './contract.ts';

it('tests each bot in each seat, though the bots move one seat on with each game', () => {
  const bots = ['ann', 'bob'];
  const tested: string[] = [];
  const components: Components<unknown, number, string> = {
    kind: 'card',
    without: '',
    listNames: () => [],
    // A state is the seat to move and a move is its bot's name. Only the tested seat's moves are looked at.
    listUsed(seat, bot) {
      tested.push(`${bot} in seat ${seat + 1}`);
      return [];
    },
    withhold: () => undefined,
  };
  const ablation = createAblation(components, undefined, {
    seats: 2,
    needsOwnSeed: false,
    listPolicies: (number) =>
      (number % 2 === 1 ? bots : bots.toReversed()).map(
        (bot): Policy =>
          () =>
            bot,
      ),
    play(_seed, _number, policies) {
      policies.forEach((policy, seat) => policy(seat, new Random(0)));
      return { end: 'draw', results: ['draw', 'draw'] };
    },
  });

  for (let number = 1; number <= 4; number++) ablation.play(1, number);

  expect(tested.toSorted()).toEqual(['ann in seat 1', 'ann in seat 2', 'bob in seat 1', 'bob in seat 2']);
});
