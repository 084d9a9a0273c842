import { describe, expect, it } from 'vitest';
import { checkContract, playJson, playText, type ContractCase } from '../../turns/testing.ts';
import { koltsina } from './game.ts';

const scenario = (rules: string, seats = 'bot: first, bot: first') =>
  `game: koltsina\nrules: { shuffle: 0, ${rules} }\nseats: [${seats}]`;

describe('Koltsina', () => {
  it.each<ContractCase>([
    { seats: 4, rules: { teams: 1, target_score: 7 } },
    { seats: 3, rules: { rounds: 3, must_capture: 0, leftover_to_last: 0 } },
    { rules: { table_size: 0, hand_size: 26 } },
    { rules: { table_size: 36, hand_size: 2 } },
    { rules: { table_size: 50, hand_size: 1, rounds: 2 } },
  ])('keeps the contract under $rules', (trial) => {
    checkContract(koltsina, { ...trial, games: 1 });
  });

  it('refuses cards that do not make whole deals', () => {
    expect(() => playText(koltsina, scenario('hand_size: 5'))).toThrow(
      'game.yaml:2:22: table_size 4 leaves 48 cards, which do not make whole deals of 5 cards (hand_size) to each of 2, 3 or 4 seats',
    );
  });

  it('refuses seats among which the cards cannot be dealt evenly', () => {
    expect(() => playText(koltsina, scenario('hand_size: 16'))).toThrow(
      /^game.yaml:3:8: .* to each of 2 seats$/,
    );
  });

  it('refuses teams without four players', () => {
    expect(() => playText(koltsina, scenario('teams: 1'))).toThrow('takes 4 seats under these rules, not 2');
  });

  it('shows the cards where a script stops, and a fresh deal only once', () => {
    const tables = (seats: string) => playText(koltsina, scenario('', seats)).match(/^Table: [^.]+/gm);
    expect(tables('{}, {}')).toEqual(['Table: AH 2H 3H 4H']);
    expect(tables('moves: [5H:AH+4H], {}')).toEqual(['Table: AH 2H 3H 4H', 'Table: 2H 3H']);
  });

  it("reports every card's place", () => {
    const { details } = playJson(koltsina, scenario('', 'moves: [5H:AH+4H], {}'));
    expect(details).toHaveProperty('cards.length', 52);
    expect(details).toHaveProperty('cards.0', { card: 'AH', place: 'pile', side: 1 });
    expect(details).toHaveProperty('cards.1', { card: '2H', place: 'table' });
    expect(details).toHaveProperty('cards.8', { card: '9H', place: 'hand', seat: 2 });
    expect(details).toHaveProperty('cards.12', { card: 'KH', place: 'stock', fromTop: 1 });
  });

  it("reports each side's points by category", () => {
    expect(playJson(koltsina, scenario('rounds: 3')).details).toMatchObject({
      sides: [
        { seats: [1], points: { cards: 0, clubs: 1, '2C': 1, '10D': 2 }, total: 4 },
        { seats: [2], points: { cards: 0, clubs: 2, '2C': 2, '10D': 1 }, total: 5 },
      ],
    });
  });

  it('has a CSV row for each side in each round, with a running total', () => {
    expect(playText(koltsina, scenario('rounds: 2'), { format: 'csv' }).split('\n')).toEqual([
      'round,side,name,cards,clubs,points_cards,points_clubs,points_2C,points_10D,points,total',
      '1,1,Seat 1,26,3,0,0,0,1,1,1',
      '1,2,Seat 2,26,10,0,1,1,0,2,2',
      '2,1,Seat 1,26,10,0,1,1,0,2,3',
      '2,2,Seat 2,26,3,0,0,0,1,1,3',
      '',
    ]);
  });
});
