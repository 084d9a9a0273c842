import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/random.ts';
import { ALL_OUT, arrangeGame, member, setupWith, type Seating } from '../testing.ts';
import { legalMoves } from './moves.ts';
import { apply, start, turn } from './play.ts';
import { outcome } from './state.ts';

describe('the set-up', () => {
  it("shuffles each seat's dynasty deck and then its fate deck, and deals from the top", () => {
    const setup = setupWith({}, [1, 9]);
    const random = new Random(7);
    for (const player of start(setup, new Random(7)).players) {
      const dynasty = random.shuffle([...setup.seats[player.seat]!.dynastyDeck]);
      const fate = random.shuffle([...setup.seats[player.seat]!.fateDeck]);
      expect(player.provinces.map(({ card }) => card)).toEqual(dynasty.slice(-4).reverse());
      expect(player.fateDeck).toEqual(fate.slice(0, -(4 + 1)));
      expect(player.hand).toHaveLength(4 + 1);
      expect(player).toMatchObject({ army: [], holdings: [{ id: 'stronghold', harvest: 5, tapped: false }] });
    }
  });

  it('takes its numbers from the rule table', () => {
    const setup = setupWith({ provinces: 6, starting_hand: 1, draw_per_round: 2, stronghold_harvest: 9 });
    const [player] = start(setup, new Random(1)).players;
    expect([player!.provinces.length, player!.hand.length, player!.holdings[0]!.harvest]).toEqual([6, 3, 9]);
  });

  it('orders turns by descending honour, and ties by seat', () => {
    expect(start(setupWith({}, [5, 7, 5, 7, 1]), new Random(1)).order).toEqual([1, 3, 0, 2, 4]);
  });
});

describe('a round', () => {
  it('lets every player finish a phase, in turn order, before the next begins', () => {
    const side = { army: ['shogun'], hand: Array<string>(7).fill('bushido') };
    const { state } = arrangeGame('equip', [side, { ...side, honour: 6 }]);
    const turns: string[] = [];
    while (state.round === 1) {
      turns.push(`${state.phase} ${turn(state)! + 1}`);
      apply(state, legalMoves(state).at(-1)!);
    }
    expect(turns.join()).toBe('equip 2,equip 1,battle 2,battle 1,economy 2,economy 1,final 2,final 1');
  });

  it('passes for a player with no army or no hand, and then for one with nobody untapped', () => {
    const { state } = arrangeGame('equip', [{ hand: ['katana'] }, { army: ['shogun'] }]);
    expect([state.phase, turn(state)]).toEqual(['battle', 1]);
  });

  it('starts by untapping all and drawing a card, even past the hand limit', () => {
    const game = arrangeGame('battle', [
      { army: ['champion'], hand: Array<string>(6).fill('bow'), provinces: ['plain'] },
    ]);
    const { first } = game.play(...ALL_OUT, 'buy province1', 'tap stronghold').finishRound();
    expect([...first.army, ...first.holdings].map(({ tapped }) => tapped)).toEqual([false, false, false]);
    expect(first.hand).toHaveLength(7);
  });

  it('draws nothing from an empty fate deck', () => {
    const game = arrangeGame('economy', [{ hand: ['bow'] }]);
    game.first.fateDeck.length = 0;
    expect(game.finishRound().first.hand).toMatchObject([{ name: 'bow' }]);
  });

  it('ends with discards down to the hand limit, and no further', () => {
    const game = arrangeGame('final', [{ hand: ['bow', 'bow', 'spear', 'archer'] }], {
      rules: { hand_limit: 2 },
    });
    expect(game.legal()).toEqual(['discard archer', 'discard spear', 'discard bow']);
    expect(game.play('discard bow').state.round).toBe(1);
    expect(game.play('discard spear').state.round).toBe(2);
    expect(game.first.discards).toMatchObject([{ name: 'bow' }, { name: 'spear' }]);
  });
});

describe('the end', () => {
  const [strong, doomed] = [{ army: ['champion'] }, { provinces: ['plain'] }];

  it('comes when the round in which the last rival fell is over', () => {
    const game = arrangeGame('battle', [strong, doomed]).play(...ALL_OUT);
    expect(outcome(game.state)).toBeUndefined();
    expect(outcome(game.play('pass').state)).toEqual({ end: 'last_standing', results: ['win', 'loss'] });
    expect([turn(game.state), game.legal()]).toEqual([undefined, []]);
  });

  it('spares a player with no province from attack', () => {
    const game = arrangeGame('battle', [{ ...strong, ...doomed }, doomed, strong]).play(...ALL_OUT);
    expect(game.legal()).toEqual(['attack seat1 province1', 'pass']);
  });

  it('gives an eliminated player the statistics of that round, and no more turns or cards', () => {
    const game = arrangeGame('battle', [strong, doomed, {}]).play(...ALL_OUT);
    game.finishRound().finishRound();
    expect(game.state.order).toEqual([0, 2]);
    expect(game.second.hand).toEqual([]);
    expect(game.state.players.map(({ history }) => history.at(-1)!.round)).toEqual([2, 1, 2]);
  });

  it('is a draw among those who remain after the last round, with no tie-break', () => {
    const game = arrangeGame('battle', [strong, doomed, doomed], { rules: { max_rounds: 2 } }).play(
      ...ALL_OUT,
    );
    expect(outcome(game.finishRound().state)).toBeUndefined();
    expect(outcome(game.finishRound().state)).toEqual({
      end: 'max_rounds',
      results: ['draw', 'loss', 'draw'],
    });
  });

  it('is a win if only one remains after the last round', () => {
    const game = arrangeGame('battle', [strong, doomed], { rules: { max_rounds: 1 } }).play(
      ...ALL_OUT,
      'pass',
    );
    expect(outcome(game.state)?.end).toBe('last_standing');
  });
});

describe('paying for a gold mine (example 1)', () => {
  const buying = () =>
    arrangeGame('economy', [{ holdings: ['farmland', 'plain'], provinces: ['gold_mine'] }]).play(
      'buy province1',
    );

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
  const equipping = (side: Seating) => arrangeGame('equip', [{ army: ['shogun'], ...side }]);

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
    expect(arrangeGame('equip', [side], { rules: { equip_limit: 1 } }).legal()).toEqual(['pass']);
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
    const { first } = arrangeGame('economy', [
      { holdings: ['plain'], provinces: ['attacker', 'plain'] },
    ]).play(...['buy province1', 'tap stronghold', 'buy province2', 'tap plain1']);
    expect(first.army).toMatchObject([{ id: 'attacker1', tapped: false }]);
    expect(first.holdings.at(-1)).toMatchObject({ id: 'plain2', tapped: true });
  });

  it('refills the province face down from the top of the deck, until the next round', () => {
    const game = arrangeGame('economy', [
      { holdings: ['plain', 'mine', 'gold_mine', 'crystal_mine'], provinces: ['plain'] },
    ]);
    const card = game.first.dynastyDeck.at(-1);
    expect(game.play('buy province1', 'tap plain1').legal()).toEqual(['pass']);
    expect(game.first.provinces).toEqual([{ number: 1, card, faceUp: false }]);
    expect(game.finishRound().first.provinces).toEqual([{ number: 1, card, faceUp: true }]);
  });

  it('leaves the province empty but standing once the deck has run out', () => {
    const game = arrangeGame('economy', [{ provinces: ['plain'] }, { army: ['champion'] }]);
    game.first.dynastyDeck.length = 0;
    game.play('buy province1', 'tap stronghold').finishRound();
    expect(game.first.provinces).toMatchObject([{ number: 1, card: undefined }]);
    expect(game.play('pass').legal()).toEqual(['attack seat1 province1', 'pass']);
    expect(game.play('pass').refusal('buy province1')).toBe(
      'province1 is empty, as the dynasty deck has run out',
    );
  });

  it('keeps no change for the next purchase', () => {
    const game = arrangeGame('economy', [{ provinces: ['plain', 'plain'] }]);
    expect(game.play('buy province1', 'tap stronghold').legal()).toEqual(['pass']);
  });

  it('takes a card that the rules make free with no holding, or with one', () => {
    const game = arrangeGame('economy', [{ provinces: ['champion'] }], { rules: { 'champion.cost': 0 } });
    expect(game.legal()).toEqual(['buy province1', 'buy province1 overpaid', 'pass']);
    expect(game.play('buy province1').first.army).toHaveLength(1);
  });
});
