import { describe, expect, it } from 'vitest';
import { gameIn, member, type Seating } from '../testing.ts';

describe('paying for a gold mine (example 1)', () => {
  const buying = () =>
    gameIn('economy', [{ holdings: ['farmland', 'plain'], provinces: ['gold_mine'] }]).play('buy province1');

  it.each([
    [2, ['stronghold', 'farmland1']],
    [0, ['stronghold', 'plain1']],
    [4, ['plain1', 'farmland1', 'stronghold']],
  ])('loses %i with %j', (lost, taps) => {
    const { first } = buying().play(...taps.map((id) => `tap ${id}`));
    expect(first.record).toMatchObject({ moneySpent: 7, moneyLostRound: lost, moneyLost: lost });
    expect(first.holdings.at(-1)).toMatchObject({ id: 'gold_mine1' });
  });

  it('stops once the cost is reached', () => {
    expect(buying().play('tap stronghold', 'tap plain1').refusal('tap farmland1')).toMatch(
      'tapping stops once a cost is reached',
    );
  });

  it('taps each holding once, and cannot be given up', () => {
    expect(buying().play('tap plain1').legal()).toEqual(['tap stronghold', 'tap farmland1']);
  });
});

describe('equipping', () => {
  const equipping = (side: Seating) => gameIn('equip', [{ army: ['shogun'], ...side }]);

  it('upgrades out of the change (example 2)', () => {
    const { first } = equipping({ hand: ['ninjato'], holdings: ['plain'] }).play(
      'equip shogun1 ninjato upgraded',
      'tap plain1',
      'tap stronghold',
    );
    expect(first.record).toMatchObject({ moneySpent: 6, moneyLostRound: 1, attackBonus: 5, defBonus: 5 });
    expect(member(first, 'shogun1')).toMatchObject({ attack: 15, defence: 10 });
    expect(first.hand).toEqual([]);
  });

  it('lists no tap that would leave too little change for the upgrade (example 2)', () => {
    const game = equipping({ hand: ['ninjato'], holdings: ['plain'] }).play('equip shogun1 ninjato upgraded');
    expect(game.legal()).toEqual(['tap plain1']);
    expect(game.refusal('tap stronghold')).toBe(
      'stronghold would end the payment with change of 1, and the upgrade takes 2',
    );
  });

  it('upgrades a free card with one holding (example 2)', () => {
    const { first } = equipping({ hand: ['footsoldier'], holdings: ['plain'] }).play(
      'equip shogun1 footsoldier upgraded',
      'tap plain1',
    );
    expect(member(first, 'shogun1')).toMatchObject({ attack: 10 + 3, defence: 5 + 1 });
    expect(first.record).toMatchObject({ moneySpent: 2, moneyLostRound: 0 });
  });

  it('taps no further holding for an upgrade, however much money is left', () => {
    const game = equipping({ hand: ['bushido'], holdings: ['farmland', 'farmland', 'farmland'] });
    expect(game.legal()).toEqual(['equip shogun1 bushido', 'pass']);
  });

  it('takes no holding for a free card', () => {
    const { first } = equipping({ hand: ['katana'] }).play('equip shogun1 katana');
    expect(member(first, 'shogun1').attack).toBe(12);
    expect(first.holdings[0]!.tapped).toBe(false);
  });

  it('lets any one holding be wasted on a free card', () => {
    const game = equipping({ hand: ['katana'], holdings: ['plain'] }).play('equip shogun1 katana overpaid');
    expect(game.legal()).toEqual(['tap stronghold', 'tap plain1']);
    expect(game.play('tap stronghold').first.record).toMatchObject({
      moneySpent: 0,
      moneyLostRound: 5,
      attackBonus: 2,
    });
  });

  it('attaches three cards at most, duplicates allowed', () => {
    const game = equipping({ army: ['shogun katana archer'], hand: ['katana', 'spear'] });
    expect(game.play('equip shogun1 katana').legal()).toEqual(['pass']);
    expect(member(game.first, 'shogun1').attachments.map(({ id }) => id)).toEqual([
      'katana1',
      'archer1',
      'katana2',
    ]);
  });

  it('takes the limit from the rule table', () => {
    const side = { army: ['shogun katana'], hand: ['spear'] };
    expect(gameIn('equip', [side], { rules: { equip_limit: 1 } }).legal()).toEqual(['pass']);
  });

  it("needs the bearer's current honour to reach the card's minimum", () => {
    const game = equipping({ hand: ['cavalry'] });
    member(game.first, 'shogun1').honour = 3;
    expect(game.legal()).toEqual(['equip shogun1 cavalry', 'pass']);
    member(game.first, 'shogun1').honour = 2;
    expect(game.legal()).toEqual(['pass']);
  });

  it('leaves its holdings tapped in the economy phase', () => {
    const game = equipping({ hand: ['cavalry'], provinces: ['plain'] });
    game.play('equip shogun1 cavalry', 'tap stronghold', 'pass');
    expect([game.state.phase, game.legal()]).toEqual(['economy', ['pass']]);
  });
});

describe('buying', () => {
  it('brings a personality untapped, and a holding tapped', () => {
    const { first } = gameIn('economy', [{ holdings: ['plain'], provinces: ['attacker', 'plain'] }]).play(
      ...['buy province1', 'tap stronghold', 'buy province2', 'tap plain1'],
    );
    expect(first.army).toMatchObject([{ id: 'attacker1', tapped: false }]);
    expect(first.holdings.at(-1)).toMatchObject({ id: 'plain2', tapped: true });
  });

  it('refills the province face down from the top of the deck, until the next round', () => {
    const game = gameIn('economy', [
      { holdings: ['plain', 'mine', 'gold_mine', 'crystal_mine'], provinces: ['plain'] },
    ]);
    const card = game.first.dynastyDeck.at(-1);
    expect(game.play('buy province1', 'tap plain1').legal()).toEqual(['pass']);
    expect(game.first.provinces).toEqual([{ number: 1, card, faceUp: false }]);
    expect(game.finishRound().first.provinces).toEqual([{ number: 1, card, faceUp: true }]);
  });

  it('leaves the province empty but standing once the deck has run out', () => {
    const game = gameIn('economy', [{ provinces: ['plain'] }, { army: ['champion'] }]);
    game.first.dynastyDeck.length = 0;
    game.play('buy province1', 'tap stronghold').finishRound();
    expect(game.first.provinces).toMatchObject([{ number: 1, card: undefined }]);
    expect(game.play('pass').legal()).toEqual(['attack seat1 province1', 'pass']);
    expect(game.play('pass').refusal('buy province1')).toBe(
      'province1 is empty, as the dynasty deck has run out',
    );
  });

  it('keeps no change for the next purchase', () => {
    const game = gameIn('economy', [{ provinces: ['plain', 'plain'] }]);
    expect(game.play('buy province1', 'tap stronghold').legal()).toEqual(['pass']);
  });

  it('takes a card that the rules make free with no holding, or with one', () => {
    const game = gameIn('economy', [{ provinces: ['champion'] }], { rules: { 'champion.cost': 0 } });
    expect(game.legal()).toEqual(['buy province1', 'buy province1 overpaid', 'pass']);
    expect(game.play('buy province1').first.army).toHaveLength(1);
  });
});
