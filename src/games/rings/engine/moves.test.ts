import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/random.ts';
import { print } from '../notation.ts';
import { catchRefusal, setupWith } from '../testing.ts';
import { legalMoves } from './moves.ts';
import { apply, start, turn } from './play.ts';
import { findMover, type State } from './state.ts';

/** Every well-formed move that names the mover's own cards. */
function everyText(state: State) {
  const { army, holdings, hand } = findMover(state);
  const ids = [...army, ...army.flatMap(({ attachments }) => attachments), ...holdings].map(({ id }) => id);
  const cards = [...new Set([...hand.map(({ name }) => name), 'bow'])];
  const provinces = ['province1', 'province2', 'province3', 'province4'];
  const slots = [
    [['equip'], army.map(({ id }) => id), cards, ['', 'upgraded'], ['', 'overpaid']],
    [['buy'], provinces, ['', 'overpaid']],
    [['attack'], ['seat1', 'seat2', 'seat3'], provinces],
    [
      ['tap', 'send', 'lose'],
      [...ids, 'all'],
    ],
    [['discard'], cards],
    [['fight', 'pass']],
  ];
  return slots.flatMap((words) =>
    words.reduce((starts, next) => starts.flatMap((start) => next.map((word) => `${start} ${word}`.trim()))),
  );
}

describe('the list of legal moves', () => {
  it('holds just what the notation accepts, all through a random game', () => {
    const random = new Random(1);
    const state = start(setupWith({ stronghold_harvest: 7 }, [5, 5, 5]), random);
    const verbs = new Set<string>();
    while (turn(state) !== undefined) {
      const accepted = everyText(state).filter((text) => catchRefusal(state, text) === undefined);
      expect(
        legalMoves(state)
          .map((move) => print(state, move))
          .sort(),
      ).toEqual(accepted.sort());
      const move = random.pick(legalMoves(state));
      verbs.add(move.verb);
      apply(state, move);
    }
    expect(verbs.size).toBe(9);
  });
});
