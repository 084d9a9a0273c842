import { describe, expect, it } from 'vitest';
import { league } from '../../games/league/game.ts';
import { SANDBOX_IF_POSSIBLE } from '../programs/testing.ts';
import { ADDER, classroom } from '../testing.ts';
import { checkCourse } from './course.ts';
import { readCourseFile } from './file.ts';

const COURSE = `class: ../class
inputs: ../in
expected: ../res
out: ../out
run: sh main.sh {input} {output}
`;

const courseWith = (more: string, files = {}) => {
  const room = classroom(
    { ana: ADDER, bo: 'echo 3 > "$2"' },
    { 'term/course.yaml': COURSE + more, ...files },
  );
  return {
    ...room,
    grade: (...flags: string[]) =>
      room.sim('grade', '--course', 'term/course.yaml', ...SANDBOX_IF_POSSIBLE, ...flags),
  };
};
const listScores = (room: ReturnType<typeof courseWith>) =>
  room.results().map(({ name, score }) => [name, score]);

/** Checks the file as `sim grade` does before it reads the suite. */
function check(more: string) {
  const { options, settings } = readCourseFile(courseWith(more).path('term/course.yaml'));
  checkCourse(options, { settings, ruleArguments: [], alsoRead: [], checkerFolder: '.' });
  league.rules.resolve(settings);
}

describe('a course file', () => {
  it('holds the options, with paths from its own folder', () => {
    const room = courseWith('weights: points.csv\nbuild: exit 0\nbuild-timeout: 5\n', {
      'term/points.csv': 'one,2\ntwo,5',
    });
    expect(room.grade()).toMatchObject({ status: 0, stderr: '' });
    expect(listScores(room)).toEqual([
      ['ana', 7],
      ['bo', 2],
    ]);
  });

  it('gives way to the flags, and to submissions named in place of its class', () => {
    const room = courseWith('');
    expect(room.grade('class/ana', '--run', 'echo 42').status).toBe(0);
    expect(listScores(room)).toEqual([['ana', 1]]);
  });

  it.each([
    ['args: {input} {output}', '{input}'],
    ['checks: [{ name: a, command: wc {sources}, points: 1 }]', '{sources}'],
  ])('asks for quotes in %j', (line, placeholder) => {
    expect(() => check(line)).toThrow(`; put a value that holds ${placeholder} in quotes`);
  });

  it("may name Canvas's assignment by its bare number", () => {
    const sheet = 'Student,ID,Section,Quiz (554),Sums (555)\nPoints Possible,,,5,10\nana,1,A,,';
    const room = courseWith('roster: canvas.csv\ncolumn: 555', { 'term/canvas.csv': `${sheet}\n` });
    room.grade();
    expect(room.read('out/gradebook.csv')).toBe(`${sheet}10\n`);
  });

  it.each([
    ['wieghts: a.csv', '6:1: unknown field "wieghts"; did you mean "weights"?'],
    ['build-timeout: soon', '6:16: build-timeout must be a number, not "soon"'],
    ['build-timeout: 1\nbuildTimeout: 2', '7:1: buildTimeout is also given as build-timeout'],
    ['language: java', '6:1: --language cannot go with --run; give one of them'],
    ['column: Grade', '6:1: --column needs --roster'],
    ['shard: 3/2', '6:8: there is no shard 3/2'],
    ['set: { knight.hpp: 1 }', '6:8: unknown rule "knight.hpp"'],
    ['checks: [{ name: a, command: b }]', '6:10: points is missing'],
    [
      'checks:\n- { name: a, command: b, points: 1 }\n- { name: a, command: c, points: 1 }',
      '8:11: name: two checks have this name',
    ],
    [
      'manual:\n  file: a\n  marks: [{ name: a, points: 1 }, { name: a, points: 1 }]',
      '8:43: name: two marks have this name',
    ],
  ])('has its fault located in %j', (line, message) => {
    expect(() => check(line)).toThrow(`term/course.yaml:${message}`);
  });

  it('is refused by the command, with the place of its fault', () => {
    const { status, stderr } = courseWith('set: { knight.hpp: 1 }').grade();
    expect([status, stderr]).toEqual([2, expect.stringContaining('term/course.yaml:6:8: unknown rule')]);
  });
});
