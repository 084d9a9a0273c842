import { describe, expect, it } from 'vitest';
import type { RuleValues } from '../../../core/rule-table.ts';
import { arrangeGame, createTurnPlayer, type Seating } from '../testing.ts';
import { greedy } from './greedy.ts';

const playTurn = createTurnPlayer(greedy);

const firstPurchase = (players: Seating[], rules: RuleValues = {}) =>
  playTurn(arrangeGame('economy', players, { rules }))[0];

describe('the greedy bot, when it spends,', () => {
  it.each([
    [{ 'defender.defence': 4 }, 'buy province2'],
    [{ 'attacker.attack': 4 }, 'buy province1'],
  ])('takes the stronger of two cards under %j', (rules, move) => {
    expect(firstPurchase([{ provinces: ['attacker', 'defender'] }], rules)).toBe(move);
  });

  it('takes the cheaper of two cards that are as strong', () => {
    const buyer = { holdings: ['plain'], provinces: ['attacker', 'defender'] };
    expect(firstPurchase([buyer], { 'attacker.cost': 7 })).toBe('buy province2');
  });

  it('counts what a mine would add through its links', () => {
    const provinces = ['farmland', 'mine'];
    expect(firstPurchase([{ provinces }])).toBe('buy province1');
    expect(firstPurchase([{ provinces, holdings: ['gold_mine'] }])).toBe('buy province2');
  });

  it('buys a dear card with no strength only when no player can get any further', () => {
    const rules = { stronghold_harvest: 14, 'shogun.attack': 0, 'shogun.defence': 0 };
    const stuck = { holdings: ['plain'], provinces: ['shogun', 'champion'] };
    expect(firstPurchase([stuck, { provinces: ['plain'] }], rules)).toBe('pass');
    expect(firstPurchase([stuck, stuck], rules)).toBe('buy province1');
  });

  it('buys a cheap card with no harvest only when it cannot get any further itself', () => {
    const rules = { 'plain.harvest': 0 };
    const rich = { holdings: ['farmland'], provinces: ['plain', 'farmland'] };
    expect(playTurn(arrangeGame('economy', [rich], { rules }))).toEqual([
      'buy province2',
      'tap farmland1',
      'pass',
    ]);
    expect(firstPurchase([{ provinces: ['plain', 'champion'] }], rules)).toBe('buy province1');
  });

  it('equips before it buys only if the equipment is worth more', () => {
    const side = { army: ['shogun'], hand: ['cavalry'], provinces: ['farmland'] };
    expect(playTurn(arrangeGame('equip', [side]))).toEqual(['pass']);
    expect(playTurn(arrangeGame('equip', [side], { rules: { 'cavalry.attack': 40 } }))[0]).toBe(
      'equip shogun1 cavalry',
    );
  });

  it('attaches no card that adds nothing, and pays for no empty upgrade', () => {
    const side = { army: ['shogun'], hand: ['katana', 'spear'], provinces: ['champion'] };
    const rules = { 'katana.attack': 0, 'katana.effect_bonus': 0, 'spear.effect_bonus': 0 };
    expect(playTurn(arrangeGame('equip', [side], { rules }))).toEqual(['equip shogun1 spear', 'pass']);
  });

  it.each([
    ['attacker', 'discard bushido'],
    ['shogun', 'discard spear'],
  ])('discards what is of least use to a lone %s', (personality, move) => {
    const side = { army: [personality], hand: ['bushido', 'spear', 'bow'] };
    expect(playTurn(arrangeGame('final', [side], { rules: { hand_limit: 2 } }))).toEqual([move]);
  });
});

describe('the greedy bot, in battle,', () => {
  it('conquers with no more than it needs, and takes the best card that the rival could pay for', () => {
    const game = arrangeGame('battle', [
      { army: ['defender', 'attacker', 'shogun'] },
      { provinces: ['champion', 'plain', 'farmland'] },
    ]);
    expect(playTurn(game)).toEqual(['attack seat2 province3', 'send shogun1', 'send attacker1', 'fight']);
  });

  it("gives two small personalities for the rival's newest, a champion", () => {
    const game = arrangeGame('battle', [
      { army: ['attacker', 'defender'] },
      { army: ['attacker', 'champion'] },
    ]);
    expect(playTurn(game).slice(1)).toEqual(['send attacker1', 'send defender1', 'fight']);
    expect(game.second.army.map(({ id }) => id)).toEqual(['attacker1']);
  });

  it.each([
    ['the champion would not be committed', [{ army: ['champion', 'defender'] }]],
    ['a third player would gain', [{ army: ['champion'] }, { army: ['champion'] }]],
  ])('stays at home where %s', (_, rivals) => {
    expect(playTurn(arrangeGame('battle', [{ army: ['attacker', 'defender'] }, ...rivals]))).toEqual([
      'pass',
    ]);
  });

  it('completes an attack that a script has begun, however unwise', () => {
    const doomed = arrangeGame('battle', [{ army: ['attacker'] }, { army: ['champion'] }]);
    expect(playTurn(doomed.play('attack seat2 province1'))).toEqual(['send attacker1', 'fight']);
  });
});
