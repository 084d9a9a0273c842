import { describe, expect, it } from 'vitest';
import { Random } from '../../core/random.ts';
import { samplerOf } from '../../testing/sampling.ts';
import { strengthsOf } from '../../testing/strengths.ts';
import { MAGIC_FILE } from './content/side-files.ts';
import { legalMoves } from './engine/moves.ts';
import { guess, type State } from './engine/state.ts';
import { duel } from './game.ts';
import { components, measures } from './measures.ts';
import { battle, cardText, DEAD, FIELD, newGame, buildSetup } from './testing.ts';

/** A cell's sum of amounts and sum of bases in one game. */
const countSums = (state: State) => (row: string, column: string) =>
  measures(state.setup)
    .find((measure) => measure.row === row && measure.column === column)!
    .count(state);

it('marks the edge per game, and no other column, as a ranking', () => {
  const setup = buildSetup({ magics: cardText('', 'Idle') });
  expect(measures(setup).filter(({ strength }) => strength)).toMatchObject([
    { row: 'Idle', column: 'edge_per_game' },
  ]);
});

it("counts a card's offers, casts and fizzles, and each seat that cast it once", () => {
  const magics =
    cardText('x = 1 / 0', 'Dud') + cardText('$DecrementHP(2, 50)', 'Bolt') + cardText('', 'Idle');
  const { state, play } = battle([FIELD, DEAD, DEAD], [FIELD, DEAD, DEAD], { magics });
  play('cast 1 0', 'cast 0 0', 'pass', 'cast 1 0', 'cast 1 0');
  const sums = countSums(state);
  const readRow = (card: string) =>
    ['offered', 'cast', 'fizzled', 'win_rate'].map((column) => sums(card, column).join('/'));
  expect(readRow('Bolt')).toEqual(['5/5', '3/5', '0/3', '1/2']);
  expect(readRow('Dud')).toEqual(['5/5', '1/5', '1/1', '0/1']);
  expect(readRow('Idle')).toEqual(['5/5', '0/5', '0/0', '0/0']);
  expect(sums('Bolt', 'edge_per_cast')).toEqual([0, 0]);
});

it('counts a monster as offered while it is public, and once for each team that holds it', () => {
  const { state, play } = newGame({
    rules: { monsters_per_player: 2, attack_min: 200, attack_max: 200 },
  });
  play('sell 0', 'buy 0', 'done', 'pick 5', 'pick 5', 'pick 5', 'pick 0');
  play('summon 0', 'summon 0', 'attack 0 0', 'summon 1', 'attack 0 1');
  const sums = countSums(state);
  const readRow = (row: string) =>
    ['offered', 'picked', 'win_rate'].map((column) => sums(row, column).join('/'));
  expect(readRow('Brass Mantis')).toEqual(['1/1', '2/2', '1/2']);
  expect(readRow('Bog Warden')).toEqual(['1/1', '1/2', '0/1']);
  expect(readRow('Slate Ram')).toEqual(['1/1', '0/2', '0/0']);
  expect(readRow('Cinder Newt')).toEqual(['0/1', '0/0', '0/0']);
  expect(readRow(state.teams[0]!.monsters[0]!.template.element)).toEqual(['1/1', '2/2', '1/2']);
});

describe("a card's edge", () => {
  const NEVER_CASTABLE = cardText('position = 9', 'Far') + cardText('position = 8', 'Farther');

  it.each([
    ['$DecrementHP(2, 100)', 50],
    ['$DecrementHP(1, 100)', -50],
  ])('is what one cast of %j makes of a certain draw: %i points', (code, points) => {
    // Attacks cannot kill by turn 3, the only one on which a card can be cast.
    const rules = { monsters_per_player: 1, turn_cap: 3, magics_offered: 1 };
    const means = samplerOf(duel, { magics: 'cards', bots: ['naive'] }, rules, {
      cards: cardText(code) + NEVER_CASTABLE,
    }).means(1, 3000);
    expect(means['magic_cards/X/edge_per_cast']).toBe(points);
    // One seat of the two is offered it one time in three, and then casts it one time in three.
    expect(means['magic_cards/X/edge_per_game']! / points).toBeCloseTo(1 / 2 / 3 / 3, 1.5);
  });
});

it('ranks the standard cards by what they do, though their casters win at other rates', () => {
  const means = samplerOf(duel, { bots: ['naive'] }).means(1, 8000);
  // Dewdrop heals less than one attack deals, yet it is cast by seats whose first monster still lives.
  expect(means['magic_cards/Dewdrop/win_rate']).toBeGreaterThan(0.5);
  expect(means['magic_cards/Dewdrop/edge_per_cast']).toBeLessThan(0);
  expect(means['magic_cards/War Banner/edge_per_cast']).toBeGreaterThan(10);
  expect(means['magic_cards/Last Bell/offered']).toBeCloseTo(3 / 7, 2);
});

describe('the strength of a card', () => {
  const PLANTED = cardText('$DecrementHP(2, 100)', 'Free Giant') + cardText('', 'Dud');
  const planted = (bot: string, games: number) =>
    strengthsOf(
      { game: 'duel', magics: 'cards.txt', bots: [bot], games },
      { 'cards.txt': MAGIC_FILE.standard.text + PLANTED },
    );

  it('is highest for a free giant, and unknown for a dud that greedy never casts', () => {
    const { ranking, of, summary } = planted('greedy', 100);
    expect(ranking[0]).toBe('free_giant');
    expect(of('dud')).toMatchObject({ used: 0, effect: { mean: 0 } });
    expect(summary).toMatch(/No game used [^.]*dud/);
  });

  it('is not high for a dud that naive casts', () => {
    const { ranking, of } = planted('naive', 600);
    expect(ranking[0]).toBe('free_giant');
    expect(of('dud').used).toBeGreaterThan(0);
    expect(of('dud').effect.low).toBeLessThanOrEqual(0);
    expect(ranking.slice(0, 3)).not.toContain('dud');
  });

  it('counts the losses that a card turns into draws', () => {
    expect(strengthsOf({ game: 'duel', games: 40 }).ranking[0]).toBe('bark_skin');
  });
});

it('lets only the rival cast a withheld card, in a guess too', () => {
  const { state, legal, play } = battle([FIELD, DEAD, DEAD], [FIELD, DEAD, DEAD], { magics: cardText('') });
  components.withhold(state, 0, 'x');
  expect(legal()).toEqual(['attack 0 0', 'pass']);
  expect(legalMoves(guess(state, 0, new Random(1)))).toEqual(legalMoves(state));
  play('pass');
  expect(legal()).toContain('cast 0 0');
});
