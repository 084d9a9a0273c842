import { describe, expect, it } from 'vitest';
import { Random } from '../../core/random.ts';
import { samplerOf } from '../../testing/sampling.ts';
import { STANDARD_CARDS } from './content/cards.ts';
import { cards, guess } from './engine/state.ts';
import { rings } from './game.ts';
import { CAPTIONS, CORRELATIONS, components } from './measures.ts';
import { arrangeGame } from './testing.ts';

const PLANTED = `giant,personality,3,0,40,40,9
free_rock,holding,3,0,,,,0
cheap_dud,personality,3,2,0,0,0
dear_dud,personality,3,12,0,0,0
stick,item,3,0,0,0,,,0,0,0,3
`;
const GAMES = 150;

/** What each card adds to a side's rate, the strongest first. */
function strengthsWith(bot: string) {
  const files = { 'c.csv': STANDARD_CARDS.text + PLANTED };
  const { ablation } = samplerOf(rings, { bots: [bot], cards: 'c.csv' }, { max_rounds: 25 }, files).sampler;
  const effects = new Map(ablation!.components.map((name) => [name, 0]));
  for (let number = 1; number <= GAMES; number++) {
    const { count, without } = ablation!.play(1, number);
    for (const [name, worth] of without)
      effects.set(name, effects.get(name)! + (count[0] - worth) / count[1] / GAMES);
  }
  return new Map([...effects].sort(([, one], [, other]) => other - one));
}

describe('the strength of a card', () => {
  it.each(['greedy', 'random'])('is highest for a free giant, and nil for a worthless one, to %s', (bot) => {
    const strengths = strengthsWith(bot);
    const ranking = [...strengths.keys()];
    expect(ranking[0]).toBe('giant');
    for (const name of ['free_rock', 'cheap_dud', 'dear_dud', 'stick']) {
      // About two standard errors of so few games.
      expect(strengths.get(name), name).toBeLessThan(0.05);
      expect(ranking.slice(0, 3)).not.toContain(name);
    }
  });

  it('is measured only for cards that are in some deck', () => {
    const { ablation } = samplerOf(rings, {}, { 'shogun.count': 0 }).sampler;
    expect(ablation!.components).toContain('gifts_and_favours');
    expect(ablation!.components).not.toContain('shogun');
  });
});

describe('a withheld card', () => {
  it('leaves its province for free, to a card that is face down, and stays for the rival', () => {
    const side = { provinces: ['mine', 'plain', 'mine'] };
    const game = arrangeGame('economy', [side, side]);
    const before = cards(game.state).sort();
    components.withhold(game.state, 0, 'mine');
    expect(game.legal()).toEqual(['buy province2', 'pass']);
    expect(game.first.provinces.map(({ faceUp }) => faceUp)).toEqual([false, true, false]);
    expect(cards(game.state).sort()).toEqual(before);
    expect(game.play('pass').legal()).toContain('buy province1');
  });

  it('is discarded whenever it is drawn, in a guess too', () => {
    const game = arrangeGame('equip', [{ army: ['shogun'], hand: ['katana', 'katana'] }], {
      rules: { 'katana.count': 40, draw_per_round: 18, hand_limit: 40 },
    });
    components.withhold(game.state, 0, 'katana');
    expect(game.legal()).toEqual(['pass']);
    const guessed = guess(game.state, 0, new Random(1));
    while (guessed.round === 1) rings.turns.apply(guessed, { verb: 'pass' });
    const held = guessed.players.map(({ hand }) => hand.some(({ name }) => name === 'katana'));
    expect(held).toEqual([false, true]);
    expect(guessed.players[0]!.discards.length).toBeGreaterThan(2);
  });
});

describe('a report', () => {
  it("has a caption that defines each column of the game's tables", () => {
    const captions: Record<string, string> = CAPTIONS;
    for (const { table, column } of rings.turns.measures(arrangeGame('equip', [{}]).state.setup))
      expect(captions[table]! + (table === 'cards' ? CORRELATIONS.cards.caption : '')).toContain(
        `"${column}"`,
      );
  });

  it.each([
    [{ decks: ['decks/crane.csv', 'standard'] }, 'the crane deck in seat 1'],
    [{ decks: ['decks/crane.csv', 'decks/crane.csv'] }, 'seat 1'],
    [{}, 'seat 1'],
  ])('calls the first seat of %j %s', (options, label) => {
    const { labels } = samplerOf(rings, options, {}, { 'decks/crane.csv': 'id,count\nshogun,9\n' }).sampler;
    expect(labels!.get('seat1')).toBe(label);
  });
});
