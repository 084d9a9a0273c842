import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/random.ts';
import { battle, cardText, DEAD, deckOf, FIELD, HAND, rulesWith } from '../testing.ts';
import { drawOffer } from './offer.ts';

describe('an offer', () => {
  it("draws each card from those not yet drawn, and lists them in the file's order", () => {
    const [card] = deckOf(cardText(''));
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 12 }), fc.nat(14), fc.nat(), (size, magics_offered, seed) => {
        const [left, dice] = [[...Array(size).keys()], new Random(seed)];
        const drawn = Array.from(
          { length: Math.min(size, magics_offered) },
          () => left.splice(dice.below(left.length), 1)[0]!,
        );
        const offer = drawOffer(Array(size).fill(card), rulesWith({ magics_offered }), new Random(seed));
        expect(offer).toEqual(drawn.sort((one, other) => one - other));
      }),
    );
  });

  it('is new each turn, and never uses the deck up', () => {
    const { state, play } = battle([], []);
    const offers = Array.from({ length: 199 }, () => (play('pass'), state.offer));
    expect(offers.every((offer) => new Set(offer).size === 3)).toBe(true);
    expect(new Set(offers.slice(-40).flat()).size).toBe(7);
  });
});

describe('with own slots 0 and 1 and enemy slots 1 and 2 on the field', () => {
  it.each([
    ['$IncrementHP(1, 1)', ['cast 0 0', 'cast 0 1']],
    ['$DecrementHP(2, 1)', ['cast 0 1', 'cast 0 2']],
    ['$IncrementHP(1, $GetHP(2))', ['cast 0 1']],
    ['$IncrementHP(1, 1); if (False) { $DecrementHP(2, 1) }', ['cast 0 1']],
    ['x = 1', ['cast 0 0', 'cast 0 1', 'cast 0 2']],
    ['position = 2; $DecrementHP(2, 1)', ['cast 0']],
    ['position = 2; $IncrementHP(1, 1)', []],
    ['position = 0; $DecrementHP(2, 1)', []],
    ['position = 3', []],
    ['position = 32', []],
  ])('the card %j allows %j', (code, casts) => {
    const { legal } = battle([FIELD, FIELD, HAND], [DEAD, FIELD, FIELD], { magics: cardText(code) });
    expect(legal().filter((text) => text.startsWith('cast'))).toEqual(casts);
  });
});

it('allows no cast, even at the enemy, with no monster on the field', () => {
  const { legal } = battle([], [FIELD], { offer: ['Last Bell'] });
  expect(legal()).toEqual(['summon 0', 'summon 1', 'summon 2', 'pass']);
});
