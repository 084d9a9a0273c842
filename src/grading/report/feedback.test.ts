import { describe, expect, it } from 'vitest';
import type { Mark, Rubric, SubmissionRecord } from '../gradebook/gradebook.ts';
import { findingOf, gradebookOf, PASSED, recordOf, wrongMark } from '../testing.ts';
import {
  formatFeedbackGradescope,
  formatFeedbackJUnit,
  formatFeedbackText,
  buildFeedback,
} from './feedback.ts';

function formats(record: SubmissionRecord, changes: Partial<Rubric> = {}) {
  const feedback = buildFeedback({ ...gradebookOf(record).rubric, ...changes }, record);
  return {
    text: formatFeedbackText(feedback),
    junit: formatFeedbackJUnit(feedback),
    json: formatFeedbackGradescope(feedback),
  };
}

const reproduces = { cases: ['case2'], sentence: 'Mind the secret.' };
const fromOutputs = findingOf('secret', ['case2'], {
  title: 'Mind the secret.',
  set: { key: 1 },
  example: undefined,
  reproduces,
});
const crash = { verdict: 'crashed', reason: 'A secret status.', log: 'a secret input' } as const;
const ana = recordOf('ana', [PASSED, wrongMark('secret', 3), crash], { findings: [fromOutputs] });
const probed = { ...ana, findings: [findingOf('secret levels', ['case2'])] };

describe('feedback', () => {
  it('shows the first line that differs, in its round, and the commands that explain it', () => {
    const { text } = formats(ana, { ruleArguments: ['--rules', 'my rules.csv'] });
    expect(text).toContain('ana: 1 / 3, with 1 of 3 cases passed\n\n== 1. Mind the secret.');
    expect(text).toContain(
      'case2: wrong [1]. The first difference is on line 1, in round 3.\n\n  expected: right\n  yours:    secret',
    );
    expect(text).toContain("sim run in/case2.in --rules 'my rules.csv' --explain\n");
    expect(text).toContain('-o game.html --format html  # then open game.html#round=3\n');
  });

  it('opens with the findings, and only names the cases in which they were seen', () => {
    const { text, json } = formats(probed);
    expect(text).toMatch(
      /^ana: .*\n\n== 1\. secret levels are wrong[^]*finding-1\.in[^]*1 failed case: case2\n/,
    );
    expect(text.match(/^== case\d/gm)).toEqual(['== case3']);
    expect(json).toContain('input on secret levels');
  });

  it('tells a mistake once, with or without an example', () => {
    const withExample = { ...fromOutputs, example: { input: 'small\n', expected: '', actual: '' } };
    for (const finding of [fromOutputs, withExample])
      expect(formats({ ...ana, findings: [finding] }).text.match(/Mind the secret/g)).toHaveLength(1);
  });

  it('offers no input for a finding that is drawn from outputs, and says what speaks for it', () => {
    const { text, json } = formats(ana);
    expect(text).toMatch(/no probe confirms it\.[^]*This explains 1 of your 2 failures\./);
    expect(json).not.toContain('finding-1.in');
  });

  it('names each case once, with the findings that were seen in it', () => {
    const marks = Array.from({ length: 5 }, () => wrongMark('4', 1));
    const findings = [
      findingOf('levels', ['case1', 'case2', 'case3', 'case4']),
      findingOf('moves', ['case3', 'case4', 'case5']),
    ];
    const { text } = formats(recordOf('bo', marks, { findings }));
    expect(text).toContain('It was seen in 3 failed cases, marked [2] below.');
    expect(text).toContain('case1 [1], case2 [1], case3 [1 2], case4 [1 2], case5 [2]');
    expect(text.match(/case\d/g)).toHaveLength(5);
  });

  it('keeps only the two ends of what a talkative program printed', () => {
    const log = `first\n${'debug\n'.repeat(200)}last`;
    const { text, junit } = formats(recordOf('bo', [{ ...crash, log }]));
    expect(text).toMatch(/first(\s+debug){10}\s+\.\.\.(\s+debug){11}\s+last/);
    expect(junit.match(/debug/g)).toHaveLength(200);
  });

  it('stays short however many cases fail, and still names them all', () => {
    const { text } = formats(
      recordOf(
        'bo',
        Array.from({ length: 68 }, () => wrongMark('4', 1)),
      ),
    );
    expect(text.split('\n').length).toBeLessThan(90);
    expect(new Set(text.match(/case\d+/g)).size).toBe(68);
  });

  it("shows the sum of the parts, and a check's report", () => {
    const checked = recordOf('bo', [PASSED, PASSED], {
      checks: [{ verdict: 'failed', log: 'Main:1: too long' }],
    });
    const { text, json } = formats(checked, { checks: [{ name: 'Style', points: 10 }] });
    expect(text).toMatch(/Cases +2 +2\nStyle +0 +10\nScore +2 +12\n\n== Style\n {2}Main:1: too long/);
    expect(json).toMatch(/"name": "Style",\s+"score": 0,\s+"max_score": 10/);
  });

  it('offers no command for a case that sim does not play', () => {
    expect(formats(recordOf('ana', [wrongMark('4')])).text).not.toContain('sim run');
  });

  it('gives away nothing but verdicts where the suite is secret', () => {
    for (const content of Object.values(formats(ana))) expect(content).toContain('secret');
    for (const content of Object.values(formats(probed, { feedback: 'verdicts' }))) {
      expect(content).toContain('crashed');
      expect(content).not.toMatch(/secret|right|round|in\/case/);
    }
  });

  it("shows the compiler's message even where the suite is secret", () => {
    const obstacle = { reason: 'The build ended with status 1.', log: 'main.c:1: error' };
    const broken = recordOf('bo', [{ verdict: 'build-failed' }], { obstacle });
    for (const content of Object.values(formats(broken, { feedback: 'verdicts' })))
      expect(content).toContain('main.c:1: error');
  });

  it("tells the grader's fault from the student's", () => {
    const { text, junit, json } = formats(
      recordOf('ana', [crash, { verdict: 'grader-error', reason: 'No disk.' }]),
    );
    expect(text).toContain('ana: no score, with 0 of 2 cases passed\n\nThere is no score yet');
    expect(json).not.toMatch(/score"/);
    expect(junit).toMatch(/failures="1" errors="1"/);
  });

  it("writes Gradescope's fields, and asks for plain text", () => {
    const cases = gradebookOf(ana).rubric.cases.map((one, at) => ({ ...one, points: [0.5, 0, 2][at]! }));
    expect(JSON.parse(formats(ana, { cases, feedback: 'verdicts' }).json)).toMatchObject({
      score: 0.5,
      output_format: 'text',
      tests: [
        { name: 'case1', score: 0.5, max_score: 0.5, status: 'passed', output: 'passed' },
        { name: 'case2', score: 0, max_score: 0, status: 'failed', output: 'wrong' },
        { name: 'case3', score: 0, max_score: 2, status: 'failed', output: 'crashed' },
      ],
    });
  });
});

describe('a hidden case', () => {
  const marks: Mark[] = [
    { ...wrongMark('secret', 3), log: 'secret', symptom: 'A line differs.' },
    { verdict: 'wrong', reason: 'secret', element: { expected: 'secret' }, symptom: 'secret' },
    { ...wrongMark('public'), symptom: 'A line differs.' },
  ];
  const record = recordOf('bo', marks);
  const cases = gradebookOf(record).rubric.cases.map((one, at) => ({ ...one, isHidden: at < 2 }));

  it('shows only its verdict and its points, in every format', () => {
    const { text, junit, json } = formats(record, { cases });
    for (const content of [text, junit, json]) {
      expect(content).toContain('public');
      expect(content).not.toMatch(/secret|round 3|in\/case|Similar/);
    }
    expect(text).toContain('for 2 hidden cases that did not pass');
    expect(text).toContain('wrong, 0 / 1: case1, case2, case3');
  });

  it('is shown by Gradescope once the grades are published', () => {
    const { tests } = JSON.parse(formats(record, { cases }).json) as { tests: object[] };
    expect(tests[0]).toEqual({
      name: 'case1',
      score: 0,
      max_score: 1,
      status: 'failed',
      output: 'wrong',
      visibility: 'after_published',
    });
    expect(tests[2]).not.toHaveProperty('visibility');
  });

  it('cannot be quoted by a fault of the grader', () => {
    const obstacle = { reason: 'Cannot write secret.', log: '' };
    const broken = recordOf('bo', Array<Mark>(3).fill({ verdict: 'grader-error' }), { obstacle });
    expect(formats(broken).text).toContain('secret');
    expect(Object.values(formats(broken, { cases })).join()).not.toContain('secret');
  });
});

describe('similar failures', () => {
  const element = { expected: '{\n  "command": "draw"\n}' };
  const missing: Mark = {
    verdict: 'wrong',
    reason: 'It lacks $[2].',
    element,
    symptom: 'A draw is missing.',
  };

  it('are shown once, with their element, and those that cost most together come first', () => {
    const { text, junit } = formats(recordOf('bo', [crash, missing, missing, missing]));
    expect(text).toContain(
      [
        '== case2: wrong. It lacks $[2].\n',
        '  expected: {',
        '              "command": "draw"',
        '            }',
        '  yours:    (no such element)\n',
        'Similar failures: case3, case4\n',
        '== case1: crashed.',
      ].join('\n'),
    );
    expect(junit.match(/"command"/g)).toHaveLength(3);
  });

  it('are told in a line where a later example has an element of many lines', () => {
    const shrunk = findingOf('Draws', ['case1'], {
      kind: 'difference',
      difference: element,
      details: ['It lacks $[0].'],
    });
    const { text } = formats(
      recordOf('bo', [missing], { findings: Array.from({ length: 4 }, () => shrunk) }),
    );
    expect(text).toContain(
      '== 4. Draws are wrong\n  finding-4.in, finding-4.expected: It lacks $[0].\nIt stands',
    );
  });

  it("have an example with the suite's extension and its right output, where sim cannot play it", () => {
    const example = { input: '[\n  1\n]\n', expected: '[\n  "right"\n]\n', actual: '[]\n' };
    const shrunk = findingOf('Draws', ['case1', 'case2'], {
      kind: 'difference',
      example,
      difference: element,
    });
    const record = recordOf('bo', [missing, missing], {
      findings: [shrunk, { ...shrunk, view: '--explain' }],
    });
    const { rubric } = gradebookOf(record);
    const cases = rubric.cases.map((one) => ({ ...one, input: `in/${one.name}.json` }));
    expect(Object.fromEntries(buildFeedback({ ...rubric, cases }, record).examples)).toEqual({
      'finding-1.json': example.input,
      'finding-1.expected': example.expected,
      'finding-2.in': example.input,
    });
    const { text, json } = formats({ ...record, findings: [shrunk] }, { cases });
    expect(text).toContain('Run your program on finding-1.json (finding-1.expected holds the right output):');
    expect(text).toContain('It stands for 2 similar failures: case1, case2');
    expect(text).not.toMatch(/sim run|mistake/);
    expect(json).toContain('right\\"');
  });
});
