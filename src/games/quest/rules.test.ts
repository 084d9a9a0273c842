import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { keysEndingIn } from '../../core/content.ts';
import { InputError } from '../../core/input-error.ts';
import { Random } from '../../core/random.ts';
import { toSettings, type NumberRule, type RuleValues } from '../../core/rule-table.ts';
import { greedy } from './bot/greedy.ts';
import { naive } from './bot/naive.ts';
import { ITEM_NUMBERS } from './content/catalogue.ts';
import { legalMoves } from './engine/moves.ts';
import { apply, start, turn } from './engine/play.ts';
import { details } from './report.ts';
import { RULES, type Rules } from './rules.ts';
import { prepare } from './testing.ts';

const KEYED_RULES = [...RULES.rules] as [keyof Rules, NumberRule][];
const ITEM_KEY = keysEndingIn(ITEM_NUMBERS);

/** Plays a bot with a random move now and then, and returns the final states. */
function playOut(policy: typeof naive, rules: RuleValues, seed: number, runs: number, options = {}) {
  const { setup } = prepare({ party: ['warrior', 'sorcerer', 'paladin'], rules, options });
  return Array.from({ length: runs }, (_, number) => {
    const random = new Random(seed, number, 1);
    const [state, bot] = [start(setup, new Random(seed, number)), policy(setup)];
    while (turn(state) !== undefined)
      apply(state, random.below(10) === 0 ? random.pick(legalMoves(state)) : bot(state, random));
    return details(state);
  });
}

describe("Quest's rule table", () => {
  it.each(['hero.roll', 'monster.roll', 'monster.level_offset', 'encounter.monsters'])(
    'refuses a range of %s that is upside down',
    (range) => {
      expect(() => RULES.resolve(toSettings({ [`${range}_min`]: 11 }))).toThrow(
        `${range}_min (11) must not be above ${range}_max`,
      );
    },
  );

  it('has no key that the game ignores, leaving aside those of items that nobody may buy', () => {
    const hard = { 'monster.level_offset_max': 8, 'bag.weapons': 3, step_cap: 600 };
    const usual = JSON.stringify(playOut(naive, hard, 1, 6));
    const matters = (key: string, value: number) => {
      try {
        return JSON.stringify(playOut(naive, { ...hard, [key]: value }, 1, 6)) !== usual;
      } catch (error) {
        // A party or a kit that does not fit shows that the key is read. A range that is upside down does not.
        if (error instanceof InputError) return !error.reason.includes('must not be above');
        throw error;
      }
    };
    const ignored = KEYED_RULES.filter(
      ([key, rule]) =>
        !ITEM_KEY.test(key) && ![rule.min, rule.default + 1, rule.max].some((value) => matters(key, value)),
    );
    expect(ignored.map(([key]) => key)).toEqual([]);
  });

  it('carries a change of any number of an item to that item alone', () => {
    const { items } = prepare().setup.catalogue;
    const keys = KEYED_RULES.map(([key]) => key).filter((key) => ITEM_KEY.test(key));
    expect(keys).toHaveLength(25 * 4 + 22 * 3 + 16 * 3 + 31 * 6);
    for (const key of keys.filter((one) => /^(log_splitter|ring_coat|mend_3|rime_4)\./.test(one))) {
      const [id, column = ''] = key.split('.');
      const expected = items.map((item) => (item.id === id ? { ...item, [column]: 1 } : item));
      expect(prepare({ rules: { [key]: 1 } }).setup.catalogue.items).toEqual(expected);
    }
  });

  it('keeps all numbers exact whole numbers under any mix of extreme values', () => {
    const extreme = fc.constantFrom(
      ...KEYED_RULES.filter(([key]) => !ITEM_KEY.test(key)).flatMap(([key, { min, max }]) => [
        [key, min] as const,
        [key, max] as const,
      ]),
    );
    const mixes = fc.array(extreme, { maxLength: 30, size: 'max' }).map((pairs) => {
      const rules: Rules = { ...RULES.defaults, ...Object.fromEntries(pairs) };
      const ranges = KEYED_RULES.filter(([key]) => key.endsWith('_min')).map(([key]) => {
        const top = rules[key.replace(/_min$/, '_max') as keyof Rules];
        return [key, Math.min(rules[key]!, top!)] as const;
      });
      return {
        ...rules,
        ...Object.fromEntries(ranges),
        'party.max_size': 3,
        'spirit.weight': 1,
        step_cap: 100,
      };
    });
    fc.assert(
      fc.property(mixes, fc.nat(), (rules, seed) => {
        const faults: string[] = [];
        JSON.stringify(
          playOut(seed % 2 === 0 ? greedy : naive, rules, seed, 1, { carried: [] }),
          (key, value: unknown) => {
            if (typeof value === 'number' && !(Number.isSafeInteger(value) && value >= 0)) faults.push(key);
            return value;
          },
        );
        expect(faults).toEqual([]);
      }),
    );
  });
});
