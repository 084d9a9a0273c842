import { isDeepStrictEqual } from 'node:util';
import { digestBytes } from '../core/digest.ts';
import { distinct } from '../core/lists.ts';
import { Random } from '../core/random.ts';
import type { RuleValues } from '../core/rule-table.ts';
import { quote, unknown } from '../core/wording.ts';
import { CodeFault, traced } from '../turns/faults.ts';
import { createGameStream, seatName } from '../turns/match.ts';
import { createChance, setUp, type ModuleGame, type Setup, type State } from './adapter.ts';
import type { CheckedModule } from './checked-module.ts';
import { checkGuess } from './guess-check.ts';
import { findFlaw, toJson } from './plain-data.ts';
import { runWithinSeconds, TIMED_OUT } from './user-code.ts';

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
  /** The keys that the module looked for among its rules in vain. It may do so on purpose, so this only explains a fault. */
  private readonly missedRules = new Set<string>();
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
        try {
          const result = runWithinSeconds(SECONDS, () => this.play(seed, seed % 2 === 1 ? min : max, moves));
          if (result === TIMED_OUT)
            throw this.module.fault(
              `one game took over ${SECONDS} seconds; does one of its functions loop for ever?`,
            );
        } catch (error) {
          throw this.addMissedRule(error);
        }
      });
      this.played += moves.length;
      this.transcript.push(toJson(moves));
    }
    // A slow game has passed the checks above, so it is not refused for running out of time in this one.
    for (const seats of distinct([min, max]))
      runWithinSeconds(SECONDS, () => checkGuess(this.module, this.setUp(seats).context));
  }

  private addMissedRule(error: unknown): unknown {
    const [missed] = this.missedRules;
    if (!(error instanceof CodeFault) || missed === undefined) return error;
    const slip = unknown('rule', missed, Object.keys(this.game.rules.defaults));
    return new CodeFault(`${error.reason}\nBefore that, it read the ${slip}`, error.place);
  }

  private setUp(seats: number): Setup {
    // A proxy cannot be copied, and states often hold the rules. So it stands behind them, as their prototype.
    const fallback = new Proxy(Object.prototype, {
      get: (prototype, key): unknown => {
        if (typeof key === 'string' && !(key in prototype) && key !== 'toJSON') this.missedRules.add(key);
        return Reflect.get(prototype, key);
      },
    });
    const rules = Object.setPrototypeOf({ ...this.game.rules.defaults }, fallback) as RuleValues;
    const names = Array.from({ length: seats }, (_, seat) => seatName(seat));
    return setUp(rules, names);
  }

  /** A twin plays along on a fresh copy of its state, which shows up whatever is kept outside that. */
  private play(seed: number, seats: number, moves: string[]): void {
    const { game, module } = this;
    const setup = this.setUp(seats);
    const state = game.start(setup, createGameStream(seed), () => undefined);
    const first = this.copyPlainData(state.data);
    let twin = game.start(setup, createGameStream(seed));
    const random = new Random(seed);
    let hasChanged = false;

    while (state.seat !== undefined) {
      const legal = [...game.legalMoves(state)];
      const isExamined = moves.length < MOVES_EXAMINED;
      if (isExamined) twin = this.examine(state, twin, legal, seed);
      moves.push(random.pick(legal));
      game.apply(state, moves.at(-1)!);
      if (isExamined) game.apply(twin, moves.at(-1)!);
      hasChanged ||= !this.isAlike(state.data, first);
      if (!hasChanged && moves.length === MOVES_EXAMINED)
        throw module.fault(
          'the game never ends, as no move changes the state; `apply` must change it in place, and at once',
        );
    }
    this.copyPlainData(state.data);
    if (moves.length <= MOVES_EXAMINED && !this.isAlike(state.data, twin.data)) throw module.fault(UNSEEDED);
    const figures = game.measures(setup).map((measure) => measure.count(state));
    this.transcript.push(toJson([game.outcome(state), game.summary(state), figures]));
    if (!this.isAlike(game.start(setup, createGameStream(seed)).data, first))
      throw module.fault(
        'after this game, the same seed gave another start; `start` must build all of the state afresh',
      );
  }

  /** Gives the twin's copy. */
  private examine(state: State, twin: State, legal: readonly string[], seed: number): State {
    const { game, module } = this;
    const copy = { ...twin, data: this.copyPlainData(twin.data) };
    const before = this.copyPlainData(state.data);
    const hasSameTurn = copy.seat === state.seat && isDeepStrictEqual([...game.legalMoves(copy)], legal);
    if (!hasSameTurn || !this.isAlike(copy.data, before)) throw module.fault(UNSEEDED);

    const unwritable = legal.find((move) => !/^\S(.*\S)?$/.test(move));
    if (unwritable !== undefined)
      throw module.fault(
        `the move ${quote(unwritable)} must be one line, not empty, with no space at its ends`,
      );

    // Bots differ in how often they ask these, so a replay would be another game.
    const asked = <Answer>(member: string, ask: () => Answer): Answer => {
      const answer = ask();
      if (this.isAlike(state.data, before)) return answer;
      throw module.fault(`\`${member}\` changed the state, which only \`apply\` may`);
    };
    const seat = state.seat! - 1;
    const view = this.copyPlainData(
      asked('view', () => game.view(state, seat)),
      'view',
    );
    asked('moves', () => game.legalMoves(state));
    asked('components', () => game.components!.listUsed(state, new Random(seed, state.length).pick(legal)));
    if (game.evaluate) asked('evaluate', () => game.evaluate!(state, seat));

    if (module.module.guess) {
      const { context } = state.setup;
      const guess = module.guess(state.data, seat + 1, createChance(state.setup, new Random(seed)));
      const shown = [
        module.view(guess, seat + 1, context),
        module.turn(guess, context),
        [...module.moves(guess, context)],
      ];
      if (!this.isAlike(shown, [view, state.seat, legal]))
        throw module.fault(
          `\`guess\` changed what seat ${seat + 1} can see or play; it may change only what \`view\` hides`,
        );
    }
    return copy;
  }

  /** Copies are compared where the data differ, since a copy gives an object with no prototype the usual one. */
  private isAlike(one: object, other: object): boolean {
    return (
      isDeepStrictEqual(one, other) || isDeepStrictEqual(this.copyPlainData(one), this.copyPlainData(other))
    );
  }

  private copyPlainData(data: object, what = 'state'): object {
    const flaw = findFlaw(data, what);
    if (flaw === undefined) return this.module.copy(data, `the ${what}`);
    throw this.module.fault(`the ${what} cannot be copied, so it is not plain data: ${flaw}`);
  }
}

/** Checks a module by playing it, and gives a digest of how it played. */
export function tryOut(game: ModuleGame, module: CheckedModule): string {
  const trial = new Trial(game, module);
  trial.run();
  return digestBytes(toJson(trial.transcript));
}
