import { describe, expect, it } from 'vitest';
import { details, view } from './report.ts';
import { arrangeGame } from './testing.ts';

describe('views of a game', () => {
  const { state, first } = arrangeGame('economy', [
    {
      army: ['shogun katana+'],
      hand: ['bow'],
      provinces: ['plain', 'mine'],
      holdings: ['plain', 'farmland'],
    },
    { hand: ['wakizashi'] },
  ]).play('buy province1', 'tap stronghold', 'buy province2', 'tap plain1');

  it('hide rival hands, face-down cards and decks from a seat', () => {
    const seen = view(state, 0);
    expect(seen).toMatchObject({
      hand: ['bow'],
      players: [
        { provinces: [{ card: null, faceDown: true }, { card: 'mine' }] },
        { handSize: 1, dynastyDeckSize: 38 },
      ],
    });
    expect(JSON.stringify(seen)).not.toMatch(/wakizashi|Deck"/);
  });

  it('show an action that is under way', () => {
    expect(view(state, 1)).toMatchObject({
      pending: { step: 'payment', move: 'buy province2', taps: ['plain1'], due: 3, change: 0 },
    });
  });

  it('show everything in the details', () => {
    const katana = { id: 'katana1', type: 'item', upgraded: true, attack: 3, defence: 1, durability: 3 };
    expect(details(state)).toMatchObject({
      players: [
        {
          provinces: [{ card: first.provinces[0]!.card!.name, faceDown: true }, { card: 'mine' }],
          army: [{ id: 'shogun1', attack: 13, defence: 6, attachments: [katana] }],
        },
        { hand: ['wakizashi'], statistics: [{ round: 0 }] },
      ],
    });
  });
});
