import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { TournamentResults } from '../balance/tournament/standings.ts';
import { zip, type Files } from '../grading/class/testing.ts';
import { needs, SANDBOX_IF_POSSIBLE } from '../grading/programs/testing.ts';
import { SIM, workspace } from '../testing/command.ts';
import { tournament, type TournamentOptions } from './tournament.ts';

/** Each seat bids once, and the higher bid wins. */
const AUCTION = `export default {
  name: 'auction',
  seats: 2,
  start: () => ({ bids: [] }),
  turn: ({ bids }) => (bids.length < 2 ? bids.length + 1 : undefined),
  moves: () => ['1', '2', '3'],
  apply: ({ bids }, move) => void bids.push(move),
  winners: ({ bids }) => [1, 2].filter((seat) => bids[seat - 1] >= bids[2 - seat]),
};`;

/** A shell script that runs a command at each turn. */
const onEachTurn = (command: string) => `while read turn; do ${command}; done`;
const bidder = (bid: number) => onEachTurn(`echo ${bid}`);

const BY_SHELL = ['--build', 'sh -n bot.sh', '--run', 'sh bot.sh'];

/** A folder with the auction, and a class in which each student has a `bot.sh`. */
function shellClass(scripts: Record<string, string>, files: Files = {}) {
  const bots = Object.entries(scripts).map(([name, script]) => [`class/${name}/bot.sh`, script] as const);
  const place = workspace({ 'auction.mjs': AUCTION, ...Object.fromEntries(bots), ...files });
  return {
    ...place,
    command: (...flags: string[]) => place.sim('tournament', '--game', './auction.mjs', ...flags),
    play: (options: Partial<TournamentOptions> = {}) =>
      tournament({
        game: place.path('auction.mjs'),
        class: place.path('class'),
        run: 'sh bot.sh',
        sandbox: SANDBOX_IF_POSSIBLE.length === 0,
        games: 2,
        workers: 1,
        ...options,
      }),
  };
}

const tally = ({ ratings }: TournamentResults) =>
  ratings.map(({ bot, wins, forfeits }) => [bot, wins, forfeits]);

const listProcesses = (word: string) =>
  execFileSync('ps', ['-eo', 'stat=,args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(word) && !line.startsWith('Z'));

/** A command that no other process on the machine runs. */
const makeLongSleep = () => `sleep 600.${process.pid}${process.hrtime.bigint()}`;

describe('a class of bots', () => {
  it("plays beside the teacher's bots, without the students who have none", async () => {
    const place = shellClass(
      { ana: bidder(3), bo: 'if', 'cy/hw1': bidder(2) },
      { 'class/di/notes.txt': '', 'low.mjs': 'export default () => "1";' },
    );
    const results = await place.play({
      build: 'sh -n bot.sh',
      botModules: { low: place.path('low.mjs') },
      bots: ['low', 'first'],
      out: place.path('out'),
    });
    expect(tally(results)).toEqual([
      ['ana', 6, 0],
      ['cy', 4, 0],
      ['low', 0, 0],
      ['first', 0, 0],
    ]);
    expect(results.absent).toMatchObject([
      { bot: 'bo', verdict: 'build-failed', log: expect.stringMatching(/bot\.sh.*syntax error/i) as string },
      { bot: 'di', verdict: 'build-failed' },
    ]);
    expect(results.finding).toContain('bo and di had no bot that could play.');
    expect(place.read('out/results.csv')).toMatch(/,absent\n[^]*\nbo,{12}The build ended with status 2\.\n/);
    expect(place.read('out/report.html')).toMatch(/bo did not play.*syntax error/is);
  });

  it('is rated as if those who never make a move were not in it', { tags: ['slow'] }, async () => {
    const players = { ana: bidder(3), bo: bidder(2) };
    const silent = { cy: 'echo oops >&2; exit 1', di: onEachTurn('echo thinking'), ed: 'cat /dev/zero' };
    const { ratings, pairs, absent } = await shellClass({ ...players, ...silent }).play();
    expect(await shellClass(players).play()).toMatchObject({ ratings, pairs, absent: [] });
    expect(absent!.map(({ bot, verdict, reason }) => [bot, verdict, reason])).toEqual([
      ['cy', 'no-move', expect.stringMatching(/ended with status 1 before it answered\.$/)],
      ['di', 'no-move', expect.stringContaining('cannot play "thinking"')],
      ['ed', 'no-move', expect.stringContaining('flooded its stdout')],
    ]);
    expect(absent![0]!.log).toContain('oops');
  });

  it('rates a bot that hangs in only some games, which it forfeits', { tags: ['slow'] }, async () => {
    const place = shellClass({
      ana: onEachTurn('case $turn in *\'"seat":1\'*) sleep 60;; esac; echo 3'),
      bo: bidder(2),
    });
    expect(tally(await place.play({ botTimeout: 0.2 }))).toEqual([
      ['ana', 1, 1],
      ['bo', 1, 0],
    ]);
  });

  it('is refused where the sandbox cannot start', async () => {
    const place = shellClass({ ana: bidder(3), bo: bidder(2) }, { 'bin/bwrap': '#!/bin/sh\nexit 1' });
    chmodSync(place.path('bin/bwrap'), 0o755);
    vi.stubEnv('PATH', `${place.path('bin')}:${process.env.PATH!}`);
    onTestFinished(() => void vi.unstubAllEnvs());
    await expect(place.play({ sandbox: undefined })).rejects.toThrow(
      /sandbox .* cannot start.*--no-sandbox/s,
    );
  });

  it('keeps every name apart, and as text', { tags: ['slow'] }, async () => {
    const names = ['Ana Pop', 'Ana Pop', 'Random', "=O'Brien & Ștefan", 'a,a', 'a', '__proto__'];
    const download = names.map((name, at) => [`${name}_${at + 1}_assignsubmission_file/bot.sh`, bidder(2)]);
    const place = shellClass({}, { 'class.zip': zip(Object.fromEntries(download) as Files) });
    const { ratings } = await place.play({
      class: place.path('class.zip'),
      bots: ['random'],
      out: place.path('out'),
    });
    expect(ratings.map(({ bot }) => bot).sort()).toEqual(
      ['Ana Pop (1)', 'Ana Pop (2)', 'Random (3)', ...names.slice(3), 'random'].sort(),
    );
    expect(place.read('out/results.csv')).toContain("\n'=O'Brien & Ștefan,");
    expect(place.read('out/report.html')).not.toContain('Brien & ');
  });

  it.for([
    {
      language: 'java',
      tool: 'javac',
      file: 'src/Bot.java',
      text: `class Bot { public static void main(String[] args) {
        for (java.util.Scanner in = new java.util.Scanner(System.in); in.hasNextLine(); in.nextLine())
          System.out.println(3 - args.length);
      } }`,
    },
    {
      language: 'python',
      tool: 'python3',
      file: 'bot.py',
      text: 'import sys\nfor line in sys.stdin: print(4 - len(sys.argv), flush=True)',
    },
    ...(['c', 'cpp'] as const).map((language) => ({
      language,
      tool: language === 'c' ? 'gcc' : 'g++',
      file: `bot.${language}`,
      text: `#include <stdio.h>
        int main(int count, char **words) {
          for (char line[999]; fgets(line, sizeof line, stdin); fflush(stdout)) printf("%d\\n", 4 - count);
        }`,
    })),
    {
      language: 'node',
      tool: 'node',
      file: 'bot.js',
      text: `require('readline').createInterface(process.stdin).on('line', () => console.log(5 - process.argv.length));`,
    },
  ] as const)('may be in $language', { tags: ['slow'] }, async ({ language, tool, file, text }, test) => {
    needs(test, tool);
    const place = shellClass({}, { [`class/ana/${file}`]: text, 'class/bo/report.pdf': '' });
    const results = await place.play({
      language,
      run: undefined,
      botPrograms: { two: bidder(2) },
      botTimeout: 0.2,
    });
    expect(tally(results)).toEqual([
      ['ana', 2, 0],
      ['two', 0, 0],
    ]);
    expect(results.absent![0]!.reason).toMatch(/holds no .* source.*It holds report\.pdf/);
  });

  it(
    'enters the likeliest of several programs that builds, and says which',
    { tags: ['slow'] },
    async (test) => {
      needs(test, 'gcc');
      const bid = (bid: string) =>
        `#include <stdio.h>\nint main() { for (char l[999]; fgets(l, 999, stdin); fflush(stdout)) puts(${bid}); }`;
      const place = shellClass(
        {},
        {
          'class/ana/main.c': bid('oops'),
          'class/ana/old/main.c': bid('"3"'),
          'class/bo/main.c': bid('"2"'),
        },
      );
      const onWarning = vi.fn();
      expect(tally(await place.play({ language: 'c', run: undefined, onWarning }))[0]).toEqual(['ana', 2, 0]);
      expect(onWarning.mock.calls).toEqual([[expect.stringContaining('the one in old/main.c plays')]]);
    },
  );

  it("is given the teacher's included files, but the game only by its name", { tags: ['slow'] }, async () => {
    const place = shellClass({ ana: onEachTurn('test -f auction.mjs && echo 3 || cat bid'), bo: bidder(2) });
    place.write('bid', '1\n');
    const findWinner = async (include: string) => (await place.play({ include })).ratings[0]!.bot;
    expect(await findWinner(place.folder)).toBe('bo');
    expect(await findWinner(place.path('auction.mjs'))).toBe('ana');
  });

  it(
    'writes the same bytes on any workers and shards, with no path of the machine',
    { tags: ['slow'] },
    () => {
      const place = shellClass({
        ana: onEachTurn('case $turn in *\'"seed":1\'*) echo "$PWD/bot.sh failed" >&2; exit 1;; esac; echo 3'),
        bo: bidder(2),
        cy: 'if',
      });
      const flags = [
        '--class',
        'class',
        ...BY_SHELL,
        ...SANDBOX_IF_POSSIBLE,
        '--bots',
        'random',
        '--games',
        '12',
      ];
      const readFiles = (out: string) =>
        ['results.json', 'results.csv', 'report.html'].map((name) => place.read(`${out}/${name}`));

      expect(place.command(...flags, '--workers', '1', '--out', 'whole').status).toBe(0);
      for (const part of ['1', '2'])
        place.command(...flags, '--workers', '2', '--shard', `${part}/2`, '--out', part);
      place.sim('merge', '1', '2', '--out', 'merged');
      expect(readFiles('merged')).toEqual(readFiles('whole'));
      expect(place.read('whole/results.json')).toContain('  submission/bot.sh failed');

      // The change is to a student whose bot plays in neither shard.
      place.write('class/cy/bot.sh', 'if ');
      place.command(...flags, '--shard', '2/2', '--out', '2');
      expect(place.sim('merge', '1', '2', '--out', 'merged').stderr).toContain('was played with other code');
    },
  );

  it("merges shards whose builds' logs differ", { tags: ['slow'] }, () => {
    const place = shellClass({ ana: bidder(3), bo: bidder(2), cy: 'if' });
    const build = ['--build', 'date +%N; sh -n bot.sh', '--run', 'sh bot.sh', ...SANDBOX_IF_POSSIBLE];
    for (const part of ['1', '2'])
      place.command('--class', 'class', ...build, '--shard', `${part}/2`, '--out', part);
    expect(place.sim('merge', '1', '2', '--out', 'merged')).toMatchObject({ status: 0, stderr: '' });
  });

  it('goes on after a fault of the machine in one build, and exits 3', { tags: ['slow'] }, () => {
    const place = shellClass({ ana: bidder(3), bo: bidder(2), cy: 'if' });
    const build = 'sh -n bot.sh || { echo "cc1: internal compiler error"; exit 4; }';
    const flags = ['--build', build, '--run', 'sh bot.sh', ...SANDBOX_IF_POSSIBLE, '--out', 'out'];
    const { status, stdout, stderr } = place.command('--class', 'class', ...flags);
    expect([status, stderr]).toEqual([3, expect.stringMatching(/cy: .*no fault of the submission/)]);
    expect(stdout).toContain('ana is clearly the strongest');
  });

  it(
    'resumes after Ctrl-C unless a submission has changed, and leaves nothing behind',
    { tags: ['slow'] },
    async (test) => {
      needs(test, 'bwrap');
      const sleep = makeLongSleep();
      const place = shellClass({
        ana: `setsid ${sleep} & ${onEachTurn('sleep 0.02; echo 3')}`,
        bo: bidder(2),
      });
      mkdirSync(place.path('tmp'));
      const flags = [
        '--game',
        './auction.mjs',
        '--class',
        'class',
        ...BY_SHELL,
        '--games',
        '100000',
        '--out',
        'out',
      ];
      async function interruptWhen(isDue: (stderr: string) => boolean) {
        const env = { ...process.env, TMPDIR: place.path('tmp') };
        const run = spawn(process.execPath, [SIM, 'tournament', ...flags], { cwd: place.folder, env });
        onTestFinished(() => void run.kill());
        let stderr = '';
        run.stderr.on('data', (text) => (stderr += String(text)));
        await vi.waitUntil(() => isDue(stderr), 60_000);
        run.kill('SIGINT');
        await once(run, 'close');
        await vi.waitFor(() => expect(listProcesses(sleep)).toEqual([]), 5000);
        expect(readdirSync(place.path('tmp'))).toEqual([]);
        return stderr;
      }
      const hasSaved = () =>
        existsSync(place.path('out')) &&
        readdirSync(place.path('out'), { recursive: true }).some((name) => String(name).endsWith('.json'));

      await interruptWhen(() => listProcesses(sleep).length > 0 && hasSaved());
      expect(await interruptWhen(Boolean)).toContain('resuming the interrupted run');
      place.write('class/bo/notes.txt', '');
      expect(await interruptWhen(Boolean)).toContain('starting afresh');
    },
  );

  it.each([
    [{ class: undefined }, '--run needs --class'],
    [{ run: undefined }, 'a class needs --language, or --run'],
    [{ language: 'c' }, '--language cannot go with --run'],
    [{ run: 'sh bot.sh {input}' }, 'a bot has no {input} or {output}'],
    [{ run: 'no-such-tool bot.sh' }, 'no-such-tool is not installed'],
    [{ language: 'python', run: undefined, buildTimeout: 9 }, '--build-timeout needs --build'],
    [{ game: 'league' }, 'has no seats for bots'],
    [{ bots: ['gredy'] }, 'gredy'],
    [{ bots: ['Ana'] }, '"ana" is of the class'],
    [{ rules: { prize: 1 } }, 'prize'],
    [{ out: 'auction.mjs' }, 'auction.mjs'],
    [{ out: 'class/ana' }, 'name another --out'],
  ] as [Partial<TournamentOptions>, string][])('refuses %j before any build', async (options, message) => {
    const place = shellClass({ ana: bidder(3), bo: bidder(2) });
    const out = options.out && place.path(options.out);
    const build = 'class' in options || 'language' in options ? undefined : `touch ${place.path('built')}`;
    await expect(place.play({ build, sandbox: false, ...options, out })).rejects.toThrow(message);
    expect(existsSync(place.path('built'))).toBe(false);
  });

  it('is refused, with the causes, if fewer than two bots can play', async () => {
    await expect(shellClass({ ana: bidder(3), bo: 'if' }).play({ build: 'sh -n bot.sh' })).rejects.toThrow(
      /1 of the 2 cannot play:\nbo: .*syntax error/is,
    );
  });
});

describe("a student's bot", () => {
  /** Whether a command works in a bot's turn. The bot bids 3 if it does, and so beats its classmate. */
  async function succeeds(makeCommand: (folder: string) => string, options: Partial<TournamentOptions> = {}) {
    const place = shellClass({ bo: `: SECRET; ${bidder(2)}` });
    place.write('class/ana/bot.sh', onEachTurn(`{ ${makeCommand(place.folder)}; } >&2 && echo 3 || echo 1`));
    const { pairs } = await place.play(options);
    expect(pairs[0]!.forfeits).toEqual([0, 0]);
    return pairs[0]!.bots[0] === 'ana';
  }

  it.for<[string, (folder: string) => string]>([
    ["read a classmate's submission", (folder) => `cat ${folder}/class/bo/bot.sh`],
    ["read a classmate's build", () => 'grep -rq "SECRE[T]" ../../..'],
    ['read the game', (folder) => `cat ${folder}/auction.mjs`],
    ['see the process of sim', () => `grep -q node /proc/${process.pid}/cmdline`],
    ['write to the folder that its processes share', () => 'touch memory || touch ../memory'],
  ])('can %s only outside the sandbox', { tags: ['slow'] }, async ([, makeCommand], test) => {
    needs(test, 'bwrap');
    expect([await succeeds(makeCommand), await succeeds(makeCommand, { sandbox: false })]).toEqual([
      false,
      true,
    ]);
  });

  it('has a /tmp to write to, and sees neither the class nor the game', async (test) => {
    needs(test, 'bwrap');
    expect(await succeeds((folder) => `touch /tmp/memory && test ! -e ${folder}`)).toBe(true);
  });

  it('can reach a server only outside the sandbox', { tags: ['slow'] }, async (test) => {
    needs(test, 'bwrap', 'bash');
    const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const connect = () => `bash -c ': </dev/tcp/127.0.0.1/${(server.address() as AddressInfo).port}'`;
    expect([await succeeds(connect), await succeeds(connect, { sandbox: false })]).toEqual([false, true]);
  });

  it('is named if what it keeps between games changes its moves', async (test) => {
    needs(test, 'bwrap');
    const place = shellClass({
      ana: onEachTurn('test -f /tmp/met && echo 3 || echo 1; touch /tmp/met'),
      bo: bidder(2),
    });
    expect((await place.play()).unreproducible).toEqual([expect.stringContaining('the bot ana answered')]);
  });

  it(
    'is stopped while it waits for others, and ends with all that it started',
    { tags: ['slow'] },
    async (test) => {
      needs(test, 'bwrap');
      const [child, detached] = [makeLongSleep(), makeLongSleep()];
      const place = shellClass({
        ana: `${child} & setsid ${detached} & ${bidder(3)}`,
        bo: onEachTurn('sleep 0.3; echo 2'),
      });
      const played = place.play();
      await vi.waitFor(
        () => expect(listProcesses(child)).toContainEqual(expect.stringMatching(/^T/)),
        30_000,
      );
      expect(tally(await played)[0]).toEqual(['ana', 2, 0]);
      await vi.waitFor(() => expect([child, detached].flatMap(listProcesses)).toEqual([]), 5000);
    },
  );

  it('has a limit on its memory', { tags: ['slow'] }, async (test) => {
    needs(test, 'python3');
    const take = (mebibytes: number) => () => `python3 -c 'bytearray(${mebibytes} << 20)'`;
    expect([await succeeds(take(600)), await succeeds(take(20))]).toEqual([false, true]);
  });
});
