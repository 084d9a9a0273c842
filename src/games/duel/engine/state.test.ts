import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/random.ts';
import { ELEMENTS, type MonsterTemplate } from '../content/monsters.ts';
import { details } from '../report.ts';
import { battle, cardText, DEAD, loadDeck, FIELD, HAND, newGame, rulesWith } from '../testing.ts';
import { turn } from './play.ts';
import { drawOffer } from './state.ts';

const names = (templates: readonly MonsterTemplate[]) => templates.map(({ species }) => species.name);
const priced = (price: number, rules = {}) =>
  newGame({ rules: { price_min: price, price_max: price, ...rules } });

describe('the vault', () => {
  it('rolls price, ATK, DEF and element for each monster in turn', () => {
    const { vault } = newGame({ seed: 5 }).state;
    const dice = new Random(5);
    for (const { price, atk, def, element } of [...vault.public, ...vault.market]) {
      expect([price, atk, def]).toEqual([dice.between(1, 7), dice.between(50, 59), dice.between(25, 39)]);
      expect(element).toBe(dice.pick(ELEMENTS));
    }
  });

  it.each([
    [6, 6, 10],
    [40, 16, 0],
  ])(
    'with public_monsters %i has %i public monsters and %i in the market',
    (public_monsters, open, market) => {
      const { vault } = newGame({ rules: { public_monsters } }).state;
      expect([vault.public.length, vault.market.length]).toEqual([open, market]);
    },
  );
});

describe('the shop', () => {
  it('sells a monster for 7, and takes it back for 4 at the end of the market', () => {
    const { state, play } = priced(7);
    expect(play('buy 0')).toBe('P1 buy 0 Brass Mantis price 7 coins 43');
    expect([state.vault.public.length, state.vault.market.length]).toEqual([7, 9]);
    expect(play('sell 6')).toBe('P1 sell 6 Brass Mantis price 7 coins 47');
    expect(state.vault.market.at(-1)).toMatchObject({ species: { name: 'Brass Mantis' }, price: 7 });
    expect(names(state.vault.public)).not.toContain('Brass Mantis');
  });

  it('pays nothing for a monster priced 1', () => {
    expect(priced(1).play('sell 0')).toMatch(/coins 50$/);
  });

  it('lists purchases, sales and then "done"', () => {
    const { legal } = priced(7, { public_monsters: 15, start_coins: 7 });
    expect(legal()).toEqual(['buy 0', ...Array.from({ length: 15 }, (_, at) => `sell ${at}`), 'done']);
  });

  it('offers nothing beyond the purse, and keeps the last public monster', () => {
    expect(priced(7, { public_monsters: 1, start_coins: 6 }).legal()).toEqual(['done']);
  });

  it('closes after shop_cap trades', () => {
    const { state, play } = priced(1, { shop_cap: 2 });
    play('buy 0');
    expect(state.phase).toBe('shop');
    play('sell 0');
    expect(state.phase).toBe('pick');
  });

  it('never opens with a shop_cap of 0', () => {
    expect(priced(1, { shop_cap: 0 }).legal()).toContain('pick 0');
  });
});

describe('the picks', () => {
  it('go to seat 1 and then seat 2, from the list that the shop left, and may repeat', () => {
    const { state, play } = newGame();
    const seats = ['buy 1', 'done', 'pick 6', 'pick 6', 'pick 0', 'pick 6', 'pick 1', 'pick 2'].map(
      (text) => {
        play(text);
        return turn(state);
      },
    );
    expect(seats).toEqual([0, 0, 0, 0, 1, 1, 1, 0]);
    expect(state.teams.map(({ monsters }) => names(monsters.map(({ template }) => template)))).toEqual([
      ['Hollow Stag', 'Hollow Stag', 'Cinder Newt'],
      ['Hollow Stag', 'Bog Warden', 'Slate Ram'],
    ]);
  });

  it('are separate copies with the same rolls, in hand at full HP', () => {
    const { state, play } = newGame({ rules: { monsters_per_player: 1 } });
    play('done', 'pick 0', 'pick 0');
    const { teams, public: open } = details(state);
    const copy = { ...open[0], price: undefined, hp: 100, place: 'hand' };
    expect(teams).toEqual([[copy], [copy]]);
    play('summon 0', 'summon 0', 'attack 0 0');
    expect(details(state).teams.map(([only]) => only!.hp)).toEqual([100, 100 - (copy.atk! - copy.def!)]);
  });
});

describe('an offer', () => {
  it("draws each card from those not yet drawn, and lists them in the file's order", () => {
    const [card] = loadDeck(cardText(''));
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
