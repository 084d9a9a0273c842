import { describe, expect, it, vi } from 'vitest';
import { Random } from '../../../core/random.ts';
import type { State } from '../engine/state.ts';
import { print } from '../notation.ts';
import { battle, cardText, DEAD, FIELD, HAND, newGame } from '../testing.ts';
import { naive } from './naive.ts';

/** The bot's move for each value that its one draw can take. */
function choicesOf({ state }: { state: State }) {
  const random = new Random(1);
  const below = vi.spyOn(random, 'below');
  const first = naive()(state, random);
  if (below.mock.calls.length === 0) return [print(state, first)];
  expect(below).toHaveBeenCalledOnce();
  return Array.from({ length: below.mock.calls[0]![0] }, (_, drawn) => {
    below.mockReturnValue(drawn);
    return print(state, naive()(state, random));
  });
}

it('never shops', () => {
  expect(choicesOf(newGame())).toEqual(['done']);
});

it.each([
  [0, 6],
  [3, 3],
  [9, 6],
])('with bot_pick_pool %i picks among the first %i', (bot_pick_pool, count) => {
  const picks = Array.from({ length: count }, (_, index) => `pick ${index}`);
  expect(choicesOf(newGame({ rules: { shop_cap: 0, bot_pick_pool } }))).toEqual(picks);
});

it('summons the lowest slot in hand when its field is empty', () => {
  expect(choicesOf(battle([DEAD, HAND, HAND], [FIELD]))).toEqual(['summon 1']);
});

it('passes, and summons no second monster, when the enemy field is empty', () => {
  expect(choicesOf(battle([FIELD], [], { offer: ['Last Bell'] }))).toEqual(['pass']);
});

describe('magic', () => {
  const offer = ['Dewdrop', 'Rust Hex', 'Last Bell'];

  it('takes two of eight draws when two of three cards can be cast', () => {
    expect(choicesOf(battle([FIELD], [FIELD], { offer }))).toEqual([
      'cast 0',
      'cast 2',
      ...Array<string>(6).fill('attack 0 0'),
    ]);
  });

  it('takes every draw with bot_magic_one_in 1', () => {
    expect(choicesOf(battle([FIELD], [FIELD], { offer, rules: { bot_magic_one_in: 1 } }))).toEqual([
      'cast 0',
      'cast 2',
    ]);
  });

  it('goes to the lowest legal slot', () => {
    const game = battle([FIELD], [HAND, FIELD, FIELD], { magics: cardText('$DecrementHP(2, 1)') });
    expect(choicesOf(game)[0]).toBe('cast 0 1');
  });
});

describe('an attack', () => {
  it.each([
    [0, 'T1 P2 attack 0 0 damage 28 hp 52'],
    [1, 'T1 P2 attack 0 1 damage 20 hp 0 dead P1.1'],
  ])('with bot_by_hp %i is %j', (bot_by_hp, line) => {
    const first = [
      { atk: 55, def: 30, hp: 80 },
      { atk: 50, def: 38, hp: 10 },
    ];
    const game = battle(first, [{ atk: 58, def: 26, hp: 60 }], { seat: 1, offer: [], rules: { bot_by_hp } });
    expect(game.play(...choicesOf(game))).toBe(line);
  });

  it('comes from the highest ATK on the field, or the highest HP', () => {
    const own = [
      { atk: 50, hp: 90 },
      { atk: 99, inHand: true },
      { atk: 51, hp: 80 },
    ];
    expect(choicesOf(battle(own, [FIELD], { offer: [] }))).toEqual(['attack 2 0']);
    expect(choicesOf(battle(own, [FIELD], { offer: [], rules: { bot_by_hp: 1 } }))).toEqual(['attack 0 0']);
  });

  it('breaks ties to the lowest slot, and is made even for no damage', () => {
    const wall = { def: 99 };
    expect(choicesOf(battle([DEAD, FIELD, FIELD], [HAND, wall, wall], { offer: [] }))).toEqual([
      'attack 1 1',
    ]);
  });
});
