import { describe, expect, it } from 'vitest';
import { gameIn, turnsOf } from '../testing.ts';
import { naive } from './naive.ts';

const turnOf = turnsOf(naive);

describe('the naive bot', () => {
  it('buys a holding before a personality while it is poor, and loses no more money than it must', () => {
    const game = gameIn('economy', [
      { holdings: ['plain', 'farmland'], provinces: ['attacker', 'gold_mine'] },
    ]);
    expect(turnOf(game)).toEqual(['buy province2', 'tap plain1', 'tap stronghold', 'pass']);
  });

  it('buys personalities first once it can afford any card', () => {
    const game = gameIn('economy', [{ provinces: ['mine', 'champion'] }], {
      rules: { stronghold_harvest: 30 },
    });
    expect(turnOf(game)).toEqual(['buy province2', 'tap stronghold', 'pass']);
  });

  it('equips and upgrades only with money that the economy does not need', () => {
    const side = { army: ['shogun'], hand: ['katana'] };
    expect(turnOf(gameIn('equip', [{ ...side, provinces: ['mine'] }]))).toEqual(['equip shogun1 katana']);
    expect(turnOf(gameIn('equip', [{ ...side, provinces: ['champion'] }]))).toEqual([
      'equip shogun1 katana upgraded',
      'tap stronghold',
    ]);
  });

  it("conquers with no more than it needs, and takes the rival's cheapest card", () => {
    const game = gameIn('battle', [
      { army: ['defender', 'attacker', 'shogun'] },
      { provinces: ['champion', 'plain'] },
    ]);
    expect(turnOf(game)).toEqual(['attack seat2 province2', 'send shogun1', 'send attacker1', 'fight']);
  });

  it('finishes off the rival with the fewest provinces', () => {
    const game = gameIn('battle', [{ army: ['champion'] }, {}, { provinces: ['plain'] }]);
    expect(turnOf(game)[0]).toBe('attack seat3 province1');
  });

  it('takes a costly win that kills more than it loses, and gives up the least', () => {
    const game = gameIn('battle', [
      { army: ['shogun footsoldier', 'defender', 'attacker'] },
      { army: ['chancellor'] },
    ]);
    expect(turnOf(game).slice(-2)).toEqual(['fight', 'lose footsoldier1']);
  });

  it.each([[[]], [['shogun']], [['champion']]])('keeps a lone shogun at home against %j', (army) => {
    expect(turnOf(gameIn('battle', [{ army: ['shogun'] }, { army }]))).toEqual(['pass']);
  });

  it('discards its weakest card', () => {
    const game = gameIn('final', [{ hand: ['bushido', 'spear', 'bow'] }], { rules: { hand_limit: 2 } });
    expect(turnOf(game)).toEqual(['discard spear']);
  });

  it('completes what a script has begun, however unwise', () => {
    const overpaying = gameIn('equip', [{ army: ['shogun'], holdings: ['plain'], hand: ['katana'] }]);
    expect(turnOf(overpaying.play('equip shogun1 katana overpaid'))).toEqual(['tap plain1']);
    const doomed = gameIn('battle', [{ army: ['attacker', 'attacker'] }, { army: ['champion'] }]);
    expect(turnOf(doomed.play('attack seat2 province1'))).toEqual(['send attacker1', 'fight']);
  });
});
