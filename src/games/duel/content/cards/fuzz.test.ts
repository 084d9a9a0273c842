import fc from 'fast-check';
import { expect, it } from 'vitest';
import { InputError } from '../../../../core/input-error.ts';
import { ELEMENTS } from '../monsters.ts';
import { cardText, loadDeck, monster, readMonsters, rulesWith } from '../../testing.ts';
import { MONSTER_FILE } from '../side-files.ts';
import { runCard } from './interpreter.ts';
import { programs } from './testing.ts';

// These tests have no timeout, since SIM_FUZZ_RUNS can make them as long as it likes.
const NO_TIMEOUT = { timeout: 0 };

const plans = fc.record({
  hp: fc.integer({ min: 1, max: 100 }),
  atk: fc.nat(99),
  def: fc.nat(99),
  element: fc.constantFrom(...ELEMENTS),
});

const DEBRIS = [
  ...'; , ( ) { } $ = == ! - // [< >] \' " . _ 1 2 1.5 9999999999 x 🐉 \0 \r \n \t \ud800 \u0303'.split(' '),
  ...'Card int string if else while True return position price image GetHP IncrementHP __proto__'.split(' '),
  ...['', '', '', ' ', ' - ', 'position = 1;', "Card 'Y' {"],
];

/** A text with up to three stretches of it replaced. */
const damaged = (texts: fc.Arbitrary<string>) =>
  fc
    .tuple(
      texts,
      fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(6), fc.constantFrom(...DEBRIS)), {
        minLength: 1,
        maxLength: 3,
      }),
    )
    .map(([text, cuts]) =>
      cuts.reduce((cut, [where, length, debris]) => {
        const at = where % (cut.length + 1);
        return cut.slice(0, at) + debris + cut.slice(at + length);
      }, text),
    );

/** Loads a text, which may fail only with an input error that points into it. */
function loadOrPoint<Entry>(load: (text: string) => Entry[], text: string): Entry[] {
  try {
    return load(text);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const line = text.split(/\r\n?|\n/)[error.place!.line! - 1]!;
    expect(error.place!.column).toBeLessThanOrEqual(line.length + 1);
    expect(error.message).toMatch(/^\w+\.txt:\d+:\d+: [^\n]+\n[^\n]*\n *\^$/);
    return [];
  }
}

it('runs generated cards as a separate model of the language does', NO_TIMEOUT, () => {
  const endings = new Set<string | undefined>();
  fc.assert(
    fc.property(
      programs,
      plans,
      plans,
      fc.integer({ min: 1, max: 80 }),
      (program, own, enemy, step_budget) => {
        let sides = { 1: monster(own), 2: monster(enemy) };
        let fault: string | undefined;
        try {
          program.run({ sides, variables: new Map(), stepsLeft: step_budget });
        } catch (error) {
          if (!(error instanceof RangeError)) throw error;
          [sides, fault] = [{ 1: monster(own), 2: monster(enemy) }, error.message];
        }
        const targets = { slot: 0, own: monster(own), enemy: monster(enemy) };
        const casting = runCard(loadDeck(cardText(program.text))[0]!, targets, rulesWith({ step_budget }));
        expect([casting.fault, targets.own, targets.enemy]).toEqual([fault, sides[1], sides[2]]);
        endings.add(fault);
      },
    ),
  );
  expect([...endings]).toEqual(expect.arrayContaining([undefined, 'division', 'budget']));
});

it(
  'refuses a damaged card with a place and a caret, or runs it to whole stats within bounds',
  NO_TIMEOUT,
  () => {
    fc.assert(
      fc.property(damaged(programs.map(({ text }) => cardText(text))), (text) => {
        for (const card of loadOrPoint(loadDeck, text)) {
          const targets = { slot: 0, own: monster(), enemy: monster() };
          runCard(card, targets, rulesWith());
          for (const { hp, atk, def } of [targets.own, targets.enemy]) {
            expect([hp, atk, def].every((stat) => Number.isInteger(stat) && stat >= 0 && stat <= 9999)).toBe(
              true,
            );
            expect(hp).toBeLessThanOrEqual(100);
          }
        }
      }),
    );
  },
);

it(
  'refuses a damaged monster file with a place and a caret, or reads whole monsters from it',
  NO_TIMEOUT,
  () => {
    fc.assert(
      fc.property(damaged(fc.constant(MONSTER_FILE.standard.text)), (text) => {
        expect(loadOrPoint(readMonsters, text).flatMap(Object.values)).not.toContain('');
      }),
    );
  },
);
