import { describe, expect, it } from 'vitest';
import { bagsOf, copies, setOut, slotsOf } from '../testing.ts';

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
    expect([slotsOf(hero), bagsOf(hero)]).toEqual([slots, bags]);
  });

  it('are both freed when a two-handed weapon is displaced from the second', () => {
    const { hero, play } = holding(['oak_cleaver'], ['felt_vest']);
    play('equip 1 felt_vest 2');
    expect([slotsOf(hero), bagsOf(hero)]).toEqual([[undefined, 'felt_vest'], ['oak_cleaver']]);
  });

  it('swap with a full bag, since the new item leaves it first', () => {
    const { hero, play } = holding(['twig'], copies(10, 'reed_shiv'));
    play('equip 1 reed_shiv 1');
    expect(bagsOf(hero)).toEqual([...copies(9, 'reed_shiv'), 'twig']);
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
