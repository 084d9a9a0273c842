// Tests the example adapter against the real package.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Game } from 'boardgame.io';
import { describe, expect, it } from 'vitest';
import { Random } from '../core/random.ts';
import { play, type GameModule } from '../index.ts';
import { ROOT, workspace } from '../testing/command.ts';

const EXAMPLE = join(ROOT, 'examples/boardgame-io');
const require = createRequire(import.meta.url);
const { Client } =
  require('boardgame.io/client') as typeof import('boardgame.io/dist/types/packages/client.js');
const { PluginPlayer } =
  require('boardgame.io/plugins') as typeof import('boardgame.io/dist/types/packages/plugins.js');

type Module = GameModule<{ G: object; plugins: object }>;
const { fromBoardgameIo } = (await import(join(EXAMPLE, 'adapter.ts'))) as {
  fromBoardgameIo: (game: Game, options?: object) => Module;
};
const { SealedBids } = (await import(join(EXAMPLE, 'bids.ts'))) as { SealedBids: Game };
const { default: bids } = (await import(join(EXAMPLE, 'module.ts'))) as { default: Module };

/** The first player calls a coin, which is tossed afterwards. */
const COIN: Game = {
  minPlayers: 2,
  maxPlayers: 2,
  moves: {
    call: ({ random, events }, side) => events.endGame({ winner: random.Die(2) === side ? '0' : '1' }),
  },
  ai: { enumerate: () => [1, 2].map((side) => ({ move: 'call', args: [side] })) },
};
const playFirst = (game: Module, bot = 'first', seed = 1) =>
  play({ seed, seats: [{ bot }, { bot }] }, { game });

describe('the adapter for boardgame.io', () => {
  it.each([2, 3, 4])(
    "plays as the package's own client does, given the same draws, with %i seats",
    (seats) => {
      const setup: Game['setup'] = ({ random }) => Array.from({ length: 40 }, () => random.Number());
      const draws = [...(Client({ game: { seed: seats, setup }, debug: false }).getState()!.G as number[])];
      const context = {
        rules: { hand_size: 3 },
        content: {},
        seats,
        factions: [],
        random: () => draws.shift()!,
      };
      const client = Client({ game: { ...SealedBids, seed: seats }, numPlayers: seats, debug: false });
      const [state, random] = [bids.start(context), new Random(seats)];
      let moves = 0;
      for (let seat; (seat = bids.turn(state, context)); moves++) {
        client.updatePlayerID(String(seat - 1));
        expect(bids.view!(state, seat, context).G).toEqual(client.getState()!.G);
        const move = random.pick(bids.moves(state, context));
        bids.apply(state, move, context);
        client.moves.bid!(Number(move.split(' ')[1]));
      }
      const { G, ctx } = client.store.getState() as { G: object; ctx: { gameover: { winner?: string } } };
      expect([moves, state.G]).toEqual([3 * seats, G]);
      const { winner } = ctx.gameover;
      expect(bids.winners(state, context)).toEqual(winner === undefined ? [] : [Number(winner) + 1]);
    },
  );

  it("tosses by sim's seed, and leaves search no way to foresee a toss", () => {
    const game = fromBoardgameIo({ ...COIN, seed: 'fixed' });
    const listWinners = () =>
      Array.from({ length: 40 }, (_, seed) => playFirst(game, 'search:4', seed).winners[0]);
    const winners = listWinners();
    expect(Math.abs(winners.filter((seat) => seat === 1).length - 20)).toBeLessThan(10);
    expect(listWinners()).toEqual(winners);
  });

  it("shows a bot only what the game's and the plugins' playerView leave", () => {
    const secrets = PluginPlayer({
      setup: (id) => `card of ${id}`,
      playerView: (all, id) => ({ [id!]: all[id!]! }),
    });
    const game = fromBoardgameIo({
      ...COIN,
      setup: () => ({ open: 'table', secret: 'deck' }),
      playerView: ({ G }) => ({ open: (G as { open: string }).open }),
      plugins: [secrets],
    });
    let seen = '';
    const spy = ({ view, moves }: { view: object; moves: readonly string[] }) => {
      seen = JSON.stringify(view);
      return moves[0]!;
    };
    play({ seats: [{ bot: 'spy' }, {}] }, { game, bots: { spy } });
    expect(seen.match(/table|deck|card of \d|seed/g)).toEqual(['table', 'card of 0']);
    expect(() => playFirst(game, 'search')).toThrow('add a `guess`');
  });

  it('has a guess refused that keeps a sealed bid', { tags: ['slow'] }, () => {
    const guess: Module['guess'] = (state, seat, context) => {
      const { bids: sealed } = state.G as { bids: unknown };
      bids.guess!(state, seat, context);
      Object.assign(state.G, { bids: sealed });
    };
    expect(() => playFirst({ ...bids, guess })).toThrow(/does not redraw .*state\.G\.bids/);
  });

  it('writes events and arguments so that no two are alike', () => {
    const enumerate = () => [{ move: 'call', args: [1, '1', 'ox', 'true', { x: 1 }] }, { event: 'endTurn' }];
    const game = fromBoardgameIo({ ...COIN, ai: { enumerate } });
    const moves = [['event endTurn'], ['call 1 "1" ox "true" {"x":1}']];
    expect(play({ seats: moves.map((list) => ({ moves: list })) }, { game }).end).toBe('win');
  });

  it.each<[string, Partial<Game>]>([
    ['needs `ai.enumerate`', { ai: undefined }],
    ['give the adapter `seats`', { maxPlayers: undefined }],
    ['lists "fold", which the game refuses', { ai: { enumerate: () => [{ move: 'fold' }] } }],
    ['ended with {"loser":"0"}', { moves: { call: ({ events }) => events.endGame({ loser: '0' }) } }],
  ])('refuses a game with: %s', (message, changes) => {
    expect(() => playFirst(fromBoardgameIo({ ...COIN, ...changes }))).toThrow(message);
  });

  it('gives the same results on any workers', { tags: ['slow'] }, () => {
    const place = workspace();
    const flags = ['--game', join(EXAMPLE, 'module.ts'), '--sweep', 'hand_size=2,4', '--games', '60'];
    for (const count of ['1', '2']) place.sim('balance', ...flags, '--workers', count, '--out', count);
    expect(place.read('1/results.json')).toBe(place.read('2/results.json'));
  });
});
