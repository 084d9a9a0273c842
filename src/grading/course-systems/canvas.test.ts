import { describe, expect, it } from 'vitest';
import { classIn, under, zip, type Files } from '../class/testing.ts';
import { canvas, expectFilled } from '../gradebook/testing.ts';

const GAME = zip({ 'Main.java': '' });
const UUID = '0a1b2c3d-4e5f-4a6b-8c7d-9e0f1a2b3c4d';

const classOf = (names: readonly string[]) =>
  classIn(under('class', Object.fromEntries(names.map((name) => [name, GAME]))));

describe("names that look like Canvas's", () => {
  it.each([
    ['share an attachment', ['hw_2_2026_ana.zip', 'hw_2_2026_bo.zip']],
    ['give one user two names', ['ana_321_1_hw.zip', 'bo_321_2_hw.zip']],
    ['are few', ['li.zip', 'pop_321_2_hw.zip']],
    ['have leading zeros', ['ana_01_05_hw.zip', 'bo_02_06_hw.zip']],
    ['have spaces or dashes', ['ana pop_1_5_hw.zip', 'bo-li_2_6_hw.zip']],
  ])('are a student each if they %s', async (_, names) => {
    expect(await classOf(names).names()).toEqual(names.map((name) => name.replace('.zip', '')));
  });

  it.each([
    ['have one name', ['hw_2_101_ana.zip', 'hw_2_102_bo.zip'], ['hw']],
    ['have one name and two users', ['hw_1_101_ana.zip', 'hw_2_102_bo.zip'], ['hw (1)', 'hw (2)']],
    ['have one name and one file', ['hw_2_101_main.zip', 'hw_2_102_main.zip'], ['hw']],
    ['have one name and say late', ['hw_2_101_ana.zip', 'hw_late_2_102_bo.zip'], ['hw']],
    ['merge archives', ['ca_1_101_ana.zip', 'ca_1_102_bo.zip', 'cb_2_103_cy.zip'], ['ca', 'cb']],
    ['are LATE but share an attachment', ['ana_LATE_1_9_a.zip', 'bo_2_9_a.zip'], ['ana', 'bo']],
  ])('are refused if they %s, until the teacher says whose they are', async (_, names, inCanvas) => {
    const room = classOf(names);
    await expect(room.names()).rejects.toThrow(/class: names such as .* --course-system canvas or plain/);
    expect(await room.names({ courseSystem: 'canvas' })).toEqual(inCanvas);
    expect(await room.names({ courseSystem: 'plain' })).toHaveLength(names.length);
  });

  it("are refused as one student's sources that may be named after their authors", async () => {
    await expect(classOf(['hw_2_101_ana.py', 'hw_2_102_bo.py']).names()).rejects.toThrow('--course-system');
  });

  it.each([
    ['Main.java', 'Map.java'],
    ['lab.c', 'lab.h'],
  ])("are one student's if %s and %s are parts of a program", async (one, other) => {
    expect(await classOf([`ana_2_101_${one}`, `ana_2_102_${other}`]).names()).toEqual(['ana']);
  });

  it("do not make a class of one student's folder", async () => {
    expect(await classOf(['ana/Main.java', 'ana/data_1_2_a.txt']).names()).toEqual(['ana']);
  });

  it('must be there if the teacher says so', async () => {
    await expect(classOf(['ana.zip']).names({ courseSystem: 'canvas' })).rejects.toThrow(
      'holds nothing that',
    );
  });
});

describe("Canvas's suffixes", () => {
  /** One student's uploads, the earliest first, beside a classmate's. */
  const download = (files: Files): Files => ({
    ...Object.fromEntries(Object.entries(files).map(([name, text], at) => [`ana_1_${9 + at}_${name}`, text])),
    'bo_2_5_Main.java': '',
  });

  it.each<[Files, Files]>([
    [{ 'Main-1-2.java': '' }, { 'Main.java': '' }],
    [{ 'Main.java': 'old', 'Main-1.java': 'new' }, { 'Main.java': 'new' }],
    [{ 'Main-7.java': 'old', [`Main-${UUID}.java`]: 'new' }, { 'Main.java': 'new' }],
    [
      { 'Makefile-1': '', 'util-2.h': '', 'a-1.test.js': '' },
      { Makefile: '', 'util.h': '', 'a.test.js': '' },
    ],
    [
      { [`Makefile-${UUID}`]: '', [`lab-3-${UUID}.c`]: '' },
      { Makefile: '', 'lab-3.c': '' },
    ],
    [
      { 'lab-3-1.c': '"lab-3.h"', 'lab-3.h': '' },
      { 'lab-3.c': '"lab-3.h"', 'lab-3.h': '' },
    ],
    [
      { 'main-1.c': '"util.h"', 'util-1-1.h': '' },
      { 'main.c': '"util.h"', 'util.h': '' },
    ],
    [
      { 'main.c': '"a.h"', 'a-1.h': 'old', 'a-2.h': 'new' },
      { 'main.c': '"a.h"', 'a.h': 'new' },
    ],
    [
      { 'main.py': 'size-1', 'size-1.py': '' },
      { 'main.py': 'size-1', 'size.py': '' },
    ],
    [{ 'lab-3.py': 'old', 'lab-3-1.py': 'new' }, { 'lab-3.py': 'new' }],
    [{ 'a.c': '', 'a-1.c': 'int f() {}' }, { 'a.c': 'int f() {}' }],
    [{ 'a.c': 'int f() {}', 'a-1.c': 'int n;' }, { 'a.c': 'int n;' }],
    [{ 'a.c': 'int f() { 1 }', 'a-1.c': 'int f() { 2 }' }, { 'a.c': 'int f() { 2 }' }],
  ])('leave of %j the files %j', async (uploads, files) => {
    expect((await classIn({ class: zip(download(uploads)) }).contents()).ana).toEqual(files);
  });

  it.each<Files>([
    { 'part-1.c': '', 'part-2.c': '' },
    { 'hw-2020.py': '', 'day-01.py': '' },
    { Makefile: 'all: lab-3.o', 'lab-3.c': '' },
    { 'main.js': "require('./step-2')", 'step.js': '', 'step-2.js': '' },
    { 'list.c': 'int f(void)\n{}', 'list-2.c': 'int g(void) {}' },
  ])("are not cut from a student's own names in %j", async (files) => {
    expect((await classIn(under('class', download(files))).contents()).ana).toEqual(files);
  });

  it('may be missing from two uploads of one name, of which the latest counts', async () => {
    const files = { 'ana_1_9_a.c': 'int f() {}', 'ana_1_10_a.c': 'int g() {}', 'bo_2_5_a.c': '' };
    expect((await classIn(under('class', files)).contents()).ana).toEqual({ 'a.c': 'int g() {}' });
  });

  it("stay where the teacher's command or files name them", async () => {
    const files = { 'lab-3.py': '', 'task-2.h': '' };
    const { contents, path } = classIn({
      class: zip(download(files)),
      'given/main.c': '#include "task-2.h"',
    });
    expect((await contents({ main: 'lab-3.py', include: [path('given')] })).ana).toEqual(files);
  });

  it('are told of, and the latest upload says whether the work is late', async () => {
    const { find, open } = classIn({
      class: zip({ 'bo_1_9_Main.java': '', 'bo_LATE_1_10_Main-1.java': '' }),
    });
    const [bo] = await find();
    expect(bo!.account!.isLate).toBe(true);
    expect(await open(bo!)).toMatchObject({
      notes: ['Took Main-1.java, the latest of 2 uploads of Main.java.'],
    });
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

  it.each([
    'Student,ID,SIS Login ID,Section,Game (5)\nPop,1,apop,A,',
    'Student,ID,Section,Current Score\n    Points Possible,,,(read only)\nPop,1,A,',
  ])('is refused without an assignment and its points, in %j', (rows) => {
    expect(() => expectFilled(handed, rows)).toThrow('has no assignment with its Points Possible');
  });

  it('is not seen in a plain roster that has an ID and a section', () => {
    expectFilled(['Ana Pop'], 'Name,ID,Section,Grade\nAna Pop,1,A,<7>');
  });

  it('is refused where every grade would be scaled to 0', () => {
    const rows = 'Student,ID,Section,Game (5)\n    Points Possible,,,0.00\nPop,1,A,\n';
    expect(() => expectFilled(handed, rows)).toThrow('roster.csv:2:23: the maximum grade is 0');
  });
});
