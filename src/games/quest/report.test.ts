import { describe, expect, it } from 'vitest';
import { details, sheet, summary } from './report.ts';
import { inMarket } from './testing.ts';

/** After one flight, in round 2 of a battle against a monster under ice. */
function midBattle() {
  const game = inMarket({ options: { equipped: ['oak_cleaver'], carried: ['rime_3', 'mend_1'] } });
  game.meet({});
  game.play('flee');
  game.meet({ damage: 12 });
  game.play('cast rime_3 1');
  return game.state;
}

describe('the report of a run', () => {
  it('holds the whole state in its details', () => {
    const totals = { steps: 3, rounds: 1, victories: 0, defeats: 0, flights: 1, stalemates: 0 };
    const bags = { weapons: [], armours: [], potions: ['mend_1'], spells: ['rime_3'] };
    const debuffs = [{ spell: 'rime_3', element: 'ice', points: 10, timer: 2 }];
    const monster = { name: 'Shellgrinder 1', damage: 12, effective: { damage: 2 }, debuffs };
    expect(details(midBattle())).toMatchObject({
      won: false,
      ...totals,
      map: { name: 'glen', market: { row: 0, col: 1 } },
      block: { row: 0, col: 1 },
      heroes: [{ number: 1, class: 'warrior', money: 70, slots: ['oak_cleaver', 'oak_cleaver'], bags }],
      battle: { round: 2, hero: 1, monsters: [monster] },
      battles: [{ partyLevel: 1, rounds: 1, end: 'flight' }],
    });
  });

  it('has a row a hero in its sheet', () => {
    const { header, rows } = sheet(midBattle());
    expect([header.join(), ...rows.map((row) => row.join())]).toEqual([
      'hero,class,level,xp,money,kills,end,won,steps,rounds,victories,defeats,flights,stalemates',
      '1,warrior,1,0,70,0,script_end,0,3,1,0,0,1,0',
    ]);
  });

  it('tells in its summary who is to act against whom', () => {
    expect(summary(midBattle())).toContain(
      'in round 2 of a battle, and Warrior 1 is to act against:\n  Shellgrinder 1, a level 1 Exoskeleton: HP 30/30',
    );
  });
});
