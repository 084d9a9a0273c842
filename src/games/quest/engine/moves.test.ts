import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/random.ts';
import { IllegalMove } from '../../../turns/contract.ts';
import { DIRECTIONS } from '../content/map.ts';
import { parse, print } from '../notation.ts';
import { inMarket, prepare, setOut } from '../testing.ts';
import { legalMoves } from './moves.ts';
import { apply, start, turn } from './play.ts';
import type { State } from './state.ts';

const CARRIED = { carried: ['twig', 'ember', 'oak_cleaver', 'dewdrop', 'twig'] };

/** Every well-formed command, whether legal or not. */
function everyCommand(state: State) {
  const ids = state.setup.catalogue.items.map(({ id }) => id);
  if (state.battle) {
    const targets = state.battle.monsters.map(({ number }) => number);
    const uses = ids.flatMap((id) => [`drink ${id}`, `equip ${id} 1`, `equip ${id} 2`]);
    return [
      'flee',
      ...uses,
      ...targets.flatMap((at) => [`attack ${at}`, ...ids.map((id) => `cast ${id} ${at}`)]),
    ];
  }
  const uses = ids.flatMap((id) => [
    `buy 1 ${id}`,
    `sell 1 ${id}`,
    `drink 1 ${id}`,
    `equip 1 ${id} 1`,
    `equip 1 ${id} 2`,
  ]);
  return [...DIRECTIONS.map((direction) => `move ${direction}`), ...uses];
}

function accepted(state: State, text: string) {
  try {
    return [print(state, parse(state, text))];
  } catch (error) {
    if (error instanceof IllegalMove) return [];
    throw error;
  }
}

describe('the legal moves', () => {
  it('in a battle are attacks, casts, drinks, equips and flight, each once', () => {
    const { meet, legal } = setOut({ options: CARRIED });
    meet({}, { hp: 0 }, {});
    expect(legal().join(', ')).toBe(
      'attack 1, attack 3, cast ember 1, cast ember 3, drink dewdrop, equip twig 1, equip twig 2, equip oak_cleaver 1, flee',
    );
  });

  it('in the Market are moves, then purchases, sales, drinks and equips', () => {
    const { hero, legal } = inMarket({ options: { carried: ['dewdrop', 'twig'] } });
    hero.money = 10;
    expect(legal().join(', ')).toBe(
      'move down, move left, buy 1 focus_1, buy 1 mend_1, sell 1 dewdrop, sell 1 twig, drink 1 dewdrop, ' +
        'equip 1 twig 1, equip 1 twig 2',
    );
  });

  it('are exactly the commands that the parser accepts', () => {
    const rules = {
      'hero.money': 3000,
      'bag.weapons': 2,
      'bag.armours': 1,
      'bag.spells': 3,
      'xp.first_level': 1,
    };
    const { setup } = prepare({ rules });
    for (let seed = 1; seed <= 4; seed++) {
      const [state, random] = [start(setup, new Random(seed)), new Random(seed, 1)];
      for (let step = 0; step < 200 && turn(state) !== undefined; step++) {
        const moves = legalMoves(state);
        if (step % 20 === 0) {
          const parsed = everyCommand(state).flatMap((text) => accepted(state, text));
          expect(new Set(parsed)).toEqual(new Set(moves.map((move) => print(state, move))));
        }
        apply(state, random.pick(moves));
      }
    }
  });
});
