import { existsSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { shellWord } from '../core/shell-word.ts';
import { SIM, workspace } from '../testing/command.ts';
import { MISTAKES, play } from '../testing/student.mjs';

const input = (lines: string) => `${lines.replaceAll('/', '\n')}\n`;
const STUDENT = fileURLToPath(new URL('../testing/student.mjs', import.meta.url));
const GIFT = input('1 1/L/1/W 0 0/1/_/1 XPAngel,0,0');

describe('sim cases generate', () => {
  it(
    "writes at most 68 fair cases that notice every change, and a student's mistakes of logic",
    { tags: ['slow'] },
    () => {
      const room = workspace();
      expect(room.sim('cases', 'generate', '--out', 'suite').stdout).toMatch(
        /\d+ cases notice all 315 changes/,
      );

      const names = readdirSync(room.path('suite/in'));
      expect(names.length).toBeLessThanOrEqual(68);
      expect(names.filter((name) => !/^\d\d(-[a-z]+)+\.in$/.test(name))).toEqual([]);
      expect(readdirSync(room.path('suite/res'))).toEqual(names.map((name) => `${name}.res`));
      expect(JSON.parse(room.sim('cases', 'coverage', 'suite/in', '--format', 'json').stdout)).toMatchObject({
        noticed: 315,
        missed: [],
        unfair: [],
      });
      const check = (...flags: string[]) => room.sim('check', 'suite/in', 'suite/res', ...flags).status;
      expect([check('--compare', 'exact'), check('--set', 'knight.execute.limit=0')]).toEqual([0, 1]);

      const passes = (mistake: keyof typeof MISTAKES) =>
        names.every((name) => {
          try {
            return play(room.read(`suite/in/${name}`), [mistake]) === room.read(`suite/res/${name}.res`);
          } catch {
            return false;
          }
        });
      // No small case shows a limit of size, and no fair one shows an open rule or a mistake that comes only with one.
      const unseen = ['forty-heroes', 'twenty-cells', 'defence-too-low'];
      const mistakes = Object.keys(MISTAKES) as (keyof typeof MISTAKES)[];
      expect(mistakes.filter(passes)).toEqual(
        mistakes.filter((mistake) => unseen.includes(mistake) || MISTAKES[mistake].includes('open rule')),
      );
    },
  );

  it("makes a suite for a teacher's own rules", { tags: ['slow'] }, () => {
    const room = workspace({ 'mine.csv': 'knight.hp,750\nwizard.drain.share,0.25\nreading.rounding,once\n' });
    room.sim('cases', 'generate', '--out', '.', '--seed', '7', '--rules', 'mine.csv');
    expect(room.read('statement.md')).toMatch(/750 \+ 80 × level.*rounded once/s);
    expect(room.sim('cases', 'coverage', 'in', '--rules', 'mine.csv').stdout).toMatch(
      /^\d+ cases notice all 315 changes of the rules\.\n\nEvery case is fair\.\n$/,
    );
    expect([
      room.sim('check', 'in', 'res', '--rules', 'mine.csv').status,
      room.sim('check', 'in', 'res').status,
    ]).toEqual([0, 1]);
  });
});

describe('sim cases coverage', () => {
  const files = { 'in/gift.in': GIFT, 'in/edge.in': input('1 1/L/1/K 0 0/2/_/U') };

  it('lists what a suite misses, and where a case is not fair', () => {
    const { status, stdout } = workspace(files).sim('cases', 'coverage', 'in');
    expect(status).toBe(0);
    // The HP of both heroes and the gift, each up and down.
    expect(stdout).toMatch(/^2 cases notice 6 of 315 changes/);
    expect(stdout).toMatch(/^rogue\.hp +600 +540 or 660$/m);
    expect(stdout).not.toContain('angel.xp_angel.wizard.xp');
    expect(stdout).toMatch(
      /^Noticed only by cases that are not fair \(1 key\):\n.*\nknight\.hp +900 +810 or 990$/m,
    );
    expect(stdout).toMatch(/^edge +2 +a hero steps off the map \(Knight 0\)$/m);
  });

  it('gives the same as JSON, and holds a stage 1 suite only to the rules of stage 1', () => {
    const { stdout } = workspace(files).sim('cases', 'coverage', 'in/edge.in', '--format', 'json');
    expect(JSON.parse(stdout)).toMatchObject({
      formatVersion: 1,
      stage: 1,
      cases: 1,
      changes: 157,
      noticed: 2,
      missed: expect.arrayContaining([{ key: 'rogue.hp', value: 600, changedTo: 540 }]) as unknown,
      unfairOnly: [810, 990].map((changedTo) => ({ key: 'knight.hp', value: 900, changedTo })),
      unfair: [{ name: 'edge', doubts: [{ rule: 'off_map', round: 2 }] }],
    });
  });

  it('refuses a bad input and a scenario', () => {
    const room = workspace({ 'bad.in': '1 1\nX\n', 'game.yaml': 'game: duel\n' });
    expect(room.sim('cases', 'coverage', 'bad.in')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^bad\.in:2:1: /) as string,
    });
    expect(room.sim('cases', 'coverage', 'game.yaml').stderr).toContain('this is a scenario');
  });
});

describe('sim cases shrink', () => {
  const big = input(
    '2 3/LVD/WLV/3/K 0 0/W 1 1/R 0 2/3/R_D/_U_/LD_/1 DarkAngel,0,1/0/2 LifeGiver,1,2 XPAngel,1,2',
  );
  const program = `${shellWord(process.execPath)} ${shellWord(SIM)} {input}`;

  it('cuts an input down to what a program gets wrong', () => {
    const room = workspace({ 'big.in': big });
    const run = `${program} | sed 's/^R 0 40/R 0 45/'`;
    const { status, stderr } = room.sim('cases', 'shrink', 'big.in', '--run', run, '-o', 'small.in');
    expect(status).toBe(0);
    expect(room.read('small.in')).toMatch(/^1 1\n[LVDW]\n1\nR 0 0\n1\n_\n1 XPAngel,0,0\n$/);
    expect(stderr).toMatch(/^From 3 heroes, 3 rounds, 3 angels to 1 hero, 1 round, 1 angel, in \d+ runs/);
    expect(stderr).toContain('| R 0 45 600 0 0');
  });

  describe('of a program with two mistakes', { tags: ['slow'] }, () => {
    const shrink = (lines: string, run: string) =>
      workspace({ 'big.in': input(lines) }).sim('cases', 'shrink', 'big.in', '--run', run);
    const student = (mistakes: string) => `${shellWord(process.execPath)} ${shellWord(STUDENT)} ${mistakes}`;

    it('keeps the first wrong line, though the other shows in a smaller input', () => {
      const { stdout, stderr } = shrink(
        '2 2/LL/LL/2/K 1 1/W 0 0/2/U_/__/0/4 TheDoomer,0,0 Spawner,0,0 XPAngel,0,0 LifeGiver,0,0',
        `${student('--no-row-0')} | sed 's/brought to life/revived/'`,
      );
      expect(stdout).toBe(input('1 1/L/1/W 0 0/1/_/2 TheDoomer,0,0 Spawner,0,0'));
      expect(stderr).toContain('| Player Wizard 0 was revived by an angel');
    });

    it("keeps to one hero's wrong HP, though another's is wrong too", () => {
      const { stdout } = shrink(
        '1 2/LL/2/K 0 0/K 0 1/1/__/3 DarkAngel,0,0 DarkAngel,0,0 Dracula,0,1',
        `${student('')} | sed 's/ 820 / 825 /; s/ 840 / 845 /'`,
      );
      expect(stdout).toBe(input('1 1/L/1/K 0 0/1/_/2 DarkAngel,0,0 DarkAngel,0,0'));
    });

    it('keeps the crash that it began with', () => {
      const { stdout } = shrink(
        '2 2/LL/LL/1/K 0 0/1/_/2 TheDoomer,0,0 Spawner,0,0',
        student('--spawner-crash --square-maps'),
      );
      expect(stdout).toContain('TheDoomer,0,0 Spawner,0,0');
      expect(stdout).toMatch(/^(\d) \1\n/);
    });
  });

  it('keeps a fair input fair', () => {
    const room = workspace({ 'big.in': input('1 1/L/1/K 0 0/2/_/_/1 DarkAngel,0,0/1 GoodBoy,0,0') });
    const { stdout } = room.sim('cases', 'shrink', 'big.in', '--run', 'if grep -q GoodBoy; then exit 1; fi');
    expect(stdout).toBe(room.read('big.in'));
  });

  it('stops at --max-runs with an input that still fails', () => {
    const { stdout, stderr } = workspace({ 'big.in': big }).sim(
      'cases',
      'shrink',
      'big.in',
      '--run',
      'exit 7',
      '--max-runs',
      '1',
    );
    expect(stdout).toBe(big);
    expect(stderr).toMatch(/stopped at --max-runs.*status 7/s);
  });

  it('refuses an input that the program gets right, and an output that is the input', () => {
    const room = workspace({ 'gift.in': GIFT });
    const shrink = (run: string, output: string) =>
      room.sim('cases', 'shrink', 'gift.in', '--run', run, '-o', output);
    expect(shrink(program, 'small.in')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('gets this input right') as string,
    });
    expect(existsSync(room.path('small.in'))).toBe(false);
    expect(shrink('./mistyped', 'small.in').stderr).toContain('--run: the command did not start');
    expect(shrink('true', 'gift.in').stderr).toContain('would overwrite an input');
  });
});

it('asks what to do with the cases', () => {
  expect(workspace().sim('cases')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('generate, coverage or shrink') as string,
  });
});
