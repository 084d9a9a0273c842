import { describe, expect, it } from 'vitest';
import { canvas, expectFilled, graded, moodle } from './testing.ts';

describe('a plain roster', () => {
  it.each([
    ['a column for the grades', 'name,grade,comment\nAna Pop,<7>,\nIon Țăranu<,6>\n'],
    ['no such column', 'Name,Lab<,grade>\nAna Pop,3<,7>\nIon Țăranu<,,6>\nEva Rus,1<,>'],
    ['an empty column for something else', 'name,phone<,grade>\nAna Pop,<,7>\nIon Țăranu,<,6>\n'],
    ['an earlier assignment', 'name,Score 1<,grade>\nAna Pop,9<,7>\nIon Țăranu,9<,6>\n'],
    ['a column of sums', 'name,total<,grade>\nAna Pop,9<,7>\nIon Țăranu,9<,6>\n'],
    ['an empty column beside the grades', 'name,phone,score\nAna Pop,,<7>\nIon Țăranu,,<6>\n'],
    ['no header and logins', 'apop,Ana Pop<,7>\nitaranu,Ion Țăranu<,6>'],
    ['no header', 'Ana Pop<,7>\r\nIon Țăranu<,6>\r\n'],
    ['no header and names in two columns', 'POP;ana<;7>\nTaranu;Ion<;6>'],
    [
      'a title, numbers and names in two columns',
      'Students\n\nNo\tSurname\tFirst name\tMark\n1\tPop\tAna\t<7>\n2\tŢăranu\tIon\t<6>\n',
    ],
    ['a header in an unknown language', 'Lp.;Imię;Nazwisko;Ocena\n1;Ana;Pop;<7>\n2;Ion;Taranu;<6>\n'],
    [
      'a number and names under unknown headings',
      'ID;Imię;Nazwisko<;grade>\n1;Ana;Pop<;7>\n2;Ion;Taranu<;6>',
    ],
    ['a first student who looks like a heading', 'No Name,a@example.edu<,>\nAna Pop,b@example.edu<,7>'],
    ['a student who looks like a heading', 'Ana Pop<,7>\nNo Name<,>\nIon Taranu<,6>'],
    ['a maximum in the heading', 'Student;Grade /10\nPop, Ana;<8,75>\nȚăranu, Ion;<7,5>\n'],
    ['a column of maxima', 'score,name,max_score\n<87.5>,ana.pop,100\n<75>,taranuion,100\n'],
    ['a row of maxima', 'name,grade\nPoints Possible,16\nAna Pop,<14>\nIon Țăranu,<12>\n'],
    [
      'a row of maxima for other columns',
      'name,Lab<,grade>\nPoints Possible,16\nAna Pop,1<,7>\nIon Țăranu,1<,6>',
    ],
    ['logins, and names under an unknown heading', 'login,Kuka,grade\na1,Ana Pop,<7>\ni2,Ion Țăranu,<6>'],
    ['addresses', 'email<,grade>\nana.pop@example.edu<,7>\nion.taranu@example.edu<,6>\n'],
    [
      'a partner beside each name',
      'name,partner name<,grade>\nAna Pop,Ion Țăranu<,7>\nIon Țăranu,Ana Pop<,6>',
    ],
  ])('is filled in with %s', (_title, sheet) => {
    expectFilled(['Ana Pop', 'Ion Țăranu'.normalize('NFD')], sheet);
  });

  it('comes back from UTF-16 as UTF-8 with a byte-order mark', () => {
    const roster = Buffer.from('\ufeffname\tgrade\r\nIon Țăranu\t\r\n', 'utf16le');
    expect(graded(['Ion Țăranu'], { 'roster.csv': roster }).sheet).toBe(
      '\ufeffname\tgrade\r\nIon Țăranu\t7\r\n',
    );
  });

  it.each([
    ['a middle name', 'Ana Maria Pop', 'First name,Middle name,Last name,Grade\nAna,Maria,Pop,<7>'],
    ['a number alone', '20260017', '20260017<,7>\n20260018<,>'],
    ['a login in capitals', 'apop', 'name,login,grade\nAna Pop,APop,<7>'],
  ])('finds a student by %s', (_title, name, sheet) => {
    expectFilled([name], sheet);
  });

  it('finds the logins in folders named after the assignment', () => {
    const sheet = 'identifier,github_username,grade\nAna,ana-pop,<7>\nIon,pop,<6>\nEva,rus,\n';
    expectFilled(['hw-1-ana-pop', 'hw-1-Pop', 'hw-1-dan-rus'], sheet);
  });

  it('takes no first name that most students share for the name of the assignment', () => {
    expectFilled(
      ['ana-maria', 'ana-pop'],
      'name,login,grade\nAna Maria,am,<7>\nAna Pop,ap,<6>\nMaria Rus,maria,\n',
    );
  });

  it.each([
    [
      'two rows of one name',
      ['Ana Pop'],
      'name,grade\nAna Pop,\nAna Pop,\n',
      '2:1: "Ana Pop" fits 2 entries',
    ],
    [
      'two submissions of one name',
      ['ana pop', 'pop_ana'],
      'name,grade\nAna Pop,\n',
      'so does another student',
    ],
    ['the same letters in other words', ['Li Nan'], 'name,grade\nLin An,\n', 'no row for 1 submission'],
    [
      'a number of another list',
      [moodle('Ana Pop', 2)],
      'id,name,grade\n2,Eva Rus,\n',
      'no row for 1 submission',
    ],
  ])('gives no grade for %s', (_title, handed, sheet, warning) => {
    expect(expectFilled(handed, sheet).warnings[0]).toContain(warning);
  });

  it('asks which of two columns is meant, and says when it adds one', () => {
    const sheet = 'name,Score,Grade\nAna Pop,,<7>\n';
    expect(() => expectFilled(['Ana Pop'], sheet)).toThrow(
      'could go in "Score" or "Grade"; name one with --column',
    );
    expectFilled(['Ana Pop'], sheet, 'grade');
    expectFilled(['Ana Pop'], 'name,Lab,Game\nAna Pop,,<7>\n', 'game');
    expect(expectFilled(['Ana Pop'], 'name,Game<,grade>\nAna Pop,<,7>').warnings[0]).toContain('--column');
    expect(expectFilled(['Ana Pop'], 'name<,Game>\nAna Pop<,7>', 'Game').warnings[0]).toContain('a new one');
  });

  it.each([
    ['name,grade\n', undefined, 'lists no student'],
    ['name,grade\nPop, Ana,3\n', undefined, '2:10: "3" stands beyond the 2 columns'],
    ['name,login\nAna Pop,apop\n', 'name', '1:1: "name" tells who the students are'],
  ])('is refused as %j', (sheet, column, message) => {
    expect(() => expectFilled(['Ana Pop'], sheet, column)).toThrow(message);
  });
});

describe('the names on a roster', () => {
  const SWAPPED = ['Ion Marin', 'Marin Ion'];

  it.each([
    'Last name,First name,Grade\nMarin,Ion,<7>\nIon,Marin,<6>',
    'Nume,Prenume,Nota\nMarin,Ion,<7>\nIon,Marin,<6>',
    'Name,Vorname,Punkte\nMarin,Ion,<7>\nIon,Marin,<6>',
    'name,grade\n"Marin, Ion",<7>\n"Ion, Marin",<6>',
    'name,grade\nMarin Ion,<6>\nIon Marin,<7>',
  ])('are matched exactly first, in %j', (sheet) => {
    expect(expectFilled(SWAPPED, sheet).warnings).toEqual([]);
  });

  it.each([
    ['no heading tells the first name', SWAPPED, 'Marin,Ion<,>\nIon,Marin<,>'],
    ['neither is exact', ['ion_marin', 'marin_ion'], 'name,grade\nIon Marin,\nMarin Ion,'],
    [
      'a classmate has the other order',
      [...SWAPPED, 'Ana Pop'],
      'name,grade\nMarin Ion,\nIon Marin,\nPop Ana,<5>',
    ],
    ['they are run together', [canvas('marinion', 1)], 'name,grade\nIon Marin,\nMarin Ion,'],
  ])('are not told apart by their order if %s', (_, handed, sheet) => {
    expect(expectFilled(handed, sheet).warnings[0]).toContain('fits 2 entries');
  });

  it.each([
    'First name,Last name,Login,Grade\nMaria,Pop,mpop,',
    'Last name,First name,Login,Grade\nMaria,Ana,amaria,',
    'First name,Login,Grade\nMaria,mpop,',
    'Student first name,Student surname,Grade\nMaria,Pop,',
    'Name,Preferred name,Grade\nAna Pop,Maria,',
    'Name,Login,Grade\nMaria,mpop,',
    'identifier,github_username,grade\nMaria,mpop,',
    'Vorname,Sukunimi,Punkte\nAna,Maria,',
    'ID,Etunimi,Sukunimi,Grade\n1,Maria,Pop,',
    'Maria,Pop<,>',
    'Kuka,First name,Grade\nAna Pop,maria,',
    'name,grade\nMaria Pop,',
  ])('are never matched by a part, in %j', (sheet) => {
    expectFilled(['maria'], sheet);
    expectFilled(['hw-maria', 'hw-dene'], sheet);
  });

  it("are not matched by the end of a folder's name that is no login", () => {
    const sheet = 'login,grade\npop,\npop-ana,';
    expectFilled(['ana-pop'], sheet);
    expectFilled(['hw-ana-pop', 'hw-ana-rus', 'hw-dan'], sheet);
  });

  it('are told apart by a login, even if their order is in doubt', () => {
    const sheet = 'name,login,grade\nIon Marin,ionmarin,<7>\nMarin Ion,mion,\nPop Ana,apop,<6>';
    expectFilled(['ionmarin', 'Ana Pop'], sheet);
  });

  it('are listed where the match is loose', () => {
    const sheet = 'name,grade\nIon Țăranu,<7>\nEva Rus,<6>\nAna Pop,<5>';
    expect(expectFilled(['ion taranu', 'Eva Rus', 'pop_ana'], sheet).warnings).toEqual([
      'roster.csv spells some names in another way; took "ion taranu" as "Ion Țăranu" and "pop_ana" as "Ana Pop"',
    ]);
  });

  it('go to an exact match before a loose one', () => {
    expectFilled(['pop_ana', 'Ana Pop'], 'name,grade\nAna Pop,<6>');
    expectFilled(['hw-ana-pop', 'hw-x'], 'name,login,grade\nAna Pop,ap2,\nAna Pop,ana-pop,<7>');
  });

  it("may be those of a team's members, but not of a group that one folder happens to be called after", () => {
    const sheet = 'name,group,grade\nAna,Red,<7>\nIon,Blue,<6>\nEva,Red,<7>';
    expectFilled(['Red', 'Blue'], sheet);
    expectFilled(['Ana', 'Ion'], 'name,group,grade\nAna,Ion,<7>\nIon,Ana,<6>');
    expectFilled(['Ana', 'Ion', 'Red'], sheet.replace(/<7>$/, ''));
  });
});
