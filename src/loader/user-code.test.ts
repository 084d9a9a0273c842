import { describe, expect, it, onTestFinished } from 'vitest';
import { balance, play, tournament, type Bot, type GameModule } from '../index.ts';
import { pig, pigFolder } from './testing.ts';

const loose: Bot = ({ moves }) => moves[Math.floor(Math.random() * moves.length)]!;
const rules = { target: 20 };

describe('a bot that calls Math.random', () => {
  it("draws from its seat's stream", () => {
    const seeded: Bot = ({ moves, random }) => moves[Math.floor(random() * moves.length)]!;
    const scenario = { game: 'koltsina', seats: [{ bot: 'mine' }, { bot: 'mine' }] };
    expect(play(scenario, { bots: { mine: loose } })).toEqual(play(scenario, { bots: { mine: seeded } }));
  });

  it("gives the same results twice, as a function or in the game's module", async () => {
    const game = { ...pig, bots: { greedy: loose } } as GameModule;
    const options = { game, botModules: { loose }, bots: ['loose', 'greedy'], games: 30, rules };
    expect(await balance(options)).toEqual(await balance(options));
    expect(await tournament(options)).toEqual(await tournament(options));
  });

  it.each([
    [
      'as it loads',
      'const limit = 30 * Math.random(); export default ({ view }) => view.total > limit ? "hold" : "roll";',
    ],
    [
      'in a file that it imports',
      'import limit from "./limit.cjs"; export default ({ view }) => view.total > limit ? "hold" : "roll";',
    ],
    [
      'through a name of its own',
      'const { random } = Math; export default ({ moves }) => moves[random() < 0.3 ? 1 : 0];',
    ],
  ])('gives the same bytes on any workers, %s', { tags: ['slow'] }, (_, source) => {
    const place = pigFolder({
      'mine.mjs': source,
      'limit.cjs': 'module.exports = 30 * Math.random();',
      'mine.yaml': 'seats: [{ bot: mine }, { bot: greedy }]',
    });
    const [one, other] = ['1', '2'].map((workers) => {
      const flags = ['--bots', 'mine,greedy', '--games', '40', '--workers', workers, '--out', workers];
      place.pig('balance', '--bot', 'mine=mine.mjs', ...flags);
      return [place.read(`${workers}/results.json`), place.pig('mine.yaml', '--bot', 'mine=mine.mjs').stdout];
    });
    expect(other).toEqual(one);
    expect(one).toEqual([
      expect.not.stringContaining('unreproducible'),
      expect.stringContaining('Game over'),
    ]);
  });
});

describe('a game that calls Math.random', () => {
  it('is the same in every run if it does so as it loads', { tags: ['slow'] }, () => {
    const place = pigFolder({
      'mine.mjs':
        'import pig from "./pig.mjs"; const salt = Math.random(); export default { ...pig, summary: () => `salt ${salt}` };',
    });
    const [one, other] = [1, 2].map(() => place.sim('bots.yaml', '--game', 'mine.mjs').stdout);
    expect([one, other]).toEqual([expect.stringContaining('salt 0.'), one]);
  });

  it('is refused in play, under rules that its trial did not have', async () => {
    const game: GameModule = {
      ...pig,
      winners: (state, context) =>
        context.rules.target === 20 ? [Math.random() < 0.5 ? 1 : 2] : pig.winners(state, context),
    };
    await expect(balance({ game, games: 5, rules })).rejects.toThrow('not from Math.random');
  });
});

it("leaves the host program's Math.random as it was, after a fault and a stall too", async () => {
  const { random } = Math;
  onTestFinished(() => void (Math.random = random));
  const hosts = (Math.random = () => 0.25);
  const place = pigFolder({
    'slow.mjs': 'await new Promise((done) => setTimeout(done, 50)); export default () => "hold";',
  });
  const drawn = new Set<number>();
  const timer = setInterval(() => drawn.add(Math.random()), 1);
  const botModules = {
    loose,
    slow: place.path('slow.mjs'),
    broken: () => 'fold',
    stuck(): string {
      for (;;);
    },
  };
  const { ratings } = await tournament({ game: pig, botModules, games: 2, rules, botTimeout: 0.1 });
  clearInterval(timer);
  expect(ratings.find(({ bot }) => bot === 'stuck')!.forfeits).toBeGreaterThan(0);
  expect([Math.random, [...drawn]]).toEqual([hosts, [0.25]]);
});
