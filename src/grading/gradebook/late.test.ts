import { spawnSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { readYaml } from '../../core/yaml.ts';
import { workspace } from '../../testing/command.ts';
import { buildLateSchema, type LatePenalty } from '../course/extras.ts';
import { needs } from '../programs/testing.ts';
import { canvas, graded, moodle, WORKSHEET, worksheetRow, type Handed } from './testing.ts';

const POLICY = { deadline: '2020-01-05 23:55', zone: 'Europe/Bucharest', penalty: 1 };

function judged(handed: Handed[], files: Record<string, string>, policy: Partial<LatePenalty> = {}) {
  const result = graded(handed, files, (path) => ({
    late: {
      ...POLICY,
      ...('times.csv' in files && { times: path('times.csv') }),
      ...('more.csv' in files && { extensions: path('more.csv') }),
      ...policy,
    },
  }));
  return { ...result, scores: result.results.map(({ score, isFinal }) => (isFinal ? score : 'open')) };
}

describe('a late penalty on 7 points of 8', () => {
  it.each<[string, Partial<LatePenalty>, number | 'open']>([
    ['2020-01-05 23:55:59', {}, 7],
    ['2020-01-05 23:56', {}, 6],
    ['2020-01-06 23:55', {}, 6],
    ['2020-01-06 23:56', {}, 5],
    ['2020-01-05 23:59', { deadline: '2020-01-05' }, 7],
    ['2020-01-05T22:00Z', {}, 6],
    ['2020-01-06 00:10', { grace: 15 }, 7],
    ['2020-01-06 00:56', { grace: 15, per: 'hour' }, 5],
    ['2020-01-07 10:00', { penalty: '10%' }, 5.4],
    ['2020-01-07 10:00', { penalty: '10%', of: 'earned' }, 5.6],
    ['2020-03-01 10:00', { penalty: '10%', cap: '50%' }, 3],
    ['2020-03-01 10:00', {}, 0],
    ['2020-01-07 23:55', { extensions: { Ana: '2 days' } }, 7],
    ['2020-01-07 12:01', { extensions: { Ana: '2020-01-07 12:00' } }, 6],
    // The clocks go back in this night, and forward in the next one below.
    ['2020-10-25 23:55', { deadline: '2020-10-24 23:55' }, 6],
    ['2020-03-29 23:56', { deadline: '2020-03-28 23:55' }, 5],
    ['2020-03-29 04:30', { deadline: '2020-03-29 02:30', per: 'hour' }, 6],
    ['2020-10-25 03:30', { deadline: '2020-10-25 02:30' }, 6],
    ['2020-10-25 03:30', { deadline: '2020-10-25 02:30', per: 'hour' }, 'open'],
    ['1/6/2020 9:15', {}, 'open'],
    ['20-01-09 10:00', {}, 'open'],
    ['09.01.20 10:00', {}, 'open'],
    ['20-Jan-09 10:00', {}, 'open'],
    ['19-01-02 10:00', {}, 7],
    ['2020-01-04', {}, 7],
    ['2020-01-05', {}, 'open'],
  ])('at %s under %j leaves %s', (time, policy, score) => {
    const { scores, warnings } = judged(['Ana'], { 'times.csv': `Ana,${time}` }, policy);
    expect(scores).toEqual([score]);
    expect(warnings).toEqual(score === 'open' ? [expect.stringMatching(/^times.csv:1:5: .* not final/)] : []);
  });
});

describe('an extension', () => {
  it.each([
    ['2020-01-05 10:00', undefined],
    ['2020-01-07 10:00', 'on time'],
    ['2020-01-08 10:00', '1 day late'],
  ])('is told only if it was used, at %s', (time, verdict) => {
    const { results } = judged(['Ana'], { 'times.csv': `Ana,${time}` }, { extensions: { Ana: '2 days' } });
    const [, late] = results[0]!.parts!;
    expect(late?.note.match(/due 2020-01-07 23:55 .*(on time|1 day late)/)![1]).toBe(verdict);
    expect(late?.extension).toBe(verdict && 'An extension moved the deadline from 2020-01-05 23:55.');
  });
});

describe('the time of a submission', () => {
  const roster = [
    WORKSHEET,
    worksheetRow(1, 'Ana', 'Monday, 6 January 2020, 9:15 AM'),
    worksheetRow(2, 'Ion', 'Monday, 6 January 2020, 9:15 AM'),
    worksheetRow(3, 'Eva'),
  ].join('\n');
  const handed = [moodle('Ana', 1), moodle('Ion', 2), moodle('Eva', 3)];

  it("comes from Moodle's worksheet, and the student is told the sum", () => {
    const more = 'email,extension,reason\ns2@example.edu,12 hours,ill\n';
    const { scores, results, warnings } = judged(handed, { 'roster.csv': roster, 'more.csv': more });
    expect(scores).toEqual([6, 6, 'open']);
    expect(results[0]!.parts![1]!.note).toBe(
      'Submitted 2020-01-06 09:15 and due 2020-01-05 23:55 (Europe/Bucharest), which counts as 1 day late and costs 1 point.',
    );
    expect(warnings).toEqual([expect.stringContaining('no time of submission is known for "Eva_3"')]);
  });

  it('is not taken from the due date or the time of the grade in another language', () => {
    const [due, submitted, marked] = [5, 7, 20].map((day) => `"${day} janvier 2020, 12:00"`);
    const sheet = `a,b,c,d,e,f,g,h\nParticipant1,Remis,${due!},,"20,00",Oui,${submitted!},${marked!}`;
    expect(judged([moodle('Participant', 1)], { 'roster.csv': sheet }).scores).toEqual([5]);
  });

  it.each([
    ['an extension', 'Submitted - Extension granted until: 9 January 2020,5 January 2020 23:55'],
    ['an override', 'Submitted,9 January 2020 23:55'],
  ])('leaves a late score open after %s in Moodle, until the course gives it', (_, cells) => {
    const row = (id: number, name: string, own: string, day: number) =>
      `Participant ${id},${name},${own.replace('2020,', '2020 23:55,')},,8.00,Yes,${day} January 2020 10:00,-`;
    const sheet = [
      'Identifier,Full name,Status,Due date,Grade,Maximum Grade,Can change,Last modified (submission),Graded',
      row(1, 'Ana', cells, 7),
      row(2, 'Ion', 'Submitted,5 January 2020 23:55', 7),
      row(3, 'Eva', 'Submitted,5 January 2020 23:55', 5),
    ].join('\n');
    const { scores, warnings } = judged(handed, { 'roster.csv': sheet });
    expect(scores).toEqual(['open', 4, 5]);
    expect(warnings).toEqual([expect.stringContaining('give it in late.extensions')]);
    for (const [Ana, score] of [
      ['4 days', 7],
      ['0 days', 5],
    ] as const)
      expect(judged(handed, { 'roster.csv': sheet }, { extensions: { Ana } }).scores[0]).toBe(score);
  });

  it('is not looked for in one of two columns that could hold it', () => {
    const files = { 'times.csv': 'name,submitted,timestamp\nAna,2020-01-05,2020-01-09' };
    expect(() => judged(['Ana'], files)).toThrow('the times could be in "submitted" or "timestamp"');
  });

  it("is a team's if its members' times cost the same", () => {
    const rows = ['Ana,Red,2020-01-06', 'Ion,Red,', 'Eva,Blue,2020-01-04', 'Dan,Blue,2020-01-09'];
    const sheet = `name,team,submitted\n${rows.join('\n').replace('-06', '-06 10:00')}`;
    expect(judged(['Red', 'Blue'], { 'roster.csv': sheet }).scores).toEqual([6, 'open']);
  });

  it("is taken from the teacher's file before the worksheet", () => {
    const times = 'name,submitted\nAna,2020-01-05 20:00\nEva,2020-01-06 20:00';
    expect(judged(handed, { 'roster.csv': roster, 'times.csv': times }).scores).toEqual([7, 5, 4]);
  });

  it('is asked for where Canvas says only LATE', () => {
    const { scores, warnings } = judged([canvas('ana', 1), canvas('ion', 2, true)], {});
    expect(scores).toEqual([7, 'open']);
    expect(warnings).toEqual([expect.stringContaining('"ion_2" as LATE, but does not say how late')]);
  });

  it('is that of the last commit, read without the config of the clone', (test) => {
    needs(test, 'git');
    const space = workspace({ 'ana/main.c': '', 'ion/main.c': '' });
    const env = { PATH: process.env.PATH, GIT_COMMITTER_DATE: '2020-01-06T22:30:00Z' };
    const script = 'git init && git -c user.name=A -c user.email=a@b commit --allow-empty -m a && git gc';
    expect(spawnSync('sh', ['-c', script], { cwd: space.path('ana'), env }).status).toBe(0);
    space.write('ana/.git/config', 'git stops at this line, if it reads it');
    const clones = ['ana', 'ion'].map((name) => ({ name, folder: space.path(name) }));
    expect(judged(clones, {}, { from: 'commit' }).scores).toEqual([5, 'open']);
  });

  it.each<[Record<string, string>, Partial<LatePenalty>, string]>([
    [{}, {}, 'late needs the times of submission'],
    [{ 'roster.csv': 'name,date\nAna Pop,2019-10-01' }, {}, 'late needs the times of submission'],
    [{ 'times.csv': 'name,time\nAna Pop,Sunday' }, {}, 'times.csv:2:9: "Sunday" is no time'],
    [{ 'times.csv': 'Ana Pop,2020-01-01\nAna Pop,2020-01-09' }, {}, '"Ana Pop" fits 2 entries'],
    [{ 'times.csv': '' }, { extensions: { 'Ana Pop': '1 day', 'Pop, Ana': '2 days' } }, 'fits 2 entries'],
    [{ 'times.csv': '' }, { extensions: { Ana: '1 day' } }, '"Ana" may be "Ana Pop"'],
    [{ 'times.csv': 'Ana Maria Pop,2020-01-09' }, {}, 'times.csv:1:15: "Ana Maria Pop" may be "Ana Pop"'],
    [{ 'times.csv': '', 'more.csv': 'Ana Pop,2' }, {}, 'more.csv:1:9: "2" is not a later deadline'],
    [
      { 'times.csv': '', 'more.csv': 'name,extension\n,2 days' },
      {},
      'more.csv:2:2: "2 days" is in a row that names no student',
    ],
  ])('is refused with %j and %j', (files, policy, message) => {
    expect(() => judged(['Ana Pop'], files, policy)).toThrow(message);
  });

  it('warns of an extension that fits nobody', () => {
    const { warnings } = judged(
      ['Ana'],
      { 'times.csv': 'Ana,2020-01-01' },
      { extensions: { Anna: '1 day' } },
    );
    expect(warnings).toEqual(['late.extensions names "Anna", whom no submission fits']);
  });
});

describe('the field late', () => {
  it.each([
    [
      { zone: 'Europe/Bucarest' },
      'f:3:11: zone: unknown time zone "Europe/Bucarest"; did you mean "Europe/Bucharest"?',
    ],
    [{ deadline: '5/1/2020 23:55' }, 'f:2:15: deadline: "5/1/2020 23:55" is not one certain time'],
    [{ penalty: 'ten' }, 'f:4:14: penalty: expected a number of points, or a percentage'],
    [{ cap: '50%' }, 'f:5:10: cap: give it and the penalty both in points'],
    [{ of: 'earned' }, 'f:5:9: of: it has no effect'],
    [{ extensions: { Ana: '2020-01-01' } }, 'f:6:12: Ana: "2020-01-01" is not a later deadline'],
  ])('has its fault located in %j', (change, message) => {
    const text = JSON.stringify({ ...POLICY, ...change }, null, 2);
    expect(() => readYaml({ name: 'f', text }).read(buildLateSchema(z.string()))).toThrow(message);
  });
});
