import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/random.ts';
import { arrangeGame } from '../testing.ts';
import { guess, type State } from './state.ts';

describe('a guess', () => {
  const game = () =>
    arrangeGame('economy', [{ hand: ['bow'], provinces: ['plain', 'mine'] }, { hand: ['spear'] }]).play(
      'buy province1',
      'tap stronghold',
    );
  const guessesAt = (part: (state: State) => { name: string } | undefined) =>
    new Set(Array.from({ length: 20 }, (_, seed) => part(guess(game().state, 0, new Random(seed)))?.name));

  it("keeps the seat's hand and the face-up cards", () => {
    expect(guessesAt(({ players }) => players[0]!.hand[0])).toEqual(new Set(['bow']));
    expect(guessesAt(({ players }) => players[0]!.provinces[1]!.card)).toEqual(new Set(['mine']));
  });

  it.each<[string, Parameters<typeof guessesAt>[0]]>([
    ["a rival's hand", ({ players }) => players[1]!.hand[0]],
    ["the seat's own face-down card", ({ players }) => players[0]!.provinces[0]!.card],
    ["the seat's own fate deck", ({ players }) => players[0]!.fateDeck.at(-1)],
    ["a rival's dynasty deck", ({ players }) => players[1]!.dynastyDeck.at(-1)],
  ])('deals %s afresh', (_, part) => {
    expect(guessesAt(part).size).toBeGreaterThan(3);
  });
});
