import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { canvas, graded, moodle, WORKSHEET, worksheetRow, type Handed } from './testing.ts';

/** `<87.5>` stands for a cell that is empty in the roster, and holds that grade afterwards. */
function expectFilled(handed: readonly Handed[], sheet: string, column?: string) {
  const result = graded(handed, { 'roster.csv': sheet.replace(/<.*?>/g, '') }, () => ({ column }));
  expect(result.sheet).toBe(sheet.replace(/[<>]/g, ''));
  return result;
}

describe("Moodle's worksheet", () => {
  const pair = [moodle('Ana Pop', 11), moodle('Ana Pop', 12)];
  const worksheet = `\ufeff${WORKSHEET}\r\n${worksheetRow(12, 'Ana Pop', '-', '<75>')}\r\n${worksheetRow(13, 'Ion Țăranu')}\r\n${worksheetRow(11, 'Ana Pop', '-', '<87.5>')}`;

  it('is filled in by participant number, and no other byte changes', () => {
    expect(expectFilled([...pair, moodle('Dan Ilie', 14)], worksheet).warnings).toEqual([
      'roster.csv has no row for 1 submission: "Dan Ilie_14"',
      'roster.csv has 1 student with no submission: "Ion Țăranu"',
    ]);
  });

  it('is known in another language, with more columns and decimal commas', () => {
    const header =
      'ID,Vollständiger Name,Institution,Abteilung,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet';
    expectFilled(pair, `${header}\nTeilnehmer/in11,Ana Pop,,12,Abgegeben,<"8,75">,"10,00",Ja,-,-\n`);
  });

  it('is filled in under blind marking, also after Excel has saved it', () => {
    const rows = ['Identifier;Status;Grade;Maximum Grade', 'Participant 11;Submitted;<2.63>;3', ';;;', ''];
    expect(expectFilled([moodle('Participant', 11)], rows.join('\r\n')).warnings).toEqual([]);
  });

  it('warns where a number and a name disagree', () => {
    const { warnings } = expectFilled(
      [moodle('Group A', 11)],
      `${WORKSHEET}\n${worksheetRow(11, 'Ana Pop', '-', '<87.5>')}`,
    );
    expect(warnings).toEqual([expect.stringContaining('has the number of "Ana Pop"')]);
  });

  it('is refused if it grades by a scale', () => {
    const sheet = 'Identifier,Status,Grade,Scale\nParticipant 11,Submitted,,"Fail\nPass"';
    expect(() => expectFilled(pair, sheet)).toThrow('has no grade with a maximum');
  });

  it('keeps the cell of a student whose shard is missing, or on whom the grader failed', () => {
    const sheet = `${WORKSHEET}\n${worksheetRow(11, 'Ana Pop', '-', '50.00')}\n${worksheetRow(12, 'Ana Pop')}\n`;
    const { gradebook, handBack } = graded(pair, { 'roster.csv': sheet });
    const failed = gradebook.records[1]!;
    failed.marks[0] = { verdict: 'grader-error' };
    expect([...handBack([failed])]).toEqual([['gradebook.csv', sheet]]);
  });

  it('comes with a zip of what students can read, in folders that Moodle imports', () => {
    const sheet = `${WORKSHEET}\n${worksheetRow(11, 'Ană_/Pop', '-', '<87.5>')}`;
    const files = unzipSync(expectFilled(['s11'], sheet).handBack().get('feedback.zip') as Uint8Array);
    expect(Object.entries(files).map(([name, bytes]) => [name, strFromU8(bytes)])).toEqual([
      ['Ană  Pop_11_assignsubmission_file_/feedback.txt', 'feedback.txt ă'],
      ['Ană  Pop_11_assignsubmission_file_/finding-1.in', 'finding-1.in ă'],
    ]);
  });

  it('gives the same zip at any time and in any zone', () => {
    const { handBack } = graded(pair, {});
    const zip = handBack().get('feedback.zip');
    onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
    vi.stubEnv('TZ', 'Pacific/Auckland').setSystemTime('2031-05-05');
    expect(zip).toBeInstanceOf(Uint8Array);
    expect(handBack().get('feedback.zip')).toEqual(zip);
  });
});

describe("Canvas's export", () => {
  const handed = [canvas('popana', 1), canvas('iliedan', 2)];
  const sheet = [
    '\ufeffStudent;ID;SIS User ID;SIS Login ID;Section;Quiz (54);Game (555);Current Score (2020)',
    ';;;;;;Manual Posting;',
    '    Points Possible;;;;;5,00;1.000,50;(nur lesen)',
    'Pop, Ana;1;s1;apop;A;4,00;<875,44>;80,00',
    'Ilie, Dan;2;s2;dilie;A;;EX;',
    'Rus, Eva;3;s3;erus;A;;7,00;',
    'Student, Test;4;;9f8e;A;;;',
    '',
  ].join('\n');

  it.each(['Game (555)', 'game', '555'])('is filled in under --column %s, and keeps EX', (column) => {
    expect(expectFilled(handed, sheet, column).warnings).toEqual([
      'roster.csv has 1 student with no submission: "Rus, Eva"',
      'roster.csv has EX or N/A for "Ilie, Dan", which stays in place of a grade',
    ]);
  });

  it.each([
    [undefined, 'the grades could go in "Quiz (54)" or "Game (555)"; name one with --column'],
    ['Current Score', 'unknown column "Current Score"; expected Quiz (54) or Game (555)'],
  ])('is refused under --column %s', (column, message) => {
    expect(() => expectFilled(handed, sheet, column)).toThrow(message);
  });

  it('needs no --column for one assignment, and may have first and last names apart', () => {
    const rows = 'LastName,FirstName,ID,Section,Game (5)\n    Points Possible,,,,8.00\nPop,Ana,1,A,<7>\n';
    expectFilled(['Ana Pop'], rows);
  });

  it('is refused where every grade would be scaled to 0', () => {
    const rows = 'Student,ID,Section,Game (5)\n    Points Possible,,,0.00\nPop,1,A,\n';
    expect(() => expectFilled(handed, rows)).toThrow('roster.csv:2:23: the maximum grade is 0');
  });
});

describe('a plain roster', () => {
  it.each([
    ['a column for the grades', 'name,grade,comment\nAna Pop,<7>,\nIon Țăranu<,6>\n'],
    ['no such column', 'Name,Lab<,grade>\nAna Pop,3<,7>\nIon Țăranu<,,6>\nEva Rus,1<,>'],
    ['no header', 'Ana Pop<,7>\r\nIon Țăranu<,6>\r\n'],
    ['no header and names in two columns', 'POP;ana<;7>\nTaranu;Ion<;6>'],
    [
      'a title, numbers and names in two columns',
      'Students\n\nNo\tSurname\tFirst name\tGame\n1\tPop\tAna\t<7>\n2\tŢăranu\tIon\t<6>\n',
    ],
    ['a header in an unknown language', 'Lp.;Imię;Nazwisko;Ocena\n1;Ana;Pop;<7>\n2;Ion;Taranu;<6>\n'],
    [
      'a number and names under unknown headings',
      'ID;Imię;Nazwisko<;grade>\n1;Ana;Pop<;7>\n2;Ion;Taranu<;6>',
    ],
    ['a student who looks like a heading', 'Ana Pop<,7>\nNo Name<,>\nIon Taranu<,6>'],
    ['a maximum in the heading', 'Student;Grade /10\nPop, Ana;<8,75>\nȚăranu, Ion;<7,5>\n'],
    ['a column of maxima', 'score,name,max_score\n<87.5>,ana.pop,100\n<75>,taranuion,100\n'],
    ['addresses', 'email<,grade>\nana.pop@example.edu<,7>\nion.taranu@example.edu<,6>\n'],
    [
      'a partner beside each name',
      'name,partner name<,grade>\nAna Pop,Ion Țăranu<,7>\nIon Țăranu,Ana Pop<,6>',
    ],
  ])('is filled in with %s', (_title, sheet) => {
    expectFilled(['Ana Pop', 'Ion Țăranu'.normalize('NFD')], sheet);
  });

  it('finds the logins in folders named after the assignment', () => {
    const sheet = 'identifier,github_username,grade\nAna,ana-pop,<7>\nIon,pop,<6>\nEva,rus,\n';
    expectFilled(['hw-1-ana-pop', 'hw-1-Pop', 'hw-1-dan-rus'], sheet);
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
      ['Ana Pop', 'pop_ana'],
      'name,grade\nAna Pop,\n',
      'so does another student',
    ],
    ['a first name that two have', ['ana'], 'first,last,grade\nAna,Pop,\nAna,Rus,\n', '"ana" fits 2 entries'],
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
    const sheet = 'name,Lab,Game\nAna Pop,,<7>\n';
    expect(() => expectFilled(['Ana Pop'], sheet)).toThrow(
      'could go in "Lab" or "Game"; name one with --column',
    );
    expectFilled(['Ana Pop'], sheet, 'game');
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
