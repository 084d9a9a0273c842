import { describe, expect, it } from 'vitest';
import { parse, print } from './notation.ts';
import { ALL_OUT, arrangeGame, member } from './testing.ts';

const equipping = () =>
  arrangeGame('equip', [
    {
      army: ['shogun', 'attacker', 'defender katana spear archer'],
      holdings: ['plain'],
      hand: ['cavalry', 'bushido', 'katana', 'sieger'],
    },
  ]);
const buying = () =>
  arrangeGame('economy', [{ holdings: ['plain'], provinces: ['plain', 'shogun', 'mine'] }]);
const attacking = () =>
  arrangeGame('battle', [
    { army: ['attacker katana', 'attacker', 'shogun archer'] },
    { provinces: ['mine'] },
    { provinces: [] },
  ]);

describe('the notation', () => {
  it('takes any letter case and spacing, and flags in any order', () => {
    const { state } = arrangeGame('equip', [{ army: ['shogun'], hand: ['katana'] }], {
      rules: { 'katana.effect_cost': 0 },
    });
    expect(print(state, parse(state, ' Equip  SHOGUN1\tKatana overpaid Upgraded '))).toBe(
      'equip shogun1 katana upgraded overpaid',
    );
  });

  it.each([
    ['equp shogun1 katana', 'unknown move "equp"; did you mean "equip"?'],
    ['equip shogun1', 'the form is "equip <personality> <card> [upgraded] [overpaid]"'],
    ['pass now', '"now" has no place in "pass"'],
    ['buy province1', 'it is the equip phase of round 1, so expected equip or pass'],
    ['equip shogun katana', 'unknown personality "shogun"; did you mean "shogun1"?'],
    ['equip shogun1 katanna', 'unknown fate card "katanna"; did you mean "katana"?'],
    ['equip shogun1 bow', 'there is no bow in the hand'],
    ['equip defender1 katana', 'defender1 already has 3 attached cards, which is the limit'],
    ['equip attacker1 cavalry', 'cavalry needs honour 3, and attacker1 has 2'],
    ['equip shogun1 bushido', 'bushido costs 8, and the untapped holdings yield 7'],
    [
      'equip shogun1 sieger upgraded',
      'the upgrade takes change of 3, and no payment of 5 for sieger leaves so much',
    ],
    ['equip shogun1 sieger overpaid', '"overpaid" is only for what is free, and this sieger is not'],
  ])('refuses %j in the equip phase', (move, reason) => {
    expect(equipping().refusal(move)).toBe(reason);
  });

  it('refuses to overpay with nothing', () => {
    const game = equipping().play('equip shogun1 sieger', 'tap plain1', 'tap stronghold');
    expect(game.refusal('equip shogun1 katana overpaid')).toBe(
      'there is no untapped holding to overpay with',
    );
  });

  it('refuses a tap after which the upgrade is out of reach', () => {
    // Only 4 and then 5 leaves change of 4 from a cost of 5.
    const side = { army: ['shogun'], holdings: ['plain', 'farmland'], hand: ['sieger'] };
    const game = arrangeGame('equip', [side], { rules: { 'sieger.effect_cost': 4 } });
    expect(game.play('equip shogun1 sieger upgraded').refusal('tap plain1')).toBe(
      'after plain1, no payment would leave the change of 4 that the upgrade takes',
    );
  });

  it.each([
    [[], 'buy province2', 'shogun costs 15, and the untapped holdings yield 7'],
    [[], 'buy province4', 'province4 of seat1 has been destroyed'],
    [[], 'buy 1', 'unknown province "1"; expected province1, province2, province3 or province4'],
    [
      ['buy province1', 'tap plain1'],
      'buy province1',
      'the card on province1 is face down until the next round',
    ],
    [['buy province3'], 'pass', 'the payment for mine is not complete, so expected tap'],
    [['buy province3'], 'tap farmland1', 'unknown holding "farmland1"; expected stronghold or plain1'],
    [['buy province3', 'tap plain1'], 'tap plain1', 'plain1 is tapped until the next round'],
  ])('after %j refuses %j in the economy phase', (moves, move, reason) => {
    expect(
      buying()
        .play(...moves)
        .refusal(move),
    ).toBe(reason);
  });

  const costlyWin = ['attack seat2 province1', 'send attacker1', 'send attacker2', 'fight'];

  it.each([
    [[], 'attack seat1 province1', 'seat1 cannot attack itself'],
    [[], 'attack seat3 province1', 'seat3 has no province left'],
    [[], 'attack Crane province1', 'unknown seat "crane"; expected seat1, seat2 or seat3'],
    [[], 'attack seat2 province2', 'province2 of seat2 has been destroyed'],
    [ALL_OUT.slice(0, 1), 'fight', 'an attack needs at least one personality: send one first'],
    [ALL_OUT.slice(0, 1), 'pass', 'the attackers are being chosen, so expected send or fight'],
    [ALL_OUT.slice(0, 2), 'send shogun1', 'shogun1 has already been sent'],
    [ALL_OUT.slice(0, 2), 'send all', 'nobody is left to send'],
    [costlyWin, 'pass', 'the costly win still takes losses of 3, so expected lose'],
    [costlyWin, 'lose katana1', 'katana1 is an item, which is lost only with its personality'],
    [costlyWin, 'lose archer1', 'archer1 took no part in the attack'],
    [
      costlyWin,
      'lose champion1',
      'unknown attacker or follower "champion1"; expected attacker1 or attacker2',
    ],
  ])('after %j refuses %j in the battle phase', (moves, move, reason) => {
    expect(
      attacking()
        .play(...moves)
        .refusal(move),
    ).toBe(reason);
  });

  it('refuses to send one who has defended', () => {
    const game = attacking();
    member(game.first, 'shogun1').tapped = true;
    expect(game.play(ALL_OUT[0]!).refusal('send shogun1')).toBe(
      'shogun1 has defended in this round, and is tapped',
    );
  });

  it('refuses to pass with too large a hand', () => {
    expect(arrangeGame('final', [{ hand: Array<string>(7).fill('bow') }]).refusal('pass')).toBe(
      'the hand of 7 is over the limit of 6, so expected discard',
    );
  });

  it('refuses any move once the game is over', () => {
    const game = arrangeGame('economy', [{}], { rules: { max_rounds: 1 } }).finishRound();
    expect(game.refusal('pass')).toBe('the game is over');
  });
});
