// Makes a game module of a boardgame.io game, which boardgame.io's own reducer then plays. Written for version 0.50.
import type { ActionShape, AiEnumerate, Ctx, Game, Plugin, State } from 'boardgame.io';
import {
  CreateGameReducer,
  getFilterPlayerView,
  InitializeGame,
  ProcessGameConfig,
} from 'boardgame.io/internal';
import type { GameModule } from 'league-sim';

/** A game as sim holds it. A seat's view has the same fields, as that player's client would get them. */
export interface Position<G> {
  G: G;
  ctx: Ctx;
  plugins: State['plugins'];
}

type Module<G> = GameModule<Position<G>>;
type Action = ActionShape.MakeMove | ActionShape.GameEvent;

/** Any members of a game module, such as `rules`, `guess` or `bots`, which win over the adapter's. */
export interface Options<G> extends Partial<Module<G>> {
  /** Makes the second argument of the game's `setup`. This is how rules, sheets and factions reach the game. */
  readonly setupData?: (context: Omit<Parameters<Module<G>['start']>[0], 'random'>) => unknown;
}

/** What the adapter uses of the random plugin's private class. */
interface RandomSource {
  _random(): number;
  api(): object;
}

/** sim's stream for the game that is being set up or moved in. */
let draw: () => number;

/**
 * Takes the place of the random plugin, with the same functions over sim's stream. No seed is then left in the state,
 * from which `search` would know the coming dice.
 */
function createRandomPlugin(): Plugin {
  // The package does not export the class, but hands an instance to every `setup`.
  const apis: { _private?: object }[] = [];
  InitializeGame({ game: { setup: ({ random }) => void apis.push(random as object) } });
  const Random = apis[0]?._private?.constructor as (new () => RandomSource) | undefined;
  if (!Random || !('_random' in new Random()))
    throw new Error('this adapter does not know this version of boardgame.io');
  return { name: 'random', api: () => Object.assign(new Random(), { _random: () => draw() }).api() };
}

function toAction(choice: AiEnumerate[number], playerID: string): Action {
  if ('payload' in choice) return { ...choice, payload: { ...choice.payload, playerID } };
  const call = { args: choice.args, playerID, credentials: undefined };
  return 'move' in choice
    ? { type: 'MAKE_MOVE', payload: { ...call, type: choice.move } }
    : { type: 'GAME_EVENT', payload: { ...call, type: choice.event } };
}

/** `place 4`, `play ogre {"x":1}` or `event endTurn`. Only a word loses its quotes, so that `"1"` is not `1`. */
function formatAction({ type, payload }: Action): string {
  const args: unknown[] = payload.args === undefined ? [] : [payload.args].flat();
  const isWord = (arg: unknown): arg is string =>
    typeof arg === 'string' && /^(?!(true|false|null)$)\p{L}[\p{L}\d_-]*$/u.test(arg);
  const words = [payload.type, ...args.map((arg) => (isWord(arg) ? arg : JSON.stringify(arg ?? null)))];
  return (type === 'GAME_EVENT' ? ['event', ...words] : words).join(' ');
}

function readWinners(ctx: Ctx): number[] {
  const gameover = ctx.gameover as { winner?: unknown; draw?: unknown } | null;
  if (gameover?.draw === true) return [];
  const seats = [gameover?.winner].flat().map((id) => (/^\d+$/.test(String(id)) ? Number(id) + 1 : NaN));
  if (seats.every((seat) => seat <= ctx.numPlayers)) return seats;
  throw new Error(
    `the game ended with ${JSON.stringify(gameover)}, and not with { winner: playerID } or { draw: true }; ` +
      'give the adapter a function `winners`',
  );
}

export function fromBoardgameIo<G, Apis extends Record<string, unknown>>(
  original: Game<G, Apis>,
  { setupData, ...members }: Options<G> = {},
): Module<G> {
  const { name = 'game', minPlayers, maxPlayers, ai, playerView, plugins = [] } = original;
  if (!ai) throw new Error('the game needs `ai.enumerate`, which lists its legal moves');
  const seats = members.seats ?? (minPlayers && maxPlayers && { min: minPlayers, max: maxPlayers });
  if (!seats) throw new Error('give the game `minPlayers` and `maxPlayers`, or give the adapter `seats`');

  const game = ProcessGameConfig({
    ...(original as Game),
    disableUndo: true,
    plugins: [...plugins, createRandomPlugin()],
  });
  const reduce = CreateGameReducer({ game });
  const filter = getFilterPlayerView(game);
  const toState = (position: Position<G>): State<G> => ({ ...position, _stateID: 0, _undo: [], _redo: [] });
  const toPosition = ({ G, ctx, plugins }: Position<G>): Position<G> => ({ G, ctx, plugins });

  /** Of several active players, the first who has a move goes first. */
  function findMover({ G, ctx }: Position<G>): string {
    if (!ctx.activePlayers) return ctx.currentPlayer;
    const active = Object.keys(ctx.activePlayers);
    return active.find((id) => ai!.enumerate(G, ctx, id).length > 0) ?? active[0] ?? ctx.currentPlayer;
  }

  function listActions(position: Position<G>): Action[] {
    const playerID = findMover(position);
    return ai!.enumerate(position.G, position.ctx, playerID).map((choice) => toAction(choice, playerID));
  }

  function view(position: Position<G>, seat: number): Position<G> {
    const { args } = filter(String(seat - 1), { type: 'update', args: ['', toState(position)] });
    return toPosition(args[1] as State<G>);
  }

  return {
    name,
    seats,
    start({ random, ...context }) {
      draw = random;
      return toPosition(InitializeGame({ game, numPlayers: context.seats, setupData: setupData?.(context) }));
    },
    turn: (position) => (position.ctx.gameover === undefined ? Number(findMover(position)) + 1 : undefined),
    moves: (position) => listActions(position).map(formatAction),
    apply(position, move, { random }) {
      draw = random;
      const action = listActions(position).find((one) => formatAction(one) === move)!;
      const next = reduce(toState(position), action);
      const refusal = next.transients?.error?.type;
      if (refusal) throw new Error(`\`ai.enumerate\` lists "${move}", which the game refuses: ${refusal}`);
      Object.assign(position, toPosition(next));
    },
    winners: ({ ctx }) => readWinners(ctx),
    summary: ({ G }) => JSON.stringify(G),
    // With a `view` and no `guess`, sim refuses `search`, which would otherwise play on the hidden state.
    ...((playerView !== undefined || plugins.some((plugin) => plugin.playerView)) && { view }),
    ...members,
  };
}
