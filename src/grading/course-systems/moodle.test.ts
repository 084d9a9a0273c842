import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { expectFilled, graded, moodle, WORKSHEET, worksheetRow } from '../gradebook/testing.ts';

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

  it('is still scaled, and comes with feedback, if the teacher has added a row', () => {
    const rows = [
      'ID,Name,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet',
      'Teilnehmer 11,Ana Pop,Fertig,<87.5>,100,Ja,-,-',
      'Teilnehmer 12,Ana Pop,Fertig,<75>,100,Ja,-,-',
      'Mittelwert,,,0,,,,',
    ];
    const { warnings, handBack } = expectFilled(pair, rows.join('\n'));
    expect([warnings, handBack().has('feedback.zip')]).toEqual([[], true]);
  });

  it('tells names from the status under headings that are not known', () => {
    const sheet = (heading: string, ...rows: string[]) =>
      [
        `Tunniste,${heading},Arvosana,Enintään,Muutettavissa,Palautus,Arviointi`,
        ...rows.map((row, at) => `Osallistuja ${at + 1},${row},8.00,Kyllä,-,-`),
      ].join('\n');
    const handed = [moodle('Ana Pop', 1), moodle('Eva Rus', 2)];
    expectFilled(handed, sheet('Koko nimi,Tila', 'Ana Pop,Palautettu,<7>', 'Ion Rus,Palautettu,'));
    expectFilled(handed, sheet('Tila,Huom', 'Palautettu,,<7>', 'Palautettu,,<6>'));
  });

  it('takes no earlier grade that all students share for the maximum', () => {
    const roster =
      'ID,Name,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet\nTeilnehmer 1,Ana,Fertig,5,8,Ja,-,-';
    expect(graded([moodle('Ana', 1)], { 'roster.csv': roster }).sheet).toBe(roster.replace(',5,', ',7,'));
  });

  it('takes no column that repeats the names for one of teams', () => {
    const rows = ['Participant 11,Ana Pop,Ana Pop,<7>,8', 'Participant 12,Ana Pop,Ana Pop,<6>,8'];
    expectFilled(pair, ['Identifier,Full name,Known as,Grade,Maximum Grade', ...rows].join('\n'));
  });

  it('is not seen in a plain roster of which only some rows are participants', () => {
    expectFilled(['Ana Pop'], 'login,name,grade\nParticipant 1,Ion Rus,\napop2,Ana Pop,<7>');
  });

  it('is filled in under blind marking, also after Excel has saved it', () => {
    const rows = ['Identifier;Status;Grade;Maximum Grade', 'Participant 11;Submitted;<2.63>;3', ';;;', ''];
    expect(expectFilled([moodle('Participant', 11)], rows.join('\r\n')).warnings).toEqual([]);
  });

  it.each(['Group A', 'Ana Rus'])(
    'gives neither grade nor feedback where %s has the number of another',
    (name) => {
      const { warnings, handBack } = expectFilled(
        [moodle(name, 11)],
        `${WORKSHEET}\n${worksheetRow(11, 'Ana Pop')}`,
      );
      expect(warnings[0]).toContain('has the number of "Ana Pop", and so gets no grade');
      expect(handBack().has('feedback.zip')).toBe(false);
    },
  );

  it.each([
    ['Participant', 'Ana Pop'],
    ['Ana ONeill', "Ana O'Neill"],
    ['Ana Pop', 'Pop Ana Maria'],
  ])('takes the number of %s for that of %s', (folder, name) => {
    expectFilled([moodle(folder, 11)], `${WORKSHEET}\n${worksheetRow(11, name, '-', '<87.5>')}`);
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
    const { handBack } = expectFilled(pair, worksheet);
    const zip = handBack().get('feedback.zip');
    onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
    vi.stubEnv('TZ', 'Pacific/Auckland').setSystemTime('2031-05-05');
    expect(zip).toBeInstanceOf(Uint8Array);
    expect(handBack().get('feedback.zip')).toEqual(zip);
  });
});

describe("Moodle's teams", () => {
  const ENGLISH = 'Identifier,Full name,Status,Group,Grade,Maximum grade,Can be changed,Submitted,Graded';
  const GERMAN = 'ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet';
  const worksheet = (header: string, ...rows: string[]) =>
    [header, ...rows.map((row, at) => `Participant ${at + 1},${row},8.00,Yes,-,-`)].join('\n');

  it.each([ENGLISH, GERMAN])("give every member the team's grade and feedback, under %s", (header) => {
    const members = ['Ana,Sent,Red,<7>', 'Ion,Sent,R&D_1/2,<6>', 'Eva,Sent,Red,<7>', 'Dan,None,Blue,'];
    const { handBack } = expectFilled(
      [moodle('Red', 2), moodle('Ramp;D 12', 4)],
      worksheet(header, ...members),
    );
    const files = Object.keys(unzipSync(handBack().get('feedback.zip') as Uint8Array));
    expect(files.filter((file) => file.endsWith('.txt')).map((file) => file.split('_assign')[0])).toEqual([
      'Ana_1',
      'Eva_3',
      'Ion_2',
    ]);
  });

  it('are found under blind marking, and by no number if the worksheet lacks the team', () => {
    const sheet = worksheet(ENGLISH.replace('Full name,', ''), 'Sent,Red,<7>', 'None,Blue,', 'Sent,Red,<7>');
    expectFilled([moodle('Red', 3), moodle('Green', 2)], sheet);
  });

  it('have a folder for each member before Moodle 4.1', () => {
    const sheet = worksheet(ENGLISH, 'Ana Pop,Sent,Red,<7>', 'Ion Rus,Sent,Red,<6>');
    expectFilled([moodle('Red-Ana Pop', 1), moodle('Red-Ion Rus', 2)], sheet);
  });

  it.each([
    ['two folders have one name', [moodle('AB', 1), moodle('AB', 2)], ['Ana,Sent,AB,']],
    ['two teams would have one folder', [moodle('AB', 1)], ['Ana,Sent,AB,', 'Ion,Sent,A/B,']],
  ])('get no grade if %s', (_, handed, rows) => {
    expect(expectFilled(handed, worksheet(ENGLISH, ...rows)).warnings).not.toEqual([]);
  });

  it('cannot be told from students without the worksheet, so that no feedback is packed', () => {
    const { handBack, warnings } = graded([moodle('Red', 2)], {});
    expect([...handBack()]).toEqual([]);
    expect(warnings).toEqual([expect.stringContaining("feedback.zip needs Moodle's grading worksheet")]);
    expect(expectFilled([moodle('Ana', 2)], 'name,grade\nAna,<7>').warnings).toEqual(warnings);
  });
});
