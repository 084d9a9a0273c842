import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { Random } from '../core/random.ts';
import { quote } from '../core/wording.ts';
import { CodeFault, traced } from '../turns/faults.ts';
import { gameStream, seatName } from '../turns/match.ts';
import { setUp, type ModuleGame, type State } from './adapter.ts';
import type { CheckedModule } from './checked-module.ts';
import { toJson } from './plain-data.ts';
import { TIMED_OUT, withinSeconds } from './time-limit.ts';
import { faultFrom } from './user-error.ts';

const MOST_GAMES = 20;
/** The trial is short, since every command begins with it: no game starts after so many moves in all. */
const MOVES_IN_ALL = 2000;
/** Only so many of a game's first moves get the costly checks. */
const MOVES_EXAMINED = 200;
const SECONDS = 20;

const UNSEEDED =
  'the same seed and moves gave another game. All chance must come from `random`, and all that changes must be in the state';

/** Plays a module at random under its default rules, and throws the first fault that it finds. */
class Trial {
  /** All that happened, which tells this module from one whose imports differ. */
  readonly transcript: string[] = [];
  private played = 0;

  constructor(
    private readonly game: ModuleGame,
    private readonly module: CheckedModule,
  ) {}

  run(): void {
    const { min, max } = this.game.seats(this.game.rules.defaults);
    for (let seed = 1; seed <= MOST_GAMES && (seed <= 2 || this.played < MOVES_IN_ALL); seed++) {
      const moves: string[] = [];
      traced(seed, moves, () => {
        const result = withinSeconds(SECONDS, () => this.play(seed, seed % 2 === 1 ? min : max, moves));
        if (result === TIMED_OUT)
          throw this.module.fault(
            `one game took over ${SECONDS} seconds; does one of its functions loop for ever?`,
          );
      });
      this.played += moves.length;
      this.transcript.push(toJson(moves));
    }
  }

  /** A twin plays along on a fresh copy of its state, which shows up whatever is kept outside that. */
  private play(seed: number, seats: number, moves: string[]): void {
    const { game } = this;
    const names = Array.from({ length: seats }, (_, seat) => seatName(seat));
    const setup = setUp(game.rules.defaults, names);
    const state = game.start(setup, gameStream(seed), () => undefined);
    let twin = game.start(setup, gameStream(seed));
    const first = this.copyOf(state.data, 'the state');
    const random = new Random(seed);
    let hasChanged = false;

    while (state.seat !== undefined) {
      const legal = game.legalMoves(state);
      const isExamined = moves.length < MOVES_EXAMINED;
      if (isExamined) twin = this.examine(state, twin, legal, seed);
      moves.push(random.pick(legal));
      game.apply(state, moves.at(-1)!);
      if (isExamined) game.apply(twin, moves.at(-1)!);
      hasChanged ||= !isDeepStrictEqual(state.data, first);
      if (!hasChanged && moves.length === MOVES_EXAMINED)
        throw this.module.fault(
          'the game never ends, as no move changes the state; `apply` must change it in place',
        );
    }
    if (moves.length <= MOVES_EXAMINED && !isDeepStrictEqual(state.data, twin.data))
      throw this.module.fault(UNSEEDED);
    this.copyOf(state.data, 'the state');
    const figures = game.measures(setup).map((measure) => measure.count(state));
    this.transcript.push(toJson([game.outcome(state), game.summary(state), figures]));
  }

  /** Gives the twin's copy. */
  private examine(state: State, twin: State, legal: readonly string[], seed: number): State {
    const { game, module } = this;
    const copy = { ...twin, data: this.copyOf(twin.data, 'the state') };
    const seat = state.seat! - 1;
    const view = this.copyOf(game.view(state, seat), 'the view');
    game.evaluate?.(state, seat);
    const isAlike = copy.seat === state.seat && isDeepStrictEqual(game.legalMoves(copy), legal);
    if (!isAlike || !isDeepStrictEqual(copy.data, state.data)) throw module.fault(UNSEEDED);

    const unwritable = legal.find((move) => !/^\S(.*\S)?$/.test(move));
    if (unwritable !== undefined)
      throw module.fault(
        `the move ${quote(unwritable)} must be one line, not empty, with no space at its ends`,
      );
    if (module.module.guess) {
      const guess = game.guess(state, seat, new Random(seed));
      if (
        !isDeepStrictEqual(
          [game.view(guess, seat), guess.seat, game.legalMoves(guess)],
          [view, state.seat, legal],
        )
      )
        throw module.fault(
          `\`guess\` changed what seat ${seat + 1} can see or play; it may change only what \`view\` hides`,
        );
    }
    return copy;
  }

  private copyOf(data: object, what: string): object {
    const copy = this.module.copy(data, what);
    if (!isDeepStrictEqual(copy, data))
      throw this.module.fault(
        `${what} cannot be copied, so it is not plain data: an instance of a class loses its methods`,
      );
    try {
      toJson(data);
    } catch {
      throw this.module.fault(
        `${what} cannot be written as JSON, since it refers to itself; keep ids in place of objects`,
      );
    }
    return copy;
  }
}

/** Checks a module by playing it, and gives a digest of how it played. */
export function tryOut(game: ModuleGame, module: CheckedModule): string {
  const { random } = Math;
  Math.random = (): never => {
    const { place } = faultFrom(new Error(), '', module.file);
    throw new CodeFault(
      'chance must come from `random`, which `start` and `apply` are given, and not from Math.random',
      place,
    );
  };
  try {
    const trial = new Trial(game, module);
    trial.run();
    return hash('sha256', toJson(trial.transcript));
  } finally {
    Math.random = random;
  }
}
