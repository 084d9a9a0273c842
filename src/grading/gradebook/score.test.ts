import { describe, expect, it } from 'vitest';
import { findingOf, gradebookOf, PASSED, recordOf, wrongMark } from '../testing.ts';
import { scoreSubmission } from './score.ts';

describe('a score', () => {
  const record = recordOf('ana', [PASSED, wrongMark('')]);
  const { rubric } = gradebookOf(record);
  const checks = [
    { name: 'Style', points: 0.1 },
    { name: 'Lint', points: 0.2 },
  ];

  it('has no parts where there are only cases', () => {
    expect(scoreSubmission(rubric, record)).not.toHaveProperty('parts');
  });

  it.each([
    ['passed', 1.3, true],
    ['failed', 1.1, true],
    ['grader-error', 1.1, false],
  ] as const)('counts a check whose verdict is %s', (verdict, score, isFinal) => {
    const outcomes = [
      { verdict: 'passed' as const, log: '' },
      { verdict, log: 'report' },
    ];
    const result = scoreSubmission({ ...rubric, checks }, { ...record, checks: outcomes });
    expect(result).toMatchObject({ score, maxScore: 2.3, isFinal });
    expect(result.parts![2]).toMatchObject({ name: 'Lint', isFinal, note: 'report' });
  });

  it('comes with only the public fields of each finding', () => {
    const findings = [findingOf('a', [], { doubt: 'some' }), findingOf('b', [], { set: { hp: 1 } })];
    expect(scoreSubmission(rubric, { ...record, findings }).findings.map(Object.keys)).toEqual([
      ['kind', 'title', 'example', 'cases'],
      ['kind', 'title', 'example', 'cases', 'set'],
    ]);
  });
});
