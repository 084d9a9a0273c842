import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/random.ts';
import { IllegalMove } from '../../../turns/contract.ts';
import type { QuestPosition } from '../position.ts';
import { inMarket, setOut, tableFor } from '../testing.ts';
import { DIRECTIONS } from '../vocabulary.ts';

const CARRIED = { carried: ['twig', 'ember', 'oak_cleaver', 'dewdrop', 'twig'] };

/** Every well-formed command, whether legal or not. */
function everyCommand({ run }: QuestPosition) {
  const ids = run.catalogue.items.map(({ id }) => id);
  if (run.battle) {
    const targets = run.battle.monsters.map(({ number }) => number);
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

function accepted(position: QuestPosition, text: string) {
  try {
    return [position.print(position.parse(text))];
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
    const { table } = tableFor({ rules });
    for (let seed = 1; seed <= 4; seed++) {
      const [position, random] = [table.start(new Random(seed)), new Random(seed, 1)];
      for (let step = 0; step < 200 && position.seat !== undefined; step++) {
        const moves = position.legalMoves();
        if (step % 20 === 0) {
          const parsed = everyCommand(position).flatMap((text) => accepted(position, text));
          expect(new Set(parsed)).toEqual(new Set(moves.map((move) => position.print(move))));
        }
        position.apply(random.pick(moves));
      }
    }
  });
});
