import { execSync } from 'node:child_process';
import { readdirSync, readlinkSync, statSync, symlinkSync, truncateSync, chmodSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { SIM, sim, workspace } from '../../testing/command.ts';

const INPUT = '1 1\nL\n2\nW 0 0\nR 0 0\n2\n__\n__\n';
const OUTPUT = 'W dead\nR 0 200 340 0 0\n\n';
const DONE = { status: 0, stdout: '', stderr: '' };
const shell = (folder: string, command: string) =>
  execSync(command.replaceAll('sim', `"${process.execPath}" "${SIM}"`), { cwd: folder, encoding: 'utf8' });

describe('sim run', () => {
  it.each([
    [['in.txt', 'out.txt']],
    [['run', 'in.txt', 'out.txt']],
    [['in.txt', '-o', 'out.txt', '--stage', '1']],
  ])('writes the report to a file: %j', (args) => {
    const place = workspace({ 'in.txt': `\ufeff${INPUT}` });
    expect(place.sim(...args)).toEqual(DONE);
    expect(place.read('out.txt')).toBe(OUTPUT);
    expect(readdirSync(place.folder)).toEqual(['in.txt', 'out.txt']);
  });

  it.each([[['-']], [['-', '/dev/stdout']], [['-', '-', '--format', 'text']]])(
    'goes from stdin to stdout: %j',
    (args) => {
      expect(sim(args, { input: INPUT })).toEqual({ ...DONE, stdout: OUTPUT });
    },
  );

  it('takes a name that looks like a number as a name', () => {
    expect(workspace({ '007': INPUT }).sim('007', '--format', 'text').stdout).toBe(OUTPUT);
  });

  it.each([
    [['game.html'], 'warning: game.html was written as plain text; did you mean --format html?\n'],
    [['-o', 'game.CSV'], 'warning: game.CSV was written as plain text; did you mean --format csv?\n'],
    [['game.json', '--format', 'text'], ''],
  ])("warns if only the output's name asks for a format: %j", (args, stderr) => {
    expect(workspace({ 'in.txt': INPUT }).sim('in.txt', ...args)).toEqual({ ...DONE, stderr });
  });

  it('writes JSON and CSV', () => {
    expect(JSON.parse(sim(['-', '--format', 'json'], { input: INPUT }).stdout)).toEqual({
      formatVersion: 1,
      game: 'league',
      stage: 1,
      rounds: [
        { round: 1, events: [] },
        { round: 2, events: [{ type: 'death', hero: 0, cause: 'fight', killer: 1 }] },
      ],
      heroes: [
        { id: 0, class: 'wizard', alive: false, level: 0, xp: 0, hp: 0, row: 0, col: 0 },
        { id: 1, class: 'rogue', alive: true, level: 0, xp: 200, hp: 340, row: 0, col: 0 },
      ],
    });
    expect(sim(['-', '--format', 'csv'], { input: INPUT }).stdout).toBe(
      'id,class,alive,level,xp,hp,row,col\n0,wizard,0,0,0,0,0,0\n1,rogue,1,0,200,340,0,0\n',
    );
  });

  it('plays separate files', () => {
    const place = workspace({ p: 'L', h: 'class,row,col\nW,0,0\nR,0,0', m: '__\n__' });
    expect(place.sim('--platform', 'p', '--players', 'h', '--moves', 'm').stdout).toBe(OUTPUT);
    expect(place.sim('--platform', 'p', '--players', 'h').stderr).toContain('also needs its moves');
    expect(place.sim('--platform', 'p', '--players', 'h', '--moves', 'm', '-o', 'h').status).toBe(2);
  });

  it('lets --set win over --rules, which takes what sim rules wrote', () => {
    const place = workspace({ in: INPUT });
    place.sim('rules', '--set', 'xp.kill=7', '--set', 'xp.first_level=1', '-o', 'rules.csv');
    expect(place.sim('in', '--set', 'xp.first_level=8', '--rules', 'rules.csv').stdout).toContain(
      'R 0 7 340',
    );
  });

  it('replaces the file behind a link, and keeps its permissions', () => {
    const place = workspace({ in: INPUT, real: 'old' });
    chmodSync(place.path('real'), 0o600);
    symlinkSync('real', place.path('link'));
    place.sim('in', 'link');
    expect([readlinkSync(place.path('link')), place.read('real')]).toEqual(['real', OUTPUT]);
    expect(statSync(place.path('real')).mode & 0o777).toBe(0o600);
  });

  it('ends quietly when its reader leaves', () => {
    const place = workspace({
      in: `1 1\nL\n1\nK 0 0\n99999\n${'_\n'.repeat(99_999)}${'0\n'.repeat(99_999)}`,
    });
    expect(shell(place.folder, '(sim in 2>err; echo $? >code) | head -1')).toBe('~~ Round 1 ~~\n');
    expect([place.read('err'), place.read('code')]).toEqual(['', '0\n']);
  });
});

it('plays an input in UTF-16 as it plays the same in UTF-8', () => {
  const place = workspace({ in: INPUT, wide: Buffer.from(`\ufeff${INPUT}`, 'utf16le') });
  expect(place.sim('wide')).toMatchObject({ status: 0, stdout: place.sim('in').stdout });
});

describe('a failed run', () => {
  it('names a full disk, as a fault of the machine', () => {
    expect(workspace({ in: INPUT }).sim('in', '/dev/full')).toEqual({
      status: 3,
      stdout: '',
      stderr: '/dev/full: cannot write: the disk is full\n',
    });
  });

  it.each([
    [['bad', 'out'], 'bad:4:1: unknown class "Q"; expected K, P, R or W'],
    [['wide', 'out'], 'wide:1:2: this is not UTF-8 text: the file is binary, or UTF-16 without'],
    [['huge', 'out'], 'huge: larger than the limit of 256 MiB'],
    [['/dev/zero', 'out'], '/dev/zero: larger than the limit of 256 MiB'],
    [['gone', 'out'], 'gone: cannot read: no such file or folder'],
    [['.', 'out'], '.: cannot read: it is a folder'],
    [['in', 'gone/out'], 'gone/out: cannot write: no such file or folder'],
    [['in', 'out/out'], 'out/out: cannot write: a file stands where a folder should be'],
    [['in', './in'], './in: the output would overwrite an input'],
    [['in', 'link'], 'link: the output would overwrite an input'],
    [['in', 'out', '--stage', '2'], 'in:8:3: the file ends here; expected the angels of round 1'],
    [['in', 'out', '--set', 'knight.hp=0'], '--set: knight.hp must be a whole number from 1 to 1,000,000'],
    [['in', 'out', '--set', 'knight.hp'], '--set: expected key=value'],
    [['in', 'out', '--format', 'jsn'], 'sim: unknown --format "jsn"; did you mean "json"?'],
    [['in', 'out', '--explian'], 'sim: unknown option "--explian"; did you mean "--explain"?'],
    [['in', 'out', '--seed', '1'], 'sim: League of OOP takes no --seed'],
    [['rule'], 'rule: no such file or command; did you mean "sim rules"?'],
    [['chek', 'in', 'out'], 'sim: unknown command "chek"; did you mean "check"?'],
    [[], 'sim: name an input'],
  ])('exits 2 with one line, and changes no file: %j', (args, message) => {
    const wide = Buffer.from(INPUT, 'utf16le');
    const place = workspace({ in: INPUT, bad: INPUT.replace('W', 'Q'), wide, huge: '', out: 'old' });
    symlinkSync('in', place.path('link'));
    truncateSync(place.path('huge'), 2 ** 28 + 1);
    const { status, stdout, stderr } = place.sim(...args);
    expect(stderr.slice(0, message.length)).toBe(message);
    expect([status, stdout, stderr.split('\n').length]).toEqual([2, '', 2]);
    expect([place.read('in'), place.read('out')]).toEqual([INPUT, 'old']);
  });
});
