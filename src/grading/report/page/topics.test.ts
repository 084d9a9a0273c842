import { describe, expect, it } from 'vitest';
import type { Mark, SubmissionRecord } from '../../gradebook/gradebook.ts';
import { findingOf, gradebookOf, PASSED, recordOf, wrongMark } from '../../testing.ts';
import { tallyTopics } from './topics.ts';

/** The three cases are worth 1, 10 and 100 points. */
function tally(...records: SubmissionRecord[]) {
  const { rubric } = gradebookOf(...records);
  const cases = rubric.cases.map((one, at) => ({ ...one, points: 10 ** at }));
  return tallyTopics({ rubric: { ...rubric, cases }, records }).map(
    ({ group, text, recordIndexes, points, sharedPoints }) => [
      group,
      text,
      recordIndexes,
      points,
      sharedPoints,
    ],
  );
}

const failWith = (symptom: string): Mark => ({ ...wrongMark(''), symptom });
const FAILED = Array<Mark>(3).fill(failWith('A line differs.'));

describe("a class's topics", () => {
  it('count a case that shows two mistakes as shared, and only for that student', () => {
    const both = [findingOf('XP', ['case1', 'case2']), findingOf('Word', ['case2', 'case3'])];
    expect(
      tally(
        recordOf('ana', FAILED, { findings: both }),
        recordOf('bo', [PASSED, FAILED[1]!, PASSED], { findings: [findingOf('XP', ['case2'])] }),
      ),
    ).toEqual([
      ['mistake', 'XP', [0, 1], 11, 10],
      ['mistake', 'Word', [0], 100, 10],
    ]);
  });

  it('count a case once, however many findings of one topic name it', () => {
    const findings = [findingOf('XP', ['case1', 'case2']), findingOf('XP', ['case2', 'case3'])];
    expect(tally(recordOf('ana', FAILED, { findings }))).toEqual([['mistake', 'XP', [0], 111, 0]]);
  });

  it('join shrunk cases to the similar failures that no finding covers, apart from the mistakes', () => {
    const findings = [
      findingOf('XP', ['case1']),
      findingOf('A line differs.', ['case2'], { kind: 'difference' }),
    ];
    expect(
      tally(
        recordOf('ana', FAILED, { findings }),
        recordOf('bo', [FAILED[0]!, failWith('It crashed.'), PASSED]),
      ),
    ).toEqual([
      ['difference', 'A line differs.', [0, 1], 111, 0],
      ['difference', 'It crashed.', [1], 10, 0],
      ['mistake', 'XP', [0], 1, 0],
    ]);
  });
});
