import { describe, expect, it } from 'vitest';
import { parse, print } from './notation.ts';
import { setOut } from './testing.ts';

describe('a written command', () => {
  it.each([
    ['  MOVE   Right ', 'move right'],
    ['Equip 1\tPot_Lid 2', 'equip 1 pot_lid 2'],
    ['equip 1 oak_cleaver 2', 'equip 1 oak_cleaver 1'],
  ])('"%s" is read as "%s"', (text, printed) => {
    const { state } = setOut({ options: { carried: ['pot_lid', 'oak_cleaver'] } });
    expect(print(state, parse(state, text))).toBe(printed);
  });

  it.each([
    ['', 'unknown command ""; expected move, buy, sell, equip, drink, attack, cast or flee'],
    ['drnk 1 dewdrop', 'unknown command "drnk"; did you mean "drink"?'],
    ['move north', 'unknown direction "north"; expected up, down, left or right'],
    ['attack 1', 'there is no "attack" outside a battle'],
    ['flee', 'there is no "flee" outside a battle'],
    ['drink dewdrop', 'outside a battle, write "drink HERO ITEM"'],
    ['drink 3 dewdrop', 'the hero must be 1 or 2, not "3"'],
    ['drink 1 dewdorp', 'unknown item "dewdorp"; did you mean "dewdrop"?'],
    ['drink 1 __proto__', 'unknown item "__proto__"; no catalogue has that id'],
    ['drink 1 pot_lid', 'pot_lid is an armour, not a potion'],
    ['drink 2 mend_1', 'Paladin 2 has no mend_1 in a bag'],
    ['equip 1 ember 1', 'ember is a spell, not a weapon or an armour'],
    ['equip 1 twig 3', 'the slot must be 1 or 2, not "3"'],
    ['equip 1 reed_shiv 1', 'Warrior 1 has no reed_shiv in a bag'],
  ])('"%s" is refused outside a battle', (text, reason) => {
    expect(setOut({ party: ['warrior', 'paladin'] }).refusal(text)).toBe(reason);
  });

  it.each([
    ['move right', 'there is no "move" in a battle, on Warrior 1\'s turn'],
    ['sell 1 twig', 'there is no "sell" in a battle, on Warrior 1\'s turn'],
    ['drink 1 dewdrop', 'in a battle, on Warrior 1\'s turn, write "drink ITEM"'],
    ['flee now', 'in a battle, on Warrior 1\'s turn, write "flee"'],
    ['attack 0', 'the monster must be 1, 2 or 3, not "0"'],
    ['cast twig 1', 'twig is a weapon, not a spell'],
    ['cast rime_1 1', 'Warrior 1 has no rime_1 in a bag'],
  ])('"%s" is refused in a battle', (text, reason) => {
    const { meet, refusal } = setOut();
    meet({}, {}, {});
    expect(refusal(text)).toBe(reason);
  });
});
