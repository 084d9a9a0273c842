import { expect, it } from 'vitest';
import { Random } from '../../../core/random.ts';
import { MAGIC_FILE } from '../content/side-files.ts';
import { print } from '../notation.ts';
import { battle, cardText, DEAD, FIELD, HAND, newGame } from '../testing.ts';
import { legalMoves, move, whyIllegal, type Move } from './moves.ts';
import { apply, turn } from './play.ts';

const magics =
  MAGIC_FILE.standard.text +
  cardText('$IncrementHP(1, $GetHP(2))', 'Mirror') +
  cardText('position = 4', 'Far');

it.each([
  ['atack 0 0', 'unknown move "atack"; did you mean "attack"?'],
  ['attack 0', 'expected "attack a d", with a number from 0 for each letter'],
  ['cast -1', 'expected "cast k" or "cast k s", with a number from 0 for each letter'],
  ['pass 1', 'expected "pass", alone'],
  ['buy 0', 'the shop is closed'],
  ['pick 0', 'both teams are complete'],
  ['summon 0', 'the own monster in slot 0 is already on the field'],
  ['summon 2', 'the own monster in slot 2 is dead'],
  ['summon 3', 'there is no slot 3; they run from 0 to 2'],
  ['attack 1 1', 'the own monster in slot 1 is still in hand'],
  ['attack 0 0', 'the enemy monster in slot 0 is still in hand'],
  ['cast 4', 'there is no offered card 4; they run from 0 to 3'],
  ['cast 0', 'Bark Skin has no target, since the own monster in slot 2 is dead'],
  ['cast 1 0', 'Dewdrop always acts on slot 0, so write "cast 1"'],
  ['cast 2', 'Mirror needs a slot, as in "cast 2 0"'],
  ['cast 2 0', 'Mirror has no target, since the enemy monster in slot 0 is still in hand'],
  ['cast 3', 'Far has no target, since there is no slot 4; they run from 0 to 2'],
])('in battle refuses %j: %s', (text, reason) => {
  const offer = ['Bark Skin', 'Dewdrop', 'Mirror', 'Far'];
  expect(battle([FIELD, HAND, DEAD], [HAND, FIELD], { magics, offer }).refusal(text)).toBe(reason);
});

it('refuses a cast from an empty field', () => {
  expect(battle([], [FIELD], { offer: ['Last Bell'] }).refusal('cast 0')).toBe(
    'the caster has no monster on the field',
  );
});

it('tells what is wrong in the shop and during the picks', () => {
  const { refusal, play } = newGame({ rules: { public_monsters: 1, start_coins: 6, price_min: 7 } });
  expect(refusal('buy 0')).toBe('Bog Warden costs 7 coins, and the vault has 6');
  expect(refusal('buy 15')).toBe('there is no market monster 15; they run from 0 to 14');
  expect(refusal('sell 0')).toBe('the last public monster cannot be sold');
  expect(refusal('pick 0')).toBe('the shop is open; "done" closes it');
  play('done', 'pick 0');
  expect(refusal('pick 1')).toBe('there is no public monster 1; the only one is 0');
  expect(refusal('summon 0')).toBe('the team needs 2 more picks first');
  play('pick 0', 'pick 0');
  expect(refusal('done')).toBe('only seat 1 shops');
});

it('reads a move in any letter case and spacing', () => {
  expect(battle([FIELD], [FIELD]).play(' Attack  0\t0 ')).toMatch(/^T1 P1 attack 0 0/);
});

it('accepts exactly the listed moves, all through random games', () => {
  const numbers = [...Array(18).keys()];
  const written: Move[] = [
    ...(['buy', 'sell', 'pick', 'summon', 'cast'] as const).flatMap((verb) =>
      numbers.map((first) => move(verb, first)),
    ),
    ...(['attack', 'cast'] as const).flatMap((verb) =>
      numbers.slice(0, 16).map((at) => move(verb, at >> 2, at % 4)),
    ),
    move('done'),
    move('pass'),
  ];
  for (let seed = 1; seed <= 10; seed++) {
    const { state, legal } = newGame({ seed, magics, rules: { start_coins: 9 } });
    const dice = new Random(seed);
    while (turn(state) !== undefined) {
      const accepted = written.filter((candidate) => whyIllegal(state, candidate) === undefined);
      expect(accepted.map((same) => print(state, same)).sort()).toEqual(legal().sort());
      apply(state, dice.pick(legalMoves(state)));
    }
  }
});
