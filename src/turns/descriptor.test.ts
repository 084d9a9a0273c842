import { describe, expect, it } from 'vitest';
import type { RunRequest } from '../core/game.ts';
import { koltsina } from '../games/koltsina/game.ts';
import { memoryHost } from '../testing/host.ts';
import { playJson, playText } from './testing.ts';

/** Unshuffled, the table is AH to 4H, seat 1 holds 5H to 8H, and seat 2 holds 9H to QH. */
const scenario = (...seats: string[]) =>
  `game: koltsina\nrules: { shuffle: 0 }\nseats:\n${seats.map((seat) => `  - { ${seat} }\n`).join('')}`;
const BOTS = scenario('bot: random', 'bot: greedy');

const run = (text: string, request: Partial<RunRequest>, host = memoryHost()) =>
  koltsina.run({ name: 'game.yaml', text }, { format: 'text', settings: [], options: {}, ...request }, host);

describe('a scenario', () => {
  it("hands a seat to its bot when the seat's moves run out", () => {
    const { seats, end } = playJson(koltsina, scenario('moves: ["6h : 4H+2H"], bot: first', 'bot: first'));
    expect(seats[0]!.moves[0]).toBe('6H:2H+4H');
    expect([end, seats[0]!.moves.length]).toEqual(['rounds', 24]);
  });

  it('stops at a seat with no move left and no bot, and tells what it could play', () => {
    const text = scenario('moves: [5H:AH+4H]', 'name: Maria');
    expect(playJson(koltsina, text)).toMatchObject({
      end: 'script_end',
      winners: [],
      next: { seat: 2, moves: ['9H', '10H', 'JH', 'QH'] },
      seats: [{ result: 'unfinished' }, { result: 'unfinished' }],
    });
    expect(playText(koltsina, text)).toContain(
      'Maria has no move left and no bot.\nLegal moves: 9H, 10H, JH, QH\n',
    );
  });

  it('warns of moves that were never played', () => {
    const host = memoryHost();
    run(scenario('', 'moves: [9H, JH]'), {}, host);
    expect(host.warnings).toEqual(['game.yaml:5:15: the game stopped with 2 moves of Seat 2 unplayed']);
  });

  it('takes a bare `moves:` for a script that has not begun', () => {
    expect(playText(koltsina, scenario('moves: ', ''))).toBe(playText(koltsina, scenario('', '')));
  });

  it('locates an illegal move, with the reason and the likeliest legal moves first', () => {
    expect(() => playText(koltsina, scenario('name: Maria, moves: [7H:2H+4H]', ''))).toThrow(
      'game.yaml:4:28: Maria cannot play "7H:2H+4H": 2H+4H makes 6, not 7. Legal moves: 7H:AH+2H+4H, 7H:3H+4H, 5H:',
    );
  });

  it('lists only the first dozen of many legal moves', () => {
    const crowded = 'game: koltsina\nrules: { table_size: 44 }\nseats: [{}, {}]';
    expect(playText(koltsina, crowded)).toMatch(/Legal moves: (\S+, ){11}\S+ and [\d,]+ more\n$/);
  });

  it.each([
    [`${BOTS}sead: 3`, 'game.yaml:6:1: unknown field "sead"; did you mean "seed"?'],
    [scenario('move: [5H]', ''), 'game.yaml:4:7: unknown field "move"; did you mean "moves"?'],
    [scenario('bot: gredy', ''), 'game.yaml:4:12: unknown bot "gredy"; did you mean "greedy"?'],
    [scenario('bot: constructor', ''), 'unknown bot "constructor"; expected first, random, greedy or search'],
    [scenario('bot: search:0', ''), 'iterations must be a whole number from 1 to 100,000, not "0"'],
    [scenario('name: "a\\nb"', ''), 'game.yaml:4:13: name: must be one line of plain text'],
    [scenario('bot: first'), 'game.yaml:4:3: Koltsina takes 2 to 4 seats under these rules, not 1'],
    [`${BOTS}seed: -1`, 'game.yaml:6:7: seed must be at least 0'],
    [BOTS.replace('shuffle', 'shufle'), 'game.yaml:2:10: unknown rule "shufle"; did you mean "shuffle"?'],
    ['game: koltsina', 'seats is missing'],
  ])('is refused with a place and a cause (%#)', (text, message) => {
    expect(() => playText(koltsina, text)).toThrow(message);
  });

  it("yields to the caller's seed and rule changes", () => {
    const settings = [{ key: 'shuffle', value: 1 }];
    const report: unknown = JSON.parse(
      run(`${BOTS}seed: 3`, { format: 'json', options: { seed: 0 }, settings }),
    );
    expect(report).toHaveProperty('seed', 0);
    expect(report).toHaveProperty('rules', {});
  });

  it('has no page', () => {
    expect(() => run(BOTS, { format: 'html' })).toThrow('has no html report');
  });
});

describe('a report', () => {
  it('in JSON is a scenario that replays its game', () => {
    const text = `${BOTS.replace('shuffle: 0', 'rounds: 2')}seed: 9`;
    expect(playText(koltsina, playText(koltsina, text, { format: 'json' }))).toBe(playText(koltsina, text));
  });

  it('in CSV keeps a name from becoming a formula', () => {
    const csv = playText(koltsina, scenario('name: "=1+1", bot: first', 'bot: first'), { format: 'csv' });
    expect(csv).toContain("\n1,1,'=1+1,26,");
  });

  it('in text names those who share a draw', () => {
    const pointless = BOTS.replace(
      'shuffle: 0',
      'points_cards: 0, points_clubs: 0, points_2C: 0, points_10D: 0',
    );
    expect(playText(koltsina, pointless)).toMatch(/a draw between Seat 1 and Seat 2\.\n$/);
  });
});
