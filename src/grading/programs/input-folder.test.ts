import { readdirSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { classOf } from '../marking/testing.ts';

const ADD = 'read a b < "data/in/$1"; echo $((a + b))';
const OPTIONS = ['--input-dir', 'data/in', '--run', 'sh main.sh {name}'];

describe('--input-dir', () => {
  it("holds one case's input at a time, beside the student's other files", () => {
    const script = `${ADD}; test "$(ls data/in | xargs)" = "notes $1"`;
    const room = classOf({ ana: { 'main.sh': script, 'data/in/notes': '', 'data/in/two.in': '0 0' } });
    room.grade(...OPTIONS);
    expect(room.verdicts()).toEqual({ ana: 'passed passed' });
    expect(room.read('class/ana/data/in/two.in')).toBe('0 0');
  });

  it('is made where a file or a link is in its way, and leaves what the link leads to', () => {
    const room = classOf(
      { file: { 'main.sh': ADD, data: '' }, link: { 'main.sh': ADD } },
      { 'mine/in/one.in': 'mine' },
    );
    symlinkSync(room.path('mine'), room.path('class/link/data'));
    room.grade(...OPTIONS);
    expect(room.verdicts()).toEqual({ file: 'passed passed', link: 'passed passed' });
    expect([readdirSync(room.path('mine/in')), room.read('mine/in/one.in')]).toEqual([['one.in'], 'mine']);
  });

  it.each(['/data', '../data', 'a/../..'])('refuses %s, which is outside the copy', (folder) => {
    const { status, stderr } = classOf({ ana: { 'main.sh': ADD } }).grade(
      '--run',
      'true',
      '--input-dir',
      folder,
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining("must lie inside the program's folder")]);
  });
});

describe("a hidden case's input", () => {
  it.each([
    ['--run', 'sh main.sh'],
    ['--language', 'node', '--args', ''],
  ])('cannot be kept for a later case under %s', (...options) => {
    const room = classOf({
      ana: {
        'main.sh': 'cat >> seen; cat seen',
        'main.js':
          "const fs = require('fs'); fs.appendFileSync('seen', fs.readFileSync(0)); console.log(`${fs.readFileSync('seen')}`);",
      },
    });
    room.grade(...options, '--hidden', 'one');
    expect(room.feedback('ana')).toContain('20 22');
    expect(room.feedback('ana')).not.toContain('1 2');
  });

  it('is left out of an included folder', () => {
    const room = classOf({ ana: { 'main.sh': 'echo *.in' } });
    room.grade('--run', 'sh main.sh', '--include', 'in', '--hidden', 'one');
    expect(room.feedback('ana')).toContain('two.in');
    expect(room.feedback('ana')).not.toContain('one.in');
  });
});
