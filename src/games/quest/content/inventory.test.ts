import { describe, expect, it } from 'vitest';
import { listBags, copies, prepare, setOut, listSlots } from '../testing.ts';

const holding = (equipped: string[], carried: string[]) => setOut({ options: { equipped, carried } });

describe('the two slots', () => {
  it.each([
    [['reed_shiv', 'bark_biter'], 8, 0],
    [['felt_vest', 'ring_coat'], 0, 9],
    [['felt_vest', 'reed_shiv'], 3, 3],
    [['oak_cleaver'], 10, 0],
    [[], 0, 0],
  ])('add up %j to damage %i and protection %i', (equipped, damage, protection) => {
    const { inventory } = holding(equipped, []).hero;
    expect([inventory.damage, inventory.protection]).toEqual([damage, protection]);
  });

  it.each([
    ['reed_shiv 2', ['twig', 'reed_shiv'], ['felt_vest', 'oak_cleaver', 'pot_lid']],
    ['felt_vest 1', ['felt_vest', 'pot_lid'], ['reed_shiv', 'oak_cleaver', 'twig']],
    ['oak_cleaver 2', ['oak_cleaver', undefined], ['reed_shiv', 'felt_vest', 'twig', 'pot_lid']],
  ])('send what %s displaces to the bags', (words, slots, bags) => {
    const { hero, play } = holding(['twig', 'pot_lid'], ['reed_shiv', 'felt_vest', 'oak_cleaver']);
    play(`equip 1 ${words}`);
    expect([listSlots(hero), listBags(hero)]).toEqual([slots, bags]);
  });

  it('are both freed when a two-handed weapon is displaced from the second', () => {
    const { hero, play } = holding(['oak_cleaver'], ['felt_vest']);
    play('equip 1 felt_vest 2');
    expect([listSlots(hero), listBags(hero)]).toEqual([[undefined, 'felt_vest'], ['oak_cleaver']]);
  });

  it('swap with a full bag, since the new item leaves it first', () => {
    const { hero, play } = holding(['twig'], copies(10, 'reed_shiv'));
    play('equip 1 reed_shiv 1');
    expect(listBags(hero)).toEqual([...copies(9, 'reed_shiv'), 'twig']);
  });

  it.each([
    [['twig', 'pot_lid'], ['twig', ...copies(10, 'pot_lid')], 'twig 2', '10 armours'],
    [['twig', 'twig'], copies(10, 'oak_cleaver'), 'oak_cleaver 1', '10 weapons'],
  ])('keep %j where it would overflow a bag', (equipped, carried, words, limit) => {
    expect(holding(equipped, carried).refusal(`equip 1 ${words}`)).toBe(
      `Warrior 1's bag would overflow: it holds at most ${limit}`,
    );
  });
});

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
    expect([listSlots(hero), listBags(hero)]).toEqual([['pot_lid', 'stick'], ['rime_1']]);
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
