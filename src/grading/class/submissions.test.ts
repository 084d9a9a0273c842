import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { withSimOnPath } from '../../testing/command.ts';
import { SANDBOX_IF_POSSIBLE } from '../programs/testing.ts';
import { ADDER, classroom } from '../testing.ts';
import { classIn, tar, under, zip, type Files } from './testing.ts';

const WORK = { 'Main.java': 'main' };
const GAME = zip(WORK);
const LITTER = { '.DS_Store': '', '._ana': '', '__MACOSX/ana/._Main.java': '' };

const PACKINGS: [string, (files: Files) => Files][] = [
  ['a zip', (files) => ({ class: zip(files) })],
  ['a folder', (files) => under('class', files)],
  ['a zip of a folder', (files) => ({ class: zip({ ...under('download', files), ...LITTER }) })],
  ['a folder in a folder', (files) => under('class', { ...under('download', files), ...LITTER })],
];

describe.each(PACKINGS)('a class that comes as %s', (_, pack) => {
  it.each(['file/', 'file_/', 'file_'])("is read in Moodle's form %s", async (form) => {
    const { contents, find } = classIn(
      pack({
        [`Ștefan Țăranu_12_assignsubmission_${form}my_game.zip`]: GAME,
        [`Ana Pop_7_assignsubmission_${form}Main.java`]: 'main',
        [`Ana Pop_7_assignsubmission_${form}Map_2.java`]: 'map',
        [`Ana Pop_7_assignsubmission_${form.replace('file', 'onlinetext')}onlinetext.html`]: 'hello',
        [`Bo Li_9_assignsubmission_${form.replace('file', 'onlinetext')}onlinetext.html`]: 'sorry',
      }),
    );
    expect(await contents()).toEqual({
      'Ana Pop': { 'Main.java': 'main', 'Map_2.java': 'map' },
      'Bo Li': 'Only text or a link was handed in. Upload the sources as files.',
      'Ștefan Țăranu': WORK,
    });
    expect((await find())[0]!.account).toEqual({
      system: 'moodle',
      id: '7',
      person: 'Ana Pop',
    });
  });

  it("is read in Canvas's form", async () => {
    const { contents, find } = classIn(
      pack({
        'popana_1234_98765_my_2_game.zip': GAME,
        'núñezjosé_LATE_1235_98766_Main-1.java': 'main',
        'núñezjosé_LATE_1235_98767_Map.java': 'map',
        'libo_1236_link.html': '',
      }),
    );
    expect(await contents()).toEqual({
      libo: expect.stringContaining('Only text or a link') as string,
      núñezjosé: { 'Main.java': 'main', 'Map.java': 'map' },
      popana: WORK,
    });
    expect((await find()).map(({ account }) => [account!.system, account!.id, account!.isLate])).toEqual([
      ['canvas', '1236', false],
      ['canvas', '1235', true],
      ['canvas', '1234', false],
    ]);
  });

  it('may hold an archive for each student', async () => {
    const packed = tar({ path: 'Main.java', content: 'main' });
    const files = {
      'ana.zip': GAME,
      'bo.tar': packed,
      'cy.tar.gz': gzipSync(packed),
      'di.TGZ': gzipSync(packed),
    };
    expect(await classIn(pack(files)).contents()).toEqual({ ana: WORK, bo: WORK, cy: WORK, di: WORK });
  });

  it('may hold clones, and warns of the files beside them', async () => {
    const clone = { ...WORK, '.git/HEAD': '' };
    const { contents, warnings } = classIn(
      pack({
        ...under('hw-ana', clone),
        ...under('hw-bo', clone),
        ...LITTER,
        'clone.sh': '',
        'notes.md': '',
      }),
    );
    expect(await contents()).toEqual({ 'hw-ana': clone, 'hw-bo': clone });
    expect(warnings).toEqual([expect.stringContaining('class: left out clone.sh and notes.md;')]);
  });
});

describe('names', () => {
  const namesOf = (...prefixes: string[]) =>
    classIn({
      class: zip(Object.fromEntries(prefixes.map((one) => [`${one}_assignsubmission_file/a.zip`, GAME]))),
    }).names();

  it('have an id only where two would be alike, even if just in letter case or in the form of an accent', async () => {
    expect(await namesOf('Bo Li_3', 'ana pop_2', 'Ana Pop_1', 'Zoe\u0308_4', 'Zoë_5')).toEqual([
      'Ana Pop (1)',
      'ana pop (2)',
      'Bo Li',
      'Zoë (4)',
      'Zoë (5)',
    ]);
  });

  it('tell apart those who are marked blind, and groups', async () => {
    expect(await namesOf('Participant_5', 'Participant_6', 'Team A_2', 'Default group')).toEqual([
      'Default group',
      'Participant (5)',
      'Participant (6)',
      'Team A',
    ]);
    const canvas = classIn({ class: zip({ 'anon_Ab3dE_7_a.zip': GAME, 'LATE_anon_12345_8_a.zip': GAME }) });
    expect((await canvas.find()).map(({ name, account }) => [name, account!.isLate])).toEqual([
      ['anonymous (anon_12345)', true],
      ['anonymous (anon_Ab3dE)', false],
    ]);
  });

  it('can name a folder', async () => {
    expect(await namesOf('.._1', 'a:b\n_2', `${'ș'.repeat(200)}_3`)).toEqual([
      'a_b_',
      'ș'.repeat(80),
      'unnamed',
    ]);
  });

  it('differ for a folder and an archive of one name', async () => {
    const { names } = classIn(under('class', { 'ana/Main.java': '', 'ana.zip': GAME, 'bo.zip': GAME }));
    expect(await names()).toEqual(['ana', 'ana (zip)', 'bo']);
  });
});

describe('a folder of the class', () => {
  it('is used where it lies, if it has nothing to unpack', async () => {
    const { find, open, path } = classIn({ 'class/ana/ps1/Main.java': '', 'class/bo/ps1/.git/HEAD': '' });
    const [ana, bo] = await find();
    expect(await open(ana!)).toMatchObject({ folder: path('class/ana'), notes: [] });
    expect([ana!.folder, bo!.folder]).toEqual([path('class/ana'), path('class/bo/ps1')]);
  });

  it('may be a link to one', async () => {
    const { contents, path } = classIn({ 'class/ana.zip': GAME, 'late/game.zip': GAME });
    symlinkSync(path('late'), path('class/bo'));
    expect(await contents()).toEqual({ ana: WORK, bo: WORK });
  });

  it("is no student if it holds the course's own files or results", async () => {
    const { names, path, warnings } = classIn(
      under('class', {
        'ana/Main.java': '',
        'bo/Main.java': '',
        'bo/tests/a.out': '',
        'suite/in/a.in': '',
        'suite/weights.csv': '',
        'graded/.journal/a': '',
        'earlier/.journal/a': '',
        'earlier/feedback/ana/feedback.txt': '',
        'roster.csv': '',
      }),
    );
    const course = { inputs: 'suite/in', expected: 'bo/tests', out: 'graded', roster: 'roster.csv' };
    const paths = Object.entries(course).map(([option, file]) => [option, path(`class/${file}`)] as const);
    expect(await names(Object.fromEntries(paths))).toEqual(['ana', 'bo']);
    expect(warnings).toEqual([]);
  });

  it("is a student if it holds results beside a program, unless it is this run's --out", async () => {
    const { names, path } = classIn(
      under('class', {
        'ana/.written.json': '',
        'ana/src/Main.java': '',
        'bo/.journal/a': '',
        'bo/Main.java': '',
        'merged/.written.json': '',
        'merged/sources/ana/Main.java': '',
        'graded/.written.json': '',
        'graded/upload.py': '',
      }),
    );
    expect(await names({ out: path('class/graded') })).toEqual(['ana', 'bo']);
  });

  it('is no student if it is the empty --out, or hidden', async () => {
    const files = { 'ana.zip': GAME, 'bo.zip': GAME, 'graded/.lock': '', '.idea/a': '', '.gitignore': '' };
    const { names, path, warnings } = classIn(under('class', files));
    expect(await names({ out: path('class/graded') })).toEqual(['ana', 'bo']);
    expect(warnings).toEqual([]);
  });

  it("is one student's if Moodle has named it, whatever it holds", async () => {
    const files = under('class/Ana_1_assignsubmission_file', { 'a.zip': GAME, 'b.zip': GAME });
    expect(await classIn(files).names()).toEqual(['Ana']);
  });

  // The file systems of macOS refuse such names.
  it.runIf(process.platform === 'linux')(
    'is found by a name that is not UTF-8, as Node reads it',
    async () => {
      const { contents, path } = classIn({});
      mkdirSync(Buffer.from(path('Jos\xe9'), 'latin1'));
      writeFileSync(Buffer.from(path('Jos\xe9/Main.java'), 'latin1'), 'main');
      expect(await contents({ class: undefined, submissions: [path('Jos\ufffd')] })).toEqual({ José: WORK });
    },
  );

  it('is a student beside an unpacked download, while the download itself is not', async () => {
    const download = { 'Ana Pop_7_assignsubmission_file/game.zip': GAME };
    const { names, warnings } = classIn(
      under('class', { ...download, 'download.zip': zip(download), 'Bo Li/Main.java': '', 'Cy.zip': GAME }),
    );
    expect(await names()).toEqual(['Ana Pop', 'Bo Li', 'Cy']);
    expect(warnings).toEqual([expect.stringContaining('left out download.zip')]);
  });

  it.each([
    [{ 'class/ana/main/Main.java': '', 'class/ana/map/Map.java': '' }],
    [{ class: zip({ 'ana/src/Main.java': '', 'ana/lib/a.jar': '' }) }],
    [{ class: zip({ 'ana/game.zip': GAME }) }],
    [under('class/ana', { '.git/HEAD': '', 'old/Main.java': '', 'new/Main.java': '' })],
    [under('class/ana', { 'game/__init__.py': '', 'maps/__init__.py': '' })],
    [under('class/ana', { 'game/main.py': '', 'game/README': '', 'maps/README': '' })],
    [under('class/ana', { 'game/main.py': '', 'maps/.venv/main.py': '' })],
  ])('is the only student, with a warning, unless it plainly holds a class', async (files) => {
    const { names, warnings } = classIn(files);
    expect(await names()).toEqual(['ana']);
    expect(warnings).toEqual([expect.stringContaining('its only student is ana')]);
  });
});

describe('a class inside its only entry', () => {
  const students = { 'ana/Main.java': '', 'bo/src/Main.java': '' };

  it.each<[string, Files]>([
    ['a folder', under('class/hw', students)],
    ['a folder with a script of the teacher', { class: zip(under('hw', { ...students, 'clone.py': '' })) }],
    ['a folder of recorded outputs', under('class/hw', { 'ana/a.out': '', 'bo/a.out': '' })],
    ['a zip', { 'class/hw.zip': zip(students) }],
    ['a zip of archives', { 'class/hw.zip': zip({ 'ana.zip': GAME, 'bo.zip': GAME }) }],
    ['a download', { 'class/hw.zip': zip({ 'Ana_1_assignsubmission_file/a.zip': GAME }) }],
  ])('is not taken for one student, as %s, until the teacher says so', async (_, files) => {
    const { names } = classIn(files);
    await expect(names()).rejects.toThrow('may hold a whole class; name that with --class, or give');
    expect(await names({ courseSystem: 'plain' })).toEqual(['hw']);
  });
});

describe('a class that cannot be read', () => {
  it.each([
    [{}, 'cannot read: no such file or folder'],
    [{ class: 'Rar!' }, 'is neither a zip nor a folder'],
    [{ class: zip({ 'ana.zip': GAME }).subarray(0, 90) }, 'is damaged or cut short; download it again'],
    [{ class: zip({}) }, 'holds no submissions'],
    [{ 'class/Main.java': '' }, 'holds no submissions'],
  ])('is refused', async (files, message) => {
    await expect(classIn(files).find()).rejects.toThrow(`class: ${message}`);
  });

  it("is no student's fault where the download is damaged in the midst of their file", async () => {
    const download = zip({ 'ana/Main.java': 'first', 'bo/Main.java': 'second' }, { level: 0 });
    download.write('F', download.indexOf('first'));
    const { find, open } = classIn({ class: download });
    const [ana, bo] = await find();
    await expect(open(ana!)).rejects.toThrow("the class's zip is damaged");
    expect((await open(bo!)).files).toEqual({ 'Main.java': 'second' });
  });
});

describe('sim grade', () => {
  const options = `--inputs in --expected res --run 'sh main.sh {input} {output}' ${SANDBOX_IF_POSSIBLE.join(' ')}`;
  const shell = (cwd: string, command: string) =>
    spawnSync('sh', ['-c', `sim grade ${command} ${options}`], {
      cwd,
      env: withSimOnPath(),
      encoding: 'utf8',
    });

  it('grades a download, fails only the student with a bad archive, and reuses the results', () => {
    const download = zip({
      'Ana Pop_1_assignsubmission_file/hw.zip': zip({ 'hw/main.sh': ADDER }),
      'Ana Pop_1_assignsubmission_file/report.pdf': '',
      'Bo Li_2_assignsubmission_file/hw.rar': 'Rar!',
    });
    const { folder, verdicts, read } = classroom({}, { 'class.zip': download });
    expect(shell(folder, '--class class.zip --out out').status).toBe(0);
    expect(verdicts()).toEqual({ 'Ana Pop': 'passed passed', 'Bo Li': 'build-failed build-failed' });
    expect(read('out/feedback/Bo Li/feedback.txt')).toContain('hw.rar is in the RAR format');
    expect(shell(folder, '--class class.zip --out out --log-level info').stderr).toContain(
      'Ana Pop: unchanged',
    );
  });

  it.each(['class', 'class/ana'])('writes no results into %s', (out) => {
    const { status, stderr } = shell(
      classroom({ ana: ADDER, bo: ADDER }).folder,
      `--class class --out ${out}`,
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining('name another --out')]);
  });

  // The file systems of macOS refuse such names.
  it.runIf(process.platform === 'linux').each(['class/* class/.DS_Store', '--class class'])(
    'is stopped neither by litter nor by names that are not UTF-8, given %s',
    { tags: ['slow'] },
    (named) => {
      const { folder, path, verdicts } = classroom({ José: ADDER }, under('class', LITTER));
      for (const name of ['Jos\xe8', 'Jos\xe9']) {
        mkdirSync(Buffer.from(path(`class/${name}`), 'latin1'));
        writeFileSync(Buffer.from(path(`class/${name}/main.sh`), 'latin1'), ADDER);
      }
      expect(shell(folder, `${named} --out out`).status).toBe(0);
      expect(verdicts()).toEqual({
        Josè: 'passed passed',
        José: 'passed passed',
        'José (2)': 'passed passed',
      });
    },
  );
});
