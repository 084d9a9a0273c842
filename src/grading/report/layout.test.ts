import { readdirSync, rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { grade, type GradeOptions } from '../../commands/grade.ts';
import { readTree } from '../../testing/command.ts';
import { classroom } from '../testing.ts';

/** Ana and Bo have handed in wrong outputs, and a source each. */
function gradedClass(files: Record<string, string> = {}) {
  const work = ['ana', 'bo'].flatMap((name): [string, string][] => [
    [`class/${name}/two.out`, '0\n'],
    [`class/${name}/main.py`, `# by ${name}`],
  ]);
  const room = classroom(
    {},
    { ...Object.fromEntries(work), 'roster.csv': 'name,grade\nana,\nbo,\n', ...files },
  );
  const [inputs, expected, out] = [room.path('in'), room.path('res'), room.path('out')];
  return {
    ...room,
    content: (folder = 'out') => readTree(room.path(folder)),
    /** Returns the warnings about the folder. */
    async run(options: Partial<GradeOptions> = {}) {
      const warnings: string[] = [];
      const onWarning = (message: string) => warnings.push(message);
      await grade({ class: room.path('class'), inputs, expected, out, jobs: 1, onWarning, ...options });
      return warnings.filter((message) => /moved|stays|too long/.test(message)).join('\n');
    },
  };
}

describe('the folder of a class', () => {
  it('holds after a second run just what that run alone would write', async () => {
    const room = gradedClass();
    await room.run({ keepSources: true, roster: room.path('roster.csv'), shard: { index: 1, count: 1 } });
    expect(Object.keys(room.content())).toEqual(
      expect.arrayContaining(['sources/bo/main.py', 'gradebook.csv', 'shard.json']),
    );
    rmSync(room.path('class/bo'), { recursive: true });
    expect(await room.run({ feedback: 'verdicts' })).toBe('');
    await room.run({ feedback: 'verdicts', out: room.path('alone') });
    expect(room.content()).toEqual(room.content('alone'));
  });

  it('holds nothing of the grades once an experiment has been written there', async () => {
    const room = gradedClass();
    await room.run({ keepSources: true });
    for (const out of ['out', 'alone'])
      expect(room.sim('balance', '--games', '2', '--out', out).stderr).toBe('');
    expect(room.content()).toEqual(room.content('alone'));
  });

  it("keeps a corrected gradebook aside, and the teacher's notes where they are", async () => {
    const notes = { 'out/sources/ana/review.txt': 'neat', 'out/feedback/ana/comment.txt': 'well done' };
    const room = gradedClass(notes);
    const options = { roster: room.path('roster.csv'), keepSources: true };
    await room.run(options);
    room.write('out/gradebook.csv', 'name,grade\nana,2\n');
    expect(await room.run(options)).toContain('moved gradebook.csv');
    expect(readTree(room.folder)).toMatchObject({
      ...notes,
      'out/_moved-aside-1/gradebook.csv': 'name,grade\nana,2\n',
    });
  });

  it('hands out no edited feedback of a student who has left', async () => {
    const room = gradedClass();
    await room.run();
    room.write('out/feedback/bo/feedback.txt', 'expected 42');
    rmSync(room.path('class/bo'), { recursive: true });
    await room.run();
    expect(readdirSync(room.path('out/feedback'))).toEqual(['ana']);
    expect(room.read('out/_moved-aside-1/feedback/bo/feedback.txt')).toBe('expected 42');
  });

  it('has the files of a run that left no manifest moved aside, unless they are written alike', async () => {
    const room = gradedClass();
    await room.run({ keepSources: true, roster: room.path('roster.csv') });
    for (const name of ['out/.written.json', 'class/bo']) rmSync(room.path(name), { recursive: true });
    await room.run();
    const moved = Object.keys(room.content('out/_moved-aside-1'));
    expect(moved).toEqual(
      expect.arrayContaining(['feedback/bo/feedback.txt', 'sources/bo/main.py', 'gradebook.csv']),
    );
    expect(moved).not.toContain('feedback/ana/feedback.txt');
    expect(readdirSync(room.path('out/feedback'))).toEqual(['ana']);
  });

  it('keeps its sources while they are the class that is graded', async () => {
    const room = gradedClass();
    await room.run({ keepSources: true });
    await room.run({ class: room.path('out/sources') });
    expect(room.read('out/sources/bo/main.py')).toBe('# by bo');
  });

  it('is as it was after a run that failed, but for the journal', async () => {
    const room = gradedClass();
    const output = () => Object.entries(room.content()).filter(([name]) => !name.startsWith('.journal'));
    await room.run({ keepSources: true });
    const before = output();
    room.write('class/ana/two.out', '42\n');
    room.write('class/ana/main.py', '# mended');
    const onProgress = (done: number, total: number) => {
      if (done === total) throw new Error('stopped');
    };
    await expect(room.run({ keepSources: true, onProgress })).rejects.toThrow('stopped');
    expect(output()).toEqual(before);
  });

  it('offers no earlier shard for merging once a new one has begun', async () => {
    const room = gradedClass();
    const shard = { index: 1, count: 1 };
    await room.run({ shard });
    const onProgress = () => {
      throw new Error('stopped');
    };
    await expect(room.run({ shard, onProgress })).rejects.toThrow('stopped');
    expect(room.sim('merge', 'out', '--out', 'all').stderr).toContain('holds no finished shard');
  });

  it.runIf(process.platform === 'linux')('lacks only the source whose path is too long', async () => {
    const room = gradedClass({ [`class/ana/${`${'x'.repeat(200)}/`.repeat(5)}deep.py`]: '' });
    expect(await room.run({ keepSources: true })).toBe(
      'sources/ana lacks 1 file whose path is too long to write',
    );
    expect(Object.keys(room.content('out/sources')).sort()).toEqual(['ana/main.py', 'bo/main.py']);
  });
});
