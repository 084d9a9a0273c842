import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/random.ts';
import { deckOf } from '../rules/rulebook.ts';
import { ALL_OUT, rulebook, stage } from '../testing.ts';
import { setUp } from './rounds.ts';

const entrants = (...honours: number[]) => honours.map((honour) => ({ name: 'A', honour }));

describe('the set-up', () => {
  it("shuffles each seat's dynasty deck and then its fate deck, and deals from the top", () => {
    const book = rulebook();
    const random = new Random(7);
    for (const player of setUp(book, entrants(1, 9), new Random(7)).players) {
      const dynasty = random.shuffle(deckOf(book.dynastyCards));
      const fate = random.shuffle(deckOf(book.fateCards));
      expect(player.provinces.map(({ card }) => card)).toEqual(dynasty.slice(-4).reverse());
      expect(player.fateDeck).toEqual(fate.slice(0, -(4 + 1)));
      expect(player.hand).toHaveLength(4 + 1);
      expect(player).toMatchObject({ army: [], holdings: [{ id: 'stronghold', harvest: 5, tapped: false }] });
    }
  });

  it('takes its numbers from the rule table', () => {
    const book = rulebook({ provinces: 6, starting_hand: 1, draw_per_round: 2, stronghold_harvest: 9 });
    const [player] = setUp(book, entrants(5, 5), new Random(1)).players;
    expect([player!.provinces.length, player!.hand.length, player!.holdings[0]!.harvest]).toEqual([6, 3, 9]);
  });

  it('orders turns by descending honour, and ties by seat', () => {
    expect(setUp(rulebook(), entrants(5, 7, 5, 7, 1), new Random(1)).order).toEqual([1, 3, 0, 2, 4]);
  });
});

describe('a round', () => {
  it('lets every player finish a phase, in turn order, before the next begins', () => {
    const side = { army: ['shogun'], hand: Array<string>(7).fill('bushido') };
    const { board, position } = stage('equip', [side, { ...side, honour: 6 }]);
    const turns: string[] = [];
    while (board.round === 1) {
      turns.push(`${board.phase} ${position.seat! + 1}`);
      position.apply(position.legalMoves().at(-1)!);
    }
    expect(turns.join()).toBe('equip 2,equip 1,battle 2,battle 1,economy 2,economy 1,final 2,final 1');
  });

  it('passes for a player with no army or no hand, and then for one with nobody untapped', () => {
    const { board, position } = stage('equip', [{ hand: ['katana'] }, { army: ['shogun'] }]);
    expect([board.phase, position.seat]).toEqual(['battle', 1]);
  });

  it('starts by untapping all and drawing a card, even past the hand limit', () => {
    const game = stage('battle', [
      { army: ['champion'], hand: Array<string>(6).fill('bow'), provinces: ['plain'] },
    ]);
    const { first } = game.play(...ALL_OUT, 'buy province1', 'tap stronghold').finishRound();
    expect([...first.army, ...first.holdings].map(({ tapped }) => tapped)).toEqual([false, false, false]);
    expect(first.hand).toHaveLength(7);
  });

  it('draws nothing from an empty fate deck', () => {
    const game = stage('economy', [{ hand: ['bow'] }]);
    game.first.fateDeck.length = 0;
    expect(game.finishRound().first.hand).toMatchObject([{ name: 'bow' }]);
  });

  it('ends with discards down to the hand limit, and no further', () => {
    const game = stage('final', [{ hand: ['bow', 'bow', 'spear', 'archer'] }], { rules: { hand_limit: 2 } });
    expect(game.legal()).toEqual(['discard archer', 'discard spear', 'discard bow']);
    expect(game.play('discard bow').board.round).toBe(1);
    expect(game.play('discard spear').board.round).toBe(2);
    expect(game.first.discards).toMatchObject([{ name: 'bow' }, { name: 'spear' }]);
  });
});

describe('the end', () => {
  const [strong, doomed] = [{ army: ['champion'] }, { provinces: ['plain'] }];

  it('comes when the round in which the last rival fell is over', () => {
    const game = stage('battle', [strong, doomed]).play(...ALL_OUT);
    expect(game.position.outcome()).toBeUndefined();
    expect(game.play('pass').position.outcome()).toEqual({ end: 'last_standing', results: ['win', 'loss'] });
    expect([game.position.seat, game.legal()]).toEqual([undefined, []]);
  });

  it('spares a player with no province from attack', () => {
    const game = stage('battle', [{ ...strong, ...doomed }, doomed, strong]).play(...ALL_OUT);
    expect(game.legal()).toEqual(['attack seat1 province1', 'pass']);
  });

  it('gives an eliminated player the statistics of that round, and no more turns or cards', () => {
    const game = stage('battle', [strong, doomed, {}]).play(...ALL_OUT);
    game.finishRound().finishRound();
    expect(game.board.order).toEqual([0, 2]);
    expect(game.second.hand).toEqual([]);
    expect(game.board.players.map(({ history }) => history.at(-1)!.round)).toEqual([2, 1, 2]);
  });

  it('is a draw among those who remain after the last round, with no tie-break', () => {
    const game = stage('battle', [strong, doomed, doomed], { rules: { max_rounds: 2 } }).play(...ALL_OUT);
    expect(game.finishRound().position.outcome()).toBeUndefined();
    expect(game.finishRound().position.outcome()).toEqual({
      end: 'max_rounds',
      results: ['draw', 'loss', 'draw'],
    });
  });

  it('is a win if only one remains after the last round', () => {
    const game = stage('battle', [strong, doomed], { rules: { max_rounds: 1 } }).play(...ALL_OUT, 'pass');
    expect(game.position.outcome()?.end).toBe('last_standing');
  });
});
