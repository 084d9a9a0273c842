import { execFileSync } from 'node:child_process';
import { describe, expect, it, vi } from 'vitest';
import { needs } from '../grading/programs/testing.ts';
import { pigFolder } from './testing.ts';

/** The example's timid bot as a program, which notes its start and each turn, by its process. */
const TIMID = `import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
appendFileSync('starts', process.pid + '\\n');
for await (const line of createInterface({ input: process.stdin })) {
  appendFileSync('turns' + process.pid, line + '\\n');
  console.log(JSON.parse(line).view.total >= 10 ? 'hold' : 'roll');
}`;

const versus = ['--bots', 'mine,greedy', '--games', '20', '--out'];

describe('a bot of your own', () => {
  it('plays alike as a module and as a program, on any workers and shards', { tags: ['slow'] }, () => {
    const place = pigFolder({ 'program.mjs': TIMID });
    const program = ['balance', '--bot-program', 'mine=node program.mjs', ...versus];
    expect(place.pig('balance', '--bot', 'mine=timid.mjs', ...versus, 'module').status).toBe(0);
    place.pig(...program, 'one', '--workers', '1');
    // The first process plays all the games, and the others are asked some of its turns again.
    const [player] = place.read('starts').split('\n');
    const turns = place
      .read(`turns${player!}`)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line) as { newGame: boolean; seed: number });
    expect(turns[0]).toMatchObject({ seat: 1, moves: ['roll', 'hold'], rules: { target: 100 } });
    expect(turns.filter(({ newGame }) => newGame)).toHaveLength(20);
    expect(new Set(turns.map(({ seed }) => seed)).size).toBe(turns.length);

    for (const part of ['1', '2']) place.pig(...program, part, '--shard', `${part}/2`);
    place.sim('merge', '1', '2', '--out', 'merged');
    for (const out of ['one', 'merged'])
      expect(place.read(`${out}/results.json`)).toBe(place.read('module/results.json'));
  });

  it('sits in a scenario of a built-in game, and in Python', (test) => {
    needs(test, 'python3');
    const place = pigFolder({
      'cards.yaml': 'game: koltsina\nseats: [{ bot: last }, { bot: greedy }]',
      'race.yaml': 'seats: [{ bot: racer }, { bot: greedy }]',
      'last.mjs': 'export default ({ moves }) => moves.at(-1);',
    });
    expect(place.sim('cards.yaml', '--bot', 'last=last.mjs').stdout).toContain('Game over');
    expect(place.pig('race.yaml', '--bot-program', 'racer=python3 racer.py').stdout).toContain('Game over');
    expect(place.pig('bots.yaml', '--bot', 'last=last.mjs').stderr).toContain(
      'the bot last was given no seat',
    );
  });

  it.each([
    ['() => { for (;;); }', 'bad.mjs: in game 1, the bot mine gave no move within 0.5 seconds'],
    ['({ veiw }) => veiw.total', 'bad.mjs:1:35: in game 1, the bot mine threw TypeError'],
    ['() => "rol"', 'the bot mine cannot play "rol": did you mean "roll"?'],
    ['({ moves }) => moves[-1]', 'the bot mine returned no move'],
    [
      '() => process.exit(0)',
      'bad.mjs:1:30: in game 1, the bot mine threw Error: a module may not call process.exit',
    ],
    ['async () => "roll"', 'must answer at once'],
  ])('ends an experiment as the module %s', { tags: ['slow'] }, (code, message) => {
    const place = pigFolder({ 'bad.mjs': `export default ${code};` });
    const run = place.pig(
      'balance',
      '--bot',
      'mine=bad.mjs',
      '--bot-timeout',
      '0.5',
      ...versus,
      'out',
      '--workers',
      '1',
    );
    expect([run.status, run.stderr]).toEqual([2, expect.stringContaining(message)]);
  });

  it('logs to stderr, from a worker too', { tags: ['slow'] }, () => {
    const place = pigFolder({
      'chatty.mjs': 'export default () => (console.log("hmm"), "hold");',
      'chat.yaml': 'seats: [{ bot: mine }, { bot: greedy }]',
    });
    for (const command of [['chat.yaml'], ['balance', ...versus, 'out', '--workers', '2']]) {
      const { stdout, stderr } = place.pig(...command, '--bot', 'mine=chatty.mjs');
      expect([stdout.includes('hmm'), stderr.includes('hmm')]).toEqual([false, true]);
    }
  });

  it('is pointed to --bot-program if it is not JavaScript', () => {
    expect(pigFolder().pig('bots.yaml', '--bot', 'mine=racer.py').stderr).toMatch(
      /^racer.py: .*--bot-program/,
    );
  });

  it('has its time for each move, however long the game takes', { tags: ['slow'] }, () => {
    const slow =
      'export default () => (Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50), "hold");';
    const place = pigFolder({ 'slow.mjs': slow });
    const args = [
      '--bots',
      'slow,random',
      '--games',
      '1',
      '--set',
      'target=60',
      '--bot-timeout',
      '1',
      '--out',
      'out',
    ];
    expect(place.pig('balance', '--bot', 'slow=slow.mjs', ...args)).toMatchObject({ status: 0, stderr: '' });
  });

  it.each([
    ['sleep 1000', 'gave no move within 1 second'],
    ['echo oops >&2; exit 7', 'ended with status 7 before it answered. The end of its stderr:\n  oops'],
    ['cat /dev/zero', 'flooded its stdout'],
    ['read turn; printf "roll\\nroll\\n"; sleep 1000', 'wrote more than one line in a turn'],
    ['read turn; echo fold; sleep 1000', 'cannot play "fold"'],
    ['read turn; echo thinking; sleep 1000', 'is read as a move; print logs to stderr'],
  ])(
    'ends an experiment as the program %j, and leaves no process',
    { tags: ['slow'] },
    async (command, message) => {
      const place = pigFolder();
      const mine = `mine=sleep 1000 & echo $$ >> groups; ${command}`;
      const { status, stderr } = place.pig(
        'balance',
        '--bot-program',
        mine,
        '--bot-timeout',
        '1',
        ...versus,
        'out',
      );
      expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
      const groups = place.read('groups').trim().split('\n');
      const living = () =>
        execFileSync('ps', ['-eo', 'pgid=,stat='], { encoding: 'utf8' })
          .split('\n')
          .filter((line) => groups.includes(line.trim().split(' ')[0]!) && !line.includes('Z'));
      await vi.waitFor(() => expect(living()).toEqual([]), 5000);
    },
  );
});
