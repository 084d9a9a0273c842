import type { Finding } from '../core/diagnosis.ts';
import { league } from '../games/league/game.ts';
import { workspace } from '../testing/command.ts';
import type { Gradebook, Mark, SubmissionRecord } from './gradebook/gradebook.ts';
import type { GradeResults } from './gradebook/results.ts';
import { SANDBOX_IF_POSSIBLE } from './programs/testing.ts';

/** A program that passes the suite of `classroom`. */
export const ADDER = 'read a b < "$1"; echo $((a + b)) > "$2"';

/** A suite of two sums, and for each student a `main.sh` that is given the input and the output. */
export function classroom(programs: Record<string, string>, files: Record<string, string | Uint8Array> = {}) {
  const space = workspace({
    'in/one.in': '1 2\n',
    'res/one.out': '3\n',
    'in/two.in': '20 22\n',
    'res/two.out': '42\n',
    ...Object.fromEntries(Object.entries(programs).map(([name, code]) => [`class/${name}/main.sh`, code])),
    ...files,
  });
  const folders = Object.keys(programs).map((name) => `class/${name}`);
  const suite = [...folders, '--inputs', 'in', '--expected', 'res', ...SANDBOX_IF_POSSIBLE];
  const args = ['grade', ...suite, '--run', 'sh main.sh {input} {output}'];
  const results = (out = 'out') =>
    (JSON.parse(space.read(`${out}/results.json`)) as GradeResults).submissions;
  return {
    ...space,
    suite,
    args,
    results,
    grade: (...more: string[]) => space.sim(...args, '--out', 'out', ...more),
    verdicts: () =>
      Object.fromEntries(
        results().map(({ name, cases }) => [name, cases.map(({ verdict }) => verdict).join(' ')]),
      ),
  };
}

export const PASSED: Mark = { verdict: 'passed' };

export const wrongMark = (actual: string, round?: number): Mark => ({
  verdict: 'wrong',
  mismatch: {
    line: 1,
    expected: 'right',
    actual,
    diff: `- 1 | right\n+ 1 | ${actual}\n`,
    section: round === undefined ? undefined : league.assignment!.findSection(`~~ Round ${round} ~~`, 1),
  },
});

export const findingOf = (topic: string, cases: string[], more: Partial<Finding> = {}): Finding => ({
  kind: 'rule',
  topic,
  title: `${topic} are wrong`,
  example: { input: `input on ${topic}\n`, expected: 'right\n', actual: 'wrong\n' },
  cases,
  ...more,
});

export const recordOf = (
  name: string,
  marks: Mark[],
  more: Partial<SubmissionRecord> = {},
): SubmissionRecord => ({
  name,
  marks,
  found: [],
  findings: [],
  checks: [],
  ...more,
});

/** Its cases are `case1`, `case2` and so on, worth a point each. */
export function gradebookOf(...records: SubmissionRecord[]): Gradebook {
  const cases = records[0]!.marks.map((_, at) => ({
    name: `case${at + 1}`,
    points: 1,
    input: `in/case${at + 1}.in`,
  }));
  return { rubric: { cases, checks: [], feedback: 'full', ruleArguments: [] }, records };
}
