import { describe, expect, it } from 'vitest';
import { InputError } from '../core/input-error.ts';
import type { Turn } from '../turns/bots.ts';
import { play } from './play.ts';

const inOrder = { game: 'koltsina', rules: { shuffle: 0 } };
const mineFirst = { ...inOrder, seats: [{ bot: 'mine' }, { bot: 'first' }] };

describe('play', () => {
  it('gives the same result for text and for data', () => {
    const result = play({ ...inOrder, seats: [{ bot: 'first' }, { bot: 'first' }] });
    expect(result).toMatchObject({ winners: [2], scores: [1, 2] });
    expect(result.text).toContain('Seat 2 wins.');
    expect(play('game: koltsina\nrules: { shuffle: 0 }\nseats: [bot: first, bot: first]')).toEqual(result);
  });

  it("shows a user's bot its own view and legal moves, and no hidden card", () => {
    const turns: Turn[] = [];
    const result = play(mineFirst, { bots: { mine: (turn: Turn) => (turns.push(turn), turn.moves[0]!) } });
    expect(turns).toHaveLength(24);
    expect(turns[0]).toMatchObject({ seat: 1, view: { hand: ['5H', '6H', '7H', '8H'], stockSize: 40 } });
    expect(turns[0]!.moves.slice(0, 2)).toEqual(['5H:AH+4H', '5H:2H+3H']);
    expect(JSON.stringify(turns[0])).not.toMatch(/9H|KH/);
    expect(result.scores).toEqual([1, 2]);
  });

  it("gives a user's bot seeded draws, and replays its game without it", () => {
    const bots = { mine: ({ moves, random }: Turn) => moves[Math.floor(random() * moves.length)]! };
    const result = play(mineFirst, { bots });
    expect(play(mineFirst, { bots })).toEqual(result);
    expect(play(mineFirst, { bots, seed: 2 }).seats).not.toEqual(result.seats);
    expect(play(result).text).toBe(result.text);
  });

  it("refuses a bot's illegal move", () => {
    expect(() => play(mineFirst, { bots: { mine: () => 'KC' } })).toThrow(
      'the bot mine cannot play "KC": KC is not in the hand',
    );
  });

  it("lets the options' rules win over the scenario's", () => {
    const result = play({ ...inOrder, seats: [{}, {}] }, { rules: { shuffle: 1, must_capture: 0 } });
    expect(result.rules).toEqual({ must_capture: 0 });
  });

  it('passes warnings on', () => {
    const warnings: string[] = [];
    play({ ...inOrder, seats: [{}, { moves: ['9H'] }] }, { onWarning: (message) => warnings.push(message) });
    expect(warnings).toEqual(['the game stopped with 1 move of Seat 2 unplayed']);
  });

  it.each([
    [() => play({ game: 'league', seats: [] }), 'League of OOP is not a turn game'],
    [() => play(mineFirst, { bots: { mind: () => '' } }), 'unknown bot "mine"; did you mean "mind"?'],
    [() => play({ ...mineFirst, sede: 1 }), 'unknown field "sede"'],
    [() => play(mineFirst, { seed: 0.5 }), 'seed must be a whole number'],
    [() => play('game: koltsina\nseats: 2'), '<scenario>:2:8: seats must be a list'],
  ])('throws an input error for bad input (%#)', (call, message) => {
    expect(call).toThrow(InputError);
    expect(call).toThrow(message);
  });
});
