import { describe, expect, it } from 'vitest';
import { details } from '../report.ts';
import { battle, cardText, DEAD, FIELD, HAND } from '../testing.ts';
import { turn } from './play.ts';
import { outcome } from './state.ts';

const BLAST = cardText('$DecrementHP(2, 100); $DecrementHP(1, 100)', 'Blast');

it('lists summons, attacks, casts and the pass, each by rising numbers', () => {
  const magics = cardText('$IncrementHP(1, 1)', 'A') + cardText('position = 0', 'B');
  expect(battle([FIELD, HAND, FIELD], [DEAD, FIELD, FIELD], { magics }).legal()).toEqual([
    ...['summon 1', 'attack 0 1', 'attack 0 2', 'attack 2 1', 'attack 2 2'],
    ...['cast 0 0', 'cast 0 2', 'cast 1', 'pass'],
  ]);
});

it('gives each seat one action in turn, and lets any number of monsters onto the field', () => {
  const { log, play, legal } = battle([], []);
  play('summon 2', 'pass', 'summon 0', 'summon 1');
  expect(log).toEqual(['T1 P1 summon 2 Newt', 'T2 P2 pass', 'T3 P1 summon 0 Newt', 'T4 P2 summon 1 Newt']);
  expect(legal()).toEqual(expect.arrayContaining(['summon 1', 'attack 0 1', 'attack 2 1']));
});

describe('a cast', () => {
  it.each([
    [1, 100],
    [0, 115],
  ])('of War Banner on 55/30/90, with heal_cap %i, gives 73/48/%i', (heal_cap, hp) => {
    const { play } = battle([{ hp: 90 }], [], { offer: ['War Banner'], rules: { heal_cap } });
    expect(play('cast 0')).toBe(
      `T1 P1 cast War Banner slot 0 own.HP 90->${hp} own.ATK 55->73 own.DEF 30->48`,
    );
  });

  it.each([
    ['Amber Draught', 'slot 2 own.HP 10->60'],
    ['Deep Spring', 'slot 1 own.HP 10->130'],
    ['Dewdrop', 'slot 0 own.HP 10->22'],
    ['Rust Hex', 'slot 1 enemy.ATK 55->40'],
    ['Last Bell', 'slot 0 enemy.HP 100->0 dead P2.0'],
    ['Bark Skin', 'slot 2 own.DEF 30->50'],
  ])('of %s logs %j', (name, text) => {
    const hurt = { hp: 10 };
    const { play } = battle([hurt, hurt, hurt], [FIELD, FIELD], { offer: [name], rules: { heal_cap: 0 } });
    expect(play('cast 0')).toBe(`T1 P1 cast ${name} ${text}`);
  });

  it("acts on the chosen slot, and logs the mover's death first", () => {
    const { play } = battle([HAND, FIELD], [HAND, FIELD], { magics: BLAST, seat: 1 });
    expect(play('cast 0 1')).toBe(
      'T1 P2 cast Blast slot 1 enemy.HP 100->0 own.HP 100->0 dead P2.1 dead P1.1',
    );
  });

  it('does not removeIfDead a dead monster again', () => {
    const { play } = battle([FIELD], [DEAD], { offer: ['Dewdrop'] });
    expect(play('cast 0')).toBe('T1 P1 cast Dewdrop slot 0 own.HP 100->100');
  });

  it('that fizzles spends the turn and kills no one', () => {
    const { state, play } = battle([FIELD], [FIELD], {
      magics: cardText('$DecrementHP(2, 100); while (True) { }'),
    });
    expect(play('cast 0 0')).toBe('T1 P1 cast X slot 0 fizzled budget');
    expect(turn(state)).toBe(1);
    expect(details(state).teams[1]![0]).toMatchObject({ hp: 100, place: 'field' });
  });
});

describe('the game', () => {
  const last = [{ hp: 1 }, DEAD, DEAD];

  it.each([
    [0, ['win', 'loss'], 60],
    [1, ['loss', 'win'], 50],
  ])('is won by seat index %i with the last kill, for %j and %i coins', (seat, results, coins) => {
    const { state, play, legal } = battle(last, last, { seat });
    expect(play('attack 0 0')).toBe(`END P${seat + 1} wins`);
    expect([outcome(state), details(state).coins]).toEqual([{ end: 'knockout', results }, coins]);
    expect([turn(state), legal()]).toEqual([undefined, []]);
  });

  it('goes on while a monster is in hand', () => {
    const { state, play } = battle(last, [{ hp: 1 }, DEAD, HAND]);
    play('attack 0 0');
    expect([turn(state), outcome(state)]).toEqual([1, undefined]);
  });

  it('is drawn when the last monsters of both seats die at once', () => {
    const { state, play } = battle(last, last, { magics: BLAST });
    expect(play('cast 0 0')).toBe('END draw both');
    expect([outcome(state), details(state).coins]).toEqual([
      { end: 'double_knockout', results: ['draw', 'draw'] },
      50,
    ]);
  });

  it('is drawn when turn turn_cap ends, unless that turn wins it', () => {
    const game = () => battle(last, last, { rules: { turn_cap: 3 } });
    expect(game().play('pass', 'pass')).toBe('T2 P2 pass');
    expect(game().play('pass', 'pass', 'pass')).toBe('END draw cap');
    expect(game().play('pass', 'pass', 'attack 0 0')).toBe('END P1 wins');
  });
});
