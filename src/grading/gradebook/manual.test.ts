import { describe, expect, it } from 'vitest';
import type { ManualMark } from '../course/extras.ts';
import { graded, moodle, WORKSHEET, worksheetRow, type Handed } from './testing.ts';

const README = { name: 'README', points: 2 };
const marked = (sheet: string, marks: ManualMark[] = [README], handed: Handed[] = ['Ana Pop'], files = {}) =>
  graded(handed, { 'marks.csv': sheet, ...files }, (path) => ({
    manual: { file: path('marks.csv'), marks },
  }));

describe('a manual mark', () => {
  it.each([
    'name,README,comment\nAna Pop,1.5,"Clear, but short"',
    'name,notes,README,comment\nAna Pop,Ask her,1.5,"Clear, but short"',
    'Ana Pop,1.5,"Clear, but short"',
    'readme comments;Readme;Last name;First name\nClear, but short;1,5;Pop;Ana\n',
    'student\tmark\tfeedback\nPop, Ana\t1.5\tClear, but short\n',
  ])('adds to the score and to its maximum, from %j', (sheet) => {
    const { results, warnings } = marked(sheet);
    expect(results[0]).toMatchObject({ score: 8.5, maxScore: 10, isFinal: true });
    expect(results[0]!.parts![1]).toMatchObject({ kind: 'manual', points: 1.5, note: 'Clear, but short' });
    expect(warnings).toEqual([]);
  });

  it('can deduct, down to a score of 0', () => {
    const marks = [README, { name: 'Faults', column: 'minus', comments: 'why', points: 0, min: -20 }];
    const sheet = 'name,why,minus,README\nAna Pop,Copied,-20,2\nIon,,-5.9,0';
    expect(marked(sheet, marks, ['Ana Pop', 'Ion']).results.map(({ score }) => score)).toEqual([0, 0.1]);
  });

  it('leaves the score open and the roster empty while it is missing', () => {
    const files = { 'roster.csv': 'name,grade\nAna,\nIon,\nEva,\n' };
    const { results, sheet, warnings } = marked(
      'name,README\nAna,0\nIon,\nTotal,9',
      [README],
      ['Ana', 'Ion', 'Eva'],
      files,
    );
    expect(results.map(({ isFinal }) => isFinal)).toEqual([true, false, false]);
    expect(sheet).toBe('name,grade\nAna,7\nIon,\nEva,\n');
    expect(warnings).toEqual([
      'marks.csv has marks for "Total", whom no submission fits',
      'marks.csv has no mark "README" for "Ion" and "Eva"; a score is not final without it',
    ]);
  });

  it('finds namesakes by anything that the roster calls them', () => {
    const ids = [11, 12, 13];
    const files = { 'roster.csv': [WORKSHEET, ...ids.map((id) => worksheetRow(id, 'Ana Pop'))].join('\n') };
    const sheet = 'name,id,README\nAna Pop,s12@example.edu,2\nAna Pop,Participant 11,0.5';
    const { results } = marked(
      sheet,
      [README],
      ids.map((id) => moodle('Ana Pop', id)),
      files,
    );
    expect(results.map(({ score, isFinal }) => isFinal && score)).toEqual([7.5, 8, false]);
  });

  it('is matched as strictly as the roster is', () => {
    const sheet = 'first name,last name,README\nIon,Marin,2\nMarin,Ion,1\nMaria,Pop,2\nEVA,RUS,0';
    const { results, warnings } = marked(sheet, [README], ['Marin Ion', 'Ion Marin', 'maria', 'Eva Rus']);
    expect(results.map(({ score, isFinal }) => isFinal && score)).toEqual([8, 8, false, 4]);
    expect(warnings[0]).toBe('marks.csv spells some names in another way; took "Eva Rus" as "EVA RUS"');
  });

  it('does not go to the namesake of a student with no submission', () => {
    const files = { 'roster.csv': 'name,login\nAna Pop,apop\nAna Pop,apop2\n' };
    const { results } = marked('name,README\nAna Pop,2', [README], ['apop'], files);
    expect(results[0]!.isFinal).toBe(false);
  });

  it.each([
    ['Red,2', 9],
    ['Ion,2', 9],
    ['Ana,2\nIon,2', 9],
    ['Ana,2\nIon,1', false],
  ])("is a team's by its name or its members', from %j, unless they disagree", (sheet, score) => {
    const files = { 'roster.csv': 'name,team\nAna,Red\nIon,Red\n' };
    const [team] = marked(sheet, [README], ['Red'], files).results;
    expect(team!.isFinal && team!.score).toBe(score);
  });

  it.each([
    ['name,README\nAna Pop,3', '2:9: the mark "README" of "Ana Pop" must be a number from 0 to 2, not "3"'],
    ['name,README,comment\nAna Pop,1,5', '2:11: the comment "5" may be the end of a number'],
    ['name,REDME\nAna Pop,1', '1:1: unknown column "README"; did you mean "REDME"?'],
    ['name,README,readme\nAna Pop,1,2', '1:13: "README" and "readme" could be the same column'],
  ])('is refused in %j', (sheet, message) => {
    expect(() => marked(sheet)).toThrow(message);
  });
});
