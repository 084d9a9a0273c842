import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/random.ts';
import { ALL_OUT, gameIn, setupWith } from '../testing.ts';
import { legalMoves } from './moves.ts';
import { outcome } from './outcome.ts';
import { apply, start, turn } from './play.ts';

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
    const { state } = gameIn('equip', [side, { ...side, honour: 6 }]);
    const turns: string[] = [];
    while (state.round === 1) {
      turns.push(`${state.phase} ${turn(state)! + 1}`);
      apply(state, legalMoves(state).at(-1)!);
    }
    expect(turns.join()).toBe('equip 2,equip 1,battle 2,battle 1,economy 2,economy 1,final 2,final 1');
  });

  it('passes for a player with no army or no hand, and then for one with nobody untapped', () => {
    const { state } = gameIn('equip', [{ hand: ['katana'] }, { army: ['shogun'] }]);
    expect([state.phase, turn(state)]).toEqual(['battle', 1]);
  });

  it('starts by untapping all and drawing a card, even past the hand limit', () => {
    const game = gameIn('battle', [
      { army: ['champion'], hand: Array<string>(6).fill('bow'), provinces: ['plain'] },
    ]);
    const { first } = game.play(...ALL_OUT, 'buy province1', 'tap stronghold').finishRound();
    expect([...first.army, ...first.holdings].map(({ tapped }) => tapped)).toEqual([false, false, false]);
    expect(first.hand).toHaveLength(7);
  });

  it('draws nothing from an empty fate deck', () => {
    const game = gameIn('economy', [{ hand: ['bow'] }]);
    game.first.fateDeck.length = 0;
    expect(game.finishRound().first.hand).toMatchObject([{ name: 'bow' }]);
  });

  it('ends with discards down to the hand limit, and no further', () => {
    const game = gameIn('final', [{ hand: ['bow', 'bow', 'spear', 'archer'] }], { rules: { hand_limit: 2 } });
    expect(game.legal()).toEqual(['discard archer', 'discard spear', 'discard bow']);
    expect(game.play('discard bow').state.round).toBe(1);
    expect(game.play('discard spear').state.round).toBe(2);
    expect(game.first.discards).toMatchObject([{ name: 'bow' }, { name: 'spear' }]);
  });
});

describe('the end', () => {
  const [strong, doomed] = [{ army: ['champion'] }, { provinces: ['plain'] }];

  it('comes when the round in which the last rival fell is over', () => {
    const game = gameIn('battle', [strong, doomed]).play(...ALL_OUT);
    expect(outcome(game.state)).toBeUndefined();
    expect(outcome(game.play('pass').state)).toEqual({ end: 'last_standing', results: ['win', 'loss'] });
    expect([turn(game.state), game.legal()]).toEqual([undefined, []]);
  });

  it('spares a player with no province from attack', () => {
    const game = gameIn('battle', [{ ...strong, ...doomed }, doomed, strong]).play(...ALL_OUT);
    expect(game.legal()).toEqual(['attack seat1 province1', 'pass']);
  });

  it('gives an eliminated player the statistics of that round, and no more turns or cards', () => {
    const game = gameIn('battle', [strong, doomed, {}]).play(...ALL_OUT);
    game.finishRound().finishRound();
    expect(game.state.order).toEqual([0, 2]);
    expect(game.second.hand).toEqual([]);
    expect(game.state.players.map(({ history }) => history.at(-1)!.round)).toEqual([2, 1, 2]);
  });

  it('is a draw among those who remain after the last round, with no tie-break', () => {
    const game = gameIn('battle', [strong, doomed, doomed], { rules: { max_rounds: 2 } }).play(...ALL_OUT);
    expect(outcome(game.finishRound().state)).toBeUndefined();
    expect(outcome(game.finishRound().state)).toEqual({
      end: 'max_rounds',
      results: ['draw', 'loss', 'draw'],
    });
  });

  it('is a win if only one remains after the last round', () => {
    const game = gameIn('battle', [strong, doomed], { rules: { max_rounds: 1 } }).play(...ALL_OUT, 'pass');
    expect(outcome(game.state)?.end).toBe('last_standing');
  });
});
