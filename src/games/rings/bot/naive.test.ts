import { describe, expect, it } from 'vitest';
import { arrangeGame, createTurnPlayer } from '../testing.ts';
import { naive } from './naive.ts';

const playTurn = createTurnPlayer(naive);

describe('the naive bot', () => {
  it('buys a holding before a personality while it is poor, and loses no more money than it must', () => {
    const game = arrangeGame('economy', [
      { holdings: ['plain', 'farmland'], provinces: ['attacker', 'gold_mine'] },
    ]);
    expect(playTurn(game)).toEqual(['buy province2', 'tap plain1', 'tap stronghold', 'pass']);
  });

  it('buys personalities first once it can afford any card', () => {
    const game = arrangeGame('economy', [{ provinces: ['mine', 'champion'] }], {
      rules: { stronghold_harvest: 30 },
    });
    expect(playTurn(game)).toEqual(['buy province2', 'tap stronghold', 'pass']);
  });

  it('equips and upgrades only with money that the economy does not need', () => {
    const side = { army: ['shogun'], hand: ['katana'] };
    expect(playTurn(arrangeGame('equip', [{ ...side, provinces: ['mine'] }]))).toEqual([
      'equip shogun1 katana',
    ]);
    expect(playTurn(arrangeGame('equip', [{ ...side, provinces: ['champion'] }]))).toEqual([
      'equip shogun1 katana upgraded',
      'tap stronghold',
    ]);
  });

  it("conquers with no more than it needs, and takes the rival's cheapest card", () => {
    const game = arrangeGame('battle', [
      { army: ['defender', 'attacker', 'shogun'] },
      { provinces: ['champion', 'plain'] },
    ]);
    expect(playTurn(game)).toEqual(['attack seat2 province2', 'send shogun1', 'send attacker1', 'fight']);
  });

  it('finishes off the rival with the fewest provinces', () => {
    const game = arrangeGame('battle', [{ army: ['champion'] }, {}, { provinces: ['plain'] }]);
    expect(playTurn(game)[0]).toBe('attack seat3 province1');
  });

  it('takes a costly win that kills more than it loses, and gives up the least', () => {
    const game = arrangeGame('battle', [
      { army: ['shogun footsoldier', 'defender', 'attacker'] },
      { army: ['chancellor'] },
    ]);
    expect(playTurn(game).slice(-2)).toEqual(['fight', 'lose footsoldier1']);
  });

  it.each([[[]], [['shogun']], [['champion']]])('keeps a lone shogun at home against %j', (army) => {
    expect(playTurn(arrangeGame('battle', [{ army: ['shogun'] }, { army }]))).toEqual(['pass']);
  });

  it('discards its weakest card', () => {
    const game = arrangeGame('final', [{ hand: ['bushido', 'spear', 'bow'] }], { rules: { hand_limit: 2 } });
    expect(playTurn(game)).toEqual(['discard spear']);
  });

  it('completes what a script has begun, however unwise', () => {
    const overpaying = arrangeGame('equip', [{ army: ['shogun'], holdings: ['plain'], hand: ['katana'] }]);
    expect(playTurn(overpaying.play('equip shogun1 katana overpaid'))).toEqual(['tap plain1']);
    const doomed = arrangeGame('battle', [{ army: ['attacker', 'attacker'] }, { army: ['champion'] }]);
    expect(playTurn(doomed.play('attack seat2 province1'))).toEqual(['send attacker1', 'fight']);
  });
});
