import { describe, expect, it } from 'vitest';
import { findingOf, gradebookOf, PASSED, recordOf, wrongMark } from '../testing.ts';
import { isStoppedAtZero, listScoreParts, scoreSubmission } from './score.ts';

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

describe('a penalty beside one case passed and a manual mark', () => {
  function score(points: number | null, penalty: number, lateUnit: 'points' | 'maximum' | 'earned') {
    const record = recordOf('ana', [PASSED], {
      manual: [{ points, comment: '' }],
      late: { penalty, note: '' },
    });
    const rubric = { ...gradebookOf(record).rubric, manual: [{ name: 'Design', points: 9 }], lateUnit };
    return { late: listScoreParts(rubric, record).at(-1)!, isStopped: isStoppedAtZero(rubric, record) };
  }

  it.each([
    [1, 'points', true],
    [10, 'maximum', true],
    [0, 'earned', true],
    [10, 'earned', false],
    [2, 'points', false],
  ] as const)('of %d in %s is final while the mark is blank: %s', (penalty, unit, isFinal) => {
    expect(score(null, penalty, unit).late.isFinal).toBe(isFinal);
    expect(score(0, penalty, unit).late.isFinal).toBe(true);
  });

  it.each([
    [2, 3, false],
    [2, 4, true],
    [-2, 0, true],
    [null, 4, false],
  ])('with a mark of %s, of %d points, stops the score at 0: %s', (mark, penalty, isStopped) => {
    expect(score(mark, penalty, 'points').isStopped).toBe(isStopped);
  });
});
