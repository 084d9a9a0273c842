import { expect, it } from 'vitest';
import type { TournamentResults } from '../../balance/tournament/results.ts';
import { pigFolder } from '../../loader/testing.ts';
import { sim, workspace } from '../../testing/command.ts';

const DIES = `import { createInterface } from 'node:readline';
for await (const line of createInterface(process.stdin)) {
  const { view, seed } = JSON.parse(line);
  console.error(seed);
  if (view.total === 13) {
    console.error(process.argv[1]);
    process.exit(1);
  }
  console.log(view.total < 14 ? 'roll' : 'hold');
}`;

it(
  "writes the same bytes on any workers and shards, each bot's first fault among them",
  { tags: ['slow'] },
  () => {
    const { pig, sim, read } = pigFolder({ 'dies.mjs': DIES, 'broken.mjs': 'export default (' });
    const play = (...flags: string[]) =>
      pig(
        'tournament',
        ...['--bots', 'greedy,dies,broken', '--games', '12', '--set', 'target=20', ...flags],
        ...['--bot', 'broken=broken.mjs', '--bot-program', `dies="${process.execPath}" dies.mjs`],
      );
    const filesIn = (out: string) =>
      ['results.json', 'results.csv', 'report.html'].map((name) => read(`${out}/${name}`));

    const { status, stdout } = play('--workers', '1', '--out', 'whole');
    for (const shard of [1, 2]) play('--workers', '2', '--shard', `${shard}/2`, '--out', `part${shard}`);
    sim('merge', 'part2', 'part1', '--out', 'merged');

    expect(status).toBe(0);
    expect(filesIn('merged')).toEqual(filesIn('whole'));
    const { ratings } = JSON.parse(read('whole/results.json')) as TournamentResults;
    expect(ratings.find(({ bot }) => bot === 'dies')!.fault).toMatch(
      /status 1.*stderr:\n +\d+\n.* dies.mjs\n.*seed: \d+/s,
    );
    expect(stdout).toMatch(/broken forfeited \d+ of its 24 games. The first: broken.mjs:.*SyntaxError/);
    expect(read('whole/results.csv')).toMatch(/^bot,elo,.*\nbroken,-\d.*,24,0,0,24,\d+\n$/s);
  },
);

it(
  'waits only in the trial games for a bot that always stalls, whichever module it meets',
  { tags: ['slow'] },
  () => {
    const { pig, read } = pigFolder({ 'loop.mjs': 'export default () => { for (;;); }' });
    const bots = ['--bot', 'loop=loop.mjs', '--bot', 'timid=timid.mjs', '--bot-program', 'mute=sleep 60'];
    pig('tournament', ...bots, '--bot-timeout', '0.5', '--games', '200', '--workers', '1', '--out', 'out');
    const { ratings } = JSON.parse(read('out/results.json')) as TournamentResults;
    expect(ratings.map(({ bot, forfeits }) => [bot, forfeits])).toEqual([
      ['timid', 0],
      ['loop', 300],
      ['mute', 300],
    ]);
    expect(ratings[2]!.fault).toContain('stalled in all 6 trial games');
  },
);

it.each([
  ['--game league --bots first,random', 'has no seats for bots'],
  ['--game quest --bots first,random', 'Quest has only one seat'],
  ['--game duel --bots first', 'a tournament needs two bots or more'],
  ['--game duel --bots first,First', '--bots: "first" is given twice'],
  ['--game duel --bots first,gredy', 'did you mean "greedy"?'],
  ['--game duel --bots first,mine --bot mine=missing.mjs', 'missing.mjs: cannot read'],
])('refuses %s', (flags, message) => {
  const { status, stderr } = sim(['tournament', ...flags.split(' '), '--out', workspace().folder]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
