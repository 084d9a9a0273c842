import { describe, expect, it } from 'vitest';
import { RULES } from './rules.ts';
import { setupWith } from './testing.ts';

function deckUnder(rules = {}) {
  const { dynastyDeck, fateDeck } = setupWith(rules).seats[0]!;
  return [...dynastyDeck, ...fateDeck];
}

function cardsUnder(rules = {}) {
  const deck = deckUnder(rules);
  return setupWith(rules).cards.map((card) => ({
    ...card,
    count: deck.filter(({ name }) => name === card.name).length,
  }));
}

describe('the rule table', () => {
  it('makes a dynasty deck of 25 personalities and 17 holdings, and a fate deck of 28 followers and 12 items', () => {
    const deck = deckUnder();
    const counts = ['personality', 'holding', 'follower', 'item'].map(
      (type) => deck.filter((card) => card.type === type).length,
    );
    expect(counts).toEqual([25, 17, 28, 12]);
  });

  it.each([
    ['attacker', 10, 5, 3, 2, 2],
    ['defender', 10, 5, 2, 3, 2],
    ['shogun', 2, 15, 10, 5, 8],
    ['chancellor', 2, 15, 5, 10, 8],
    ['champion', 1, 30, 20, 20, 12],
  ])('prints the personality %s', (name, count, cost, attack, defence, honour) => {
    expect(cardsUnder()).toContainEqual(
      expect.objectContaining({ name, count, cost, attack, defence, honour }),
    );
  });

  it.each([
    ['plain', 3, 2, 2],
    ['gifts_and_favours', 2, 2, 2],
    ['farmland', 3, 3, 4],
    ['mine', 3, 5, 3],
    ['gold_mine', 3, 7, 5],
    ['crystal_mine', 3, 12, 6],
  ])('prints the holding %s', (name, count, cost, harvest) => {
    expect(cardsUnder()).toContainEqual(expect.objectContaining({ name, count, cost, harvest }));
  });

  it.each([
    ['footsoldier', 6, 0, 2, 0, 1, 1, 2, undefined],
    ['archer', 6, 0, 0, 2, 1, 1, 2, undefined],
    ['sieger', 4, 5, 3, 3, 2, 2, 3, undefined],
    ['cavalry', 5, 3, 4, 2, 3, 3, 4, undefined],
    ['atakebune', 5, 3, 2, 4, 3, 3, 4, undefined],
    ['bushido', 2, 8, 8, 8, 6, 3, 8, undefined],
    ['katana', 4, 0, 2, 0, 1, 1, 2, 3],
    ['spear', 3, 0, 0, 2, 1, 1, 2, 3],
    ['bow', 2, 2, 2, 2, 2, 3, 4, 5],
    ['ninjato', 2, 4, 3, 3, 3, 2, 2, 4],
    ['wakizashi', 1, 8, 5, 5, 3, 3, 3, 8],
  ])(
    'prints the fate card %s',
    (name, count, cost, attack, defence, minHonour, effectBonus, effectCost, durability) => {
      const printed = { name, count, cost, attack, defence, minHonour, effectBonus, effectCost, durability };
      expect(cardsUnder()).toContainEqual(expect.objectContaining(printed));
    },
  );

  it('carries a change of any card statistic to its card', () => {
    const cards = cardsUnder();
    const keys = [...RULES.rules.keys()].filter((key) => /\.(?!link|chain|mine|crystal)/.test(key));
    expect(keys).toHaveLength(5 * 5 + 6 * 3 + 6 * 7 + 5 * 8);
    for (const key of keys) {
      const [name, statistic = ''] = key.split('.');
      const field = statistic.replace(/_(.)/, (_, letter: string) => letter.toUpperCase());
      const expected = cards.map((card) => (card.name === name ? { ...card, [field]: 39 } : card));
      expect(cardsUnder({ [key]: 39 })).toEqual(expected);
    }
  });

  it('refuses limits on the players that cross', () => {
    expect(() => setupWith({ min_players: 5, max_players: 4 })).toThrow(
      'min_players (5) must not be above max_players (4)',
    );
  });

  it.each(['provinces', 'max_rounds', 'katana.durability'])('refuses 0 for %s', (key) => {
    expect(() => setupWith({ [key]: 0 })).toThrow(`${key} must be a whole number from 1`);
  });
});
