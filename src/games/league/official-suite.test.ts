import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it, type TestContext } from 'vitest';
import { toSettings, type RuleValues } from '../../core/rule-table.ts';
import { sharedCases } from '../../testing/shared-cases.ts';
import { memoryHost } from '../../testing/host.ts';
import { textRunner } from './run.ts';

function playSuite(test: TestContext, suite: string, stage: number, rules?: RuleValues) {
  const folder = join(sharedCases(test, 'league'), suite);
  const read = (...path: string[]) => readFileSync(join(folder, ...path), 'utf8');
  const request = { format: 'text', settings: toSettings(rules), options: { stage } } as const;
  const cases = readdirSync(join(folder, 'in')).map((name) => ({
    name: basename(name, '.in'),
    actual: textRunner.run({ name, text: read('in', name) }, request, memoryHost()),
    expected: read('res', `${name}.res`),
  }));
  return { cases: cases.length, failed: cases.filter(({ actual, expected }) => actual !== expected) };
}

it('passes the official stage 1 cases, byte for byte but for the empty line that dense lacks', (test) => {
  const suite = playSuite(test, 'stage1', 1);
  expect(suite).toMatchObject({ cases: 68, failed: [{ name: 'dense' }] });
  expect(suite.failed[0]!.actual).toBe(`${suite.failed[0]!.expected}\n`);
});

it('passes the official stage 2 cases byte for byte', (test) => {
  expect(playSuite(test, 'stage2', 2)).toEqual({ cases: 68, failed: [] });
});

it('passes the December cases when a mutual kill gives no XP', (test) => {
  const rules = { 'reading.mutual_kill': 'no_xp' };
  expect(playSuite(test, 'stage2-december', 2, rules)).toEqual({ cases: 6, failed: [] });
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
    expect(playSuite(test, 'stage2', 2, { [`reading.${key}`]: value }).failed).toHaveLength(count);
  },
);
