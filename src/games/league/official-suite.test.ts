import { join } from 'node:path';
import { expect, it } from 'vitest';
import { check, type CheckOptions } from '../../grading/check.ts';
import { sharedCases } from '../../testing/shared-cases.ts';

function checkSuite(folder: string, suite: string, options: CheckOptions) {
  const cases = check(join(folder, suite, 'in'), join(folder, suite, 'res'), options);
  return {
    cases: cases.length,
    failed: cases.filter(({ status }) => status !== 'passed').map(({ name }) => name),
  };
}

it('passes the official stage 1 cases, byte for byte but for the empty line that dense lacks', (test) => {
  const folder = sharedCases(test, 'league');
  expect(checkSuite(folder, 'stage1', { stage: 1 })).toEqual({ cases: 68, failed: [] });
  expect(checkSuite(folder, 'stage1', { compare: 'exact' }).failed).toEqual(['dense']);
});

it('passes the official stage 2 cases byte for byte', (test) => {
  expect(checkSuite(sharedCases(test, 'league'), 'stage2', { stage: 2, compare: 'exact' })).toEqual({
    cases: 68,
    failed: [],
  });
});

it('passes the December cases when a mutual kill gives no XP', (test) => {
  const options = { compare: 'exact', rules: { 'reading.mutual_kill': 'no_xp' } } as const;
  expect(checkSuite(sharedCases(test, 'league'), 'stage2-december', options)).toEqual({
    cases: 6,
    failed: [],
  });
});

it.for([
  ['mutual_kill', 'no_xp', 5],
  ['mutual_kill', 'revives', 2],
  ['rounding', 'once', 1],
  ['strategy_when_stunned', 'apply', 7],
  ['strategy_order', 'before_effect', 2],
  ['heal_cap', 'uncapped', 9],
  ['revival', 'clears_effect', 2],
  ['first_critical', 'third_fight', 6],
  ['execute_on_knight', 'shifts', 1],
  ['deflected_execute', 'victim_hp', 1],
  ['angel_cell', 'col_row', 4],
] as const)(
  'fails under reading.%s=%s the %i official cases that are known to reject it',
  ([key, value, count], test) => {
    const { failed } = checkSuite(sharedCases(test, 'league'), 'stage2', {
      rules: { [`reading.${key}`]: value },
    });
    expect(failed).toHaveLength(count);
  },
);
