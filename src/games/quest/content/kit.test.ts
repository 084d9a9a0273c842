import { describe, expect, it } from 'vitest';
import { bagsOf, prepare, setOut, slotsOf } from '../testing.ts';

const FILES = {
  'w.csv': 'id,price,level,damage,hands\nstick,0,1,2,1',
  'p.csv': 'id,price,level,raises,amount\ndewdrop,0,1,hp,1\nsalve,20,1,hp,90',
};

describe('the starting kit', () => {
  it('names the catalogue that lacks one of its items, and both ways out', () => {
    expect(() => prepare({ options: { weapons: 'w.csv' }, files: FILES })).toThrow(
      /^w\.csv: the starting kit holds "twig", which this catalogue lacks; add it, or .* "equipped" and "carried"$/,
    );
  });

  it('can be made of other items', () => {
    const options = { weapons: 'w.csv', equipped: ['Pot Lid', 'stick'], carried: ['rime_1'] };
    const { hero } = setOut({ options, files: FILES });
    expect([slotsOf(hero), bagsOf(hero)]).toEqual([['pot_lid', 'stick'], ['rime_1']]);
  });

  it.each([
    [{ carried: ['mend_9'] }, /^carried: unknown item "mend_9"; did you mean/],
    [{ equipped: ['ember'] }, /^equipped: .* ember is a spell, not a weapon or an armour$/],
    [{ equipped: ['twig', 'oak_cleaver'] }, /^equipped: .* oak_cleaver needs both slots$/],
  ])('cannot be %j', (options, message) => {
    expect(() => prepare({ options })).toThrow(message);
  });

  it('must fit into the bags', () => {
    expect(() => prepare({ rules: { 'bag.spells': 0 } })).toThrow('a bag holds 1 spell, but bag.spells is 0');
  });
});

describe("the naive bot's remedy", () => {
  it('draws a warning where a catalogue lacks the standard one', () => {
    expect(prepare({ options: { potions: 'p.csv' }, files: FILES }).warnings).toEqual([
      'p.csv: there is no HP potion "mend_2", so the naive bot will not heal; the option "remedy" names another',
    ]);
  });

  it('can be another potion', () => {
    const fixture = { options: { potions: 'p.csv', remedy: 'salve', carried: ['salve'] }, files: FILES };
    const { hero, meet, advice } = setOut(fixture);
    hero.hp = 1;
    meet({});
    expect([advice(), prepare(fixture).warnings]).toEqual(['drink salve', []]);
  });

  it.each([
    ['salve', 'remedy: unknown item "salve"'],
    ['focus_1', 'remedy: the remedy must be a potion that raises HP, which focus_1 is not'],
  ])('cannot be %s', (remedy, message) => {
    expect(() => prepare({ options: { remedy } })).toThrow(message);
  });
});
