import { describe, expect, it } from 'vitest';
import { Fields } from '../../core/fields.ts';
import { checkCourse, pickDecidingValues } from './course.ts';

const CONTEXT = { settings: [], ruleArguments: [], alsoRead: [], checkerFolder: '.' };
const SUITE = { class: 'class', inputs: 'in', expected: 'res', out: 'out' };
const RUN = { run: 'sh main.sh' };
const JAVA = { language: 'java' };
const STYLE = { name: 'Style', command: 'lint', points: 1 };

const check = (options: object) => checkCourse(new Fields({ ...SUITE, ...options }), CONTEXT);
const decide = (options: object) => pickDecidingValues(check(options));

describe('the values that decide marks', () => {
  const CHANGES: [string, object, unknown][] = [
    ['language', JAVA, 'python'],
    ['main', JAVA, 'Game'],
    ['args', JAVA, ''],
    ['build', RUN, 'make'],
    ['run', RUN, 'sh other.sh'],
    ['compare', RUN, 'exact'],
    ['tolerance', RUN, 0.1],
    ['checker', RUN, 'sh judge.sh'],
    ['timeout', RUN, 1],
    ['buildTimeout', RUN, 1],
    ['memory', RUN, 64],
    ['sandbox', RUN, false],
    ['checks', { ...RUN, checks: [STYLE] }, [{ ...STYLE, command: 'lint --strict' }]],
    ['diagnose', RUN, false],
  ];

  it.each(CHANGES)('change with %s', (name, options, value) => {
    expect(decide({ ...options, [name]: value })).not.toEqual(decide(options));
  });

  it.each([
    { jobs: 200 },
    { out: 'elsewhere' },
    { weights: 'weights.csv' },
    { roster: 'roster.csv', column: 'Grade' },
    { feedback: 'verdicts' },
    { keepSources: true },
    { shard: { index: 1, count: 2 } },
    { timeout: 10, compare: 'tokens' },
    { checks: [{ ...STYLE, name: 'Form', points: 5 }] },
  ])('stay the same with %j', (change) => {
    const options = { ...RUN, checks: [STYLE] };
    expect(decide({ ...options, ...change })).toEqual(decide(options));
  });
});

it('has a sandbox by default only where a program runs', () => {
  expect([RUN, JAVA, {}].map((options) => check(options).sandbox)).toEqual([true, true, false]);
});

it.each([
  [{ out: undefined }, '--out is missing'],
  [{ submissions: ['ana'] }, '--class cannot go with a list of submissions; give one of them'],
  [{ checker: 'judge', tolerance: 1 }, '--checker cannot go with --tolerance; give one of them'],
  [
    { memory: 64 },
    '--memory needs --run or --language; without that, each folder holds outputs already made',
  ],
  [{ checks: [STYLE] }, /^checks needs --run or --language/],
  [{ ...RUN, main: 'Game' }, /^--main needs --language$/],
])('refuses %j', (options, message) => {
  expect(() => check(options)).toThrow(message);
});
