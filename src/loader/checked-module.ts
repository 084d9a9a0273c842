import { inspect } from 'node:util';
import type { Turn } from '../turns/bots.ts';
import { CodeFault } from '../turns/match.ts';
import type { Sheets } from './content.ts';
import type { ChanceContext, GameContext, LoadedModule } from './game-module.ts';
import { isObject } from './plain-data.ts';
import { findUserFrame, toCodeFault, withMathRandom } from './user-code.ts';

const LARGEST_FIGURE = 1e12;

const isData = (value: unknown): value is object => isObject(value) && !(value instanceof Promise);
const isText = (value: unknown): value is string => typeof value === 'string';
const isSeat = (value: unknown, { seats }: GameContext): value is number =>
  Number.isInteger(value) && (value as number) >= 1 && (value as number) <= seats;
const isListOf = <Item>(value: unknown, isItem: (item: unknown) => item is Item): value is Item[] =>
  Array.isArray(value) && value.every(isItem);
const isNumber = (value: unknown): value is number => Number.isFinite(value);
const isFigure = (value: unknown): value is number => isNumber(value) && Math.abs(value) <= LARGEST_FIGURE;

/** Calls a game module, and turns what it throws, or an answer of the wrong kind, into a fault that names the cause. */
export class CheckedModule {
  constructor(
    readonly module: LoadedModule,
    readonly file: string,
    readonly sheets: Sheets = {},
  ) {}

  fault(reason: string): CodeFault {
    return new CodeFault(reason, { file: this.file });
  }

  start(context: ChanceContext): object {
    const state = this.call('start', () => this.module.start(context));
    return isData(state) ? state : this.refuse('start', 'the state, as an object', state);
  }

  turn(state: object, context: GameContext): number | undefined {
    const seat = this.call('turn', () => this.module.turn(state, context)) ?? undefined;
    if (seat === undefined || isSeat(seat, context)) return seat;
    return this.refuse('turn', `a seat from 1 to ${context.seats}, or undefined once the game is over`, seat);
  }

  moves(state: object, context: GameContext): readonly string[] {
    const moves = this.call('moves', () => this.module.moves(state, context));
    if (!isListOf(moves, isText)) return this.refuse('moves', 'a list of strings', moves);
    if (moves.length > 0) return moves;
    const seat = this.turn(state, context)!;
    throw this.fault(
      `it is the turn of seat ${seat}, but it has no moves; end the game, or offer a move such as "pass"`,
    );
  }

  apply(state: object, move: string, context: ChanceContext): void {
    this.call('apply', () => this.module.apply(state, move, context));
  }

  winners(state: object, context: GameContext): readonly number[] {
    const winners = this.call('winners', () => this.module.winners(state, context));
    if (isListOf(winners, (seat) => isSeat(seat, context))) return winners;
    return this.refuse('winners', `a list of seats from 1 to ${context.seats}, empty for a draw`, winners);
  }

  scores(state: object, context: GameContext): readonly number[] | undefined {
    if (!this.module.scores) return undefined;
    const scores = this.call('scores', () => this.module.scores!(state, context));
    if (isListOf(scores, isFigure) && scores.length === context.seats) return scores;
    return this.refuse('scores', 'one number a seat, of at most 12 digits', scores);
  }

  view(state: object, seat: number, context: GameContext): object {
    if (!this.module.view) return state;
    const view = this.call('view', () => this.module.view!(state, seat, context));
    return isData(view) ? view : this.refuse('view', 'an object', view);
  }

  copy(data: object, what = 'the state', copier = (): object => structuredClone(data)): object {
    try {
      return copier();
    } catch (error) {
      throw this.fault(`${what} cannot be copied, so it is not plain data: ${(error as Error).message}`);
    }
  }

  /** A caller that guesses at one state many times passes that state's `copier`. */
  guess(state: object, seat: number, context: ChanceContext, copier?: () => object): object {
    const { module } = this;
    if (module.view && !module.guess)
      throw this.fault('search would see what `view` hides; add a `guess` that draws it afresh');
    const copy = this.copy(state, 'the state', copier);
    // A module may change the copy or return a new state. Other values, such as the list that a shuffle returns, are
    // ignored.
    const returned = this.call<unknown>('guess', () => module.guess?.(copy, seat, context));
    return isData(returned) && Object.keys(copy).every((field) => field in returned) ? returned : copy;
  }

  evaluate(state: object, seat: number, context: GameContext): number {
    const worth = this.call('evaluate', () => this.module.evaluate!(state, seat, context));
    if (this.module.objective === 'score')
      return isNumber(worth) ? worth : this.refuse('evaluate', 'the score to expect, as a number', worth);
    return isNumber(worth) && worth >= 0 && worth <= 1
      ? worth
      : this.refuse('evaluate', 'a number from 0 to 1', worth);
  }

  measure(name: string, state: object, context: GameContext): number | boolean | undefined {
    const member = `measures.${name}`;
    const value = this.call(member, () => this.module.measures![name]!(state, context)) ?? undefined;
    if (value === undefined || typeof value === 'boolean' || isFigure(value)) return value;
    return this.refuse(member, 'a number of at most 12 digits, true, false or undefined', value);
  }

  uses(name: string, state: object, move: string, context: GameContext): boolean {
    const member = `components.${name}`;
    const answer = this.call<unknown>(member, () => this.module.components![name]!(state, move, context));
    return typeof answer === 'boolean' ? answer : this.refuse(member, 'true or false', answer);
  }

  choose(bot: string, turn: Turn): unknown {
    return this.call(`bots.${bot}`, () => this.module.bots![bot]!(turn), turn.random);
  }

  story(state: object, played: { seat: number; name: string; move: string }, context: GameContext): string {
    if (!this.module.story) return `${played.name}: ${played.move}`;
    const line = this.call('story', () => this.module.story!(state, played, context));
    return isText(line) ? line : this.refuse('story', 'a string', line);
  }

  summary(state: object, context: GameContext): string | undefined {
    if (!this.module.summary) return undefined;
    const text = this.call('summary', () => this.module.summary!(state, context));
    return isText(text) ? text : this.refuse('summary', 'a string', text);
  }

  /** Stands in for `Math.random` in all of the module but its bots. */
  private readonly refuseDraw = (): never => {
    throw new CodeFault(
      'chance must come from `random`, which `start`, `apply` and `guess` are given, and not from Math.random',
      findUserFrame(new Error().stack ?? '') ?? { file: this.file },
    );
  };

  private call<Result>(member: string, work: () => Result, draw: () => number = this.refuseDraw): Result {
    try {
      return withMathRandom(draw, work);
    } catch (error) {
      throw toCodeFault(error, `\`${member}\``, this.file);
    }
  }

  private refuse(member: string, expected: string, found: unknown): never {
    const shown = inspect(found, { depth: 1, breakLength: Infinity, maxArrayLength: 8, maxStringLength: 40 });
    throw this.fault(`\`${member}\` must return ${expected}, not ${shown}`);
  }
}
