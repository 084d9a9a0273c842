import { describe, expect, it } from 'vitest';
import { sheet } from '../report.ts';
import { ALL_OUT, listArmy, arrangeGame, member } from '../testing.ts';

const facing = (attackers: string[], defenders: string[], setting?: Parameters<typeof arrangeGame>[2]) =>
  arrangeGame('battle', [{ army: attackers }, { army: defenders }], setting);

describe('an attack', () => {
  it('aims at any standing province of any rival', () => {
    const game = arrangeGame('battle', [
      { army: ['shogun'] },
      { provinces: ['mine'] },
      { provinces: ['mine', 'mine'] },
    ]);
    expect(game.legal()).toEqual([
      'attack seat2 province1',
      'attack seat3 province1',
      'attack seat3 province2',
      'pass',
    ]);
  });

  it('takes any non-empty set of untapped personalities', () => {
    const game = facing(['shogun', 'attacker', 'defender'], []);
    member(game.first, 'defender1').tapped = true;
    expect(game.play('attack seat2 province1').legal()).toEqual([
      'send all',
      'send shogun1',
      'send attacker1',
    ]);
    expect(game.play('send attacker1').legal()).toEqual(['send all', 'send shogun1', 'fight']);
    expect(game.play('send all').legal()).toEqual(['fight']);
    expect(game.play('fight').story).toContain('Attack 13 against defence 5: a conquest.');
  });

  it('comes once a round, and leaves the attackers unable to defend', () => {
    const game = facing(['champion', 'defender'], ['attacker']);
    member(game.second, 'attacker1').tapped = true;
    game.play('attack seat2 province1', 'send champion1', 'fight');
    expect(game.state.phase).toBe('economy');

    const three = arrangeGame('battle', [{ army: ['champion', 'defender'] }, {}, { army: ['champion'] }]);
    three.play(
      'attack seat2 province1',
      'send champion1',
      'fight',
      'attack seat1 province1',
      'send all',
      'fight',
    );
    expect(three.story).toContain('Attack 20 against defence 8: a conquest.');
    expect(listArmy(three.first)).toEqual(['champion1']);
  });

  it.each([
    [11, 'conquest'],
    [10, 'costly_win'],
    [6, 'costly_win'],
    [5, 'tie'],
    [4, 'repulse'],
  ] as const)('of %i on an undefended province is a %s', (attack, outcome) => {
    const game = facing(['shogun'], [], { rules: { 'shogun.attack': attack } }).play(...ALL_OUT);
    expect(game.state.battles[outcome]).toBe(1);
  });

  it("counts the province's defence twice against a conquest", () => {
    const battles = (defence: number) =>
      facing(['champion'], [], { rules: { province_defence: defence } }).play(...ALL_OUT).state.battles;
    expect([battles(9).conquest, battles(10).costly_win]).toEqual([1, 1]);
  });
});

describe('a conquest', () => {
  it('destroys the province and the untapped defenders, at no cost (example 4)', () => {
    const game = facing(['shogun cavalry'], ['defender', 'champion']);
    member(game.second, 'champion1').tapped = true;
    const { card } = game.second.provinces[0]!;
    game.play(...ALL_OUT);
    expect(game.story).toContain('Attack 14 against defence 8: a conquest.');
    expect(game.second.provinces.map(({ number }) => number)).toEqual([2, 3, 4]);
    expect(game.second.discards).toContain(card);
    expect(listArmy(game.second)).toEqual(['champion1']);
    expect(member(game.first, 'shogun1')).toMatchObject({ tapped: true, honour: 8, attack: 14 });
  });

  it('wears no item', () => {
    const { first } = facing(['shogun katana'], []).play(...ALL_OUT);
    expect(member(first, 'shogun1').attachments).toMatchObject([{ durability: 3 }]);
  });
});

describe('a costly win', () => {
  function example5() {
    const game = arrangeGame(
      'battle',
      [
        { army: ['shogun cavalry+ katana', 'attacker'], holdings: ['mine'], provinces: ['gold_mine'] },
        { army: ['chancellor', 'attacker'] },
      ],
      { rules: { 'katana.durability': 1 } },
    );
    member(game.first, 'attacker1').honour = 1;
    return game.play(...ALL_OUT);
  }

  it('kills the defenders, takes losses and wears the survivors (example 5)', () => {
    const game = example5();
    expect(game.story).toContain('Attack 22 against defence 17: a costly win.');
    expect(game.legal()).toEqual(['lose shogun1', 'lose cavalry1', 'lose attacker1']);
    game.play('lose cavalry1');
    expect([game.second.army, game.second.provinces.length]).toEqual([[], 4]);
    expect(game.first.army).toMatchObject([
      { id: 'shogun1', honour: 7, attack: 10, defence: 5, attachments: [] },
    ]);
    expect(game.story.slice(-3)).toEqual([
      'shogun1 of A is left with honour 7.',
      'katana1 of A breaks.',
      'attacker1 of A commits seppuku.',
    ]);
  });

  it('shows in the statistics of its round (example 9)', () => {
    const game = example5()
      .play('lose cavalry1', 'buy province1', 'tap stronghold', 'tap mine1')
      .finishRound();
    const { header, rows } = sheet(game.state);
    const row = rows.find(([round, seat]) => round === 1 && seat === 1)!;
    expect(Object.fromEntries(header.map((field, at) => [field, row[at]]))).toEqual({
      round: 1,
      seat: 1,
      name: 'A',
      initialArmy: 2,
      finalArmy: 1,
      armyLost: 1,
      attackBonus: -9,
      defBonus: -5,
      moneySpent: 7,
      moneyLostRound: 1,
      moneyLost: 1,
      armyPercentage: -50,
      armyLostPercentage: 50,
      moneyPercentage: 137.5,
    });
  });

  it('takes losses one at a time, until they reach the margin', () => {
    const game = facing(['attacker footsoldier archer', 'attacker', 'defender'], []).play(...ALL_OUT);
    game.play('lose archer1', 'lose footsoldier1');
    expect(game.state.pending).toEqual({ step: 'losses', due: 5 - 0 - 2 });
    game.play('lose attacker1');
    expect([game.state.phase, listArmy(game.first)]).toEqual(['economy', ['attacker2', 'defender1']]);
  });

  it('counts a personality with all that it carries, which dies too', () => {
    const game = facing(['attacker katana', 'attacker', 'defender'], []).play(...ALL_OUT, 'lose attacker1');
    expect(game.state.pending).toBeUndefined();
    expect(game.first.discards.map(({ name }) => name)).toEqual(['katana', 'attacker']);
  });

  it('neither harms nor wears those who stayed at home', () => {
    const game = facing(['attacker', 'attacker', 'shogun katana'], []);
    game.play('attack seat2 province1', 'send attacker1', 'send attacker2', 'fight');
    expect(game.legal()).toEqual(['lose attacker1', 'lose attacker2']);
    expect(game.play('lose attacker1').first.army).toMatchObject([
      { id: 'attacker2', honour: 1 },
      { id: 'shogun1', honour: 8, tapped: false, attachments: [{ durability: 3 }] },
    ]);
  });

  it('detaches nothing when honour falls below what a card needs', () => {
    const game = facing(['attacker bow', 'attacker'], []).play(...ALL_OUT, 'lose attacker2');
    expect(game.first.army).toMatchObject([{ honour: 1, attachments: [{ id: 'bow1', durability: 4 }] }]);
  });

  it('takes its wear from the rule table, and spares followers', () => {
    const rules = { honour_loss: 3, durability_loss: 4 };
    const game = facing(['chancellor bow spear archer', 'attacker'], ['defender'], { rules });
    expect(game.play(...ALL_OUT, 'lose attacker1').first.army).toMatchObject([
      { honour: 5, attachments: [{ id: 'bow1', durability: 1 }, { id: 'archer1' }] },
    ]);
  });
});

describe('a tie (example 6)', () => {
  it('kills both sides and leaves the province', () => {
    const { first, second } = facing(['shogun'], ['attacker', 'defender']).play(...ALL_OUT);
    expect([first.army, second.army, second.provinces.length]).toEqual([[], [], 4]);
  });

  it('kills a lone chancellor at an undefended province', () => {
    expect(facing(['chancellor'], []).play(...ALL_OUT).first.army).toEqual([]);
  });
});

describe('a repulse', () => {
  const example7 = (picks: number[]) =>
    facing(['shogun', 'attacker'], ['champion', 'chancellor footsoldier', 'defender'], { picks }).play(
      ...ALL_OUT,
    );

  it('commits the newest defenders, who lose at random (example 7)', () => {
    const game = example7([2, 1]);
    expect(game.story.slice(1)).toEqual([
      'Attack 13 against defence 38: a repulse.',
      'A loses shogun1 and attacker1.',
      'B commits defender1 and chancellor1, for a defence of 18.',
      'B loses footsoldier1, which counts 2 against the 5 due.',
      'B loses chancellor1, which counts 5 against the 3 due.',
    ]);
    expect(game.first.army).toEqual([]);
    expect(game.second.army).toMatchObject([
      { id: 'champion1', tapped: false },
      { id: 'defender1', tapped: true },
    ]);
  });

  it('lists the candidates afresh for each pick', () => {
    expect(example7([2, 1]).fields).toEqual([3, 2]);
    expect(example7([1]).fields).toEqual([3]);
  });

  it('leaves those who were committed unable to attack', () => {
    expect(example7([2, 1]).play('attack seat1 province1').legal()).toEqual(['send all', 'send champion1']);
  });

  it('commits nobody against an attack below the defence of the province (example 8)', () => {
    const { first, second } = facing(['attacker'], ['defender']).play(...ALL_OUT);
    expect(first.army).toEqual([]);
    expect(second.army).toMatchObject([{ id: 'defender1', tapped: false }]);
  });

  it('commits one more when the defence only equals the attack', () => {
    const game = facing(['shogun'], ['attacker', 'attacker', 'shogun']).play(...ALL_OUT);
    expect(game.story).toContain('B commits shogun1 and attacker2, for a defence of 12.');
  });

  it('forgives what the committed cannot cover', () => {
    const game = facing(['chancellor'], ['champion', 'chancellor']).play(...ALL_OUT);
    expect(game.story).toContain('B loses chancellor1, which counts 5 against the 10 due.');
    expect(listArmy(game.second)).toEqual(['champion1']);
  });

  it('never picks an item', () => {
    expect(facing(['chancellor'], ['defender spear archer']).play(...ALL_OUT).fields[0]).toBe(2);
  });
});
