import { isDeepStrictEqual } from 'node:util';
import { digestBytes } from '../core/digest.ts';
import { distinct } from '../core/lists.ts';
import { Random } from '../core/random.ts';
import type { RuleValues } from '../core/rule-table.ts';
import { nearMiss, quote, unknown } from '../core/wording.ts';
import { FactionDealer } from '../turns/factions.ts';
import { CodeFault, createGameStream, runTraced, seatName } from '../turns/match.ts';
import { assignFactions, createChance, setUp, type ModuleGame, type Setup, type State } from './adapter.ts';
import type { CheckedModule } from './checked-module.ts';
import { buildContent } from './content.ts';
import { checkGuess } from './guess-check.ts';
import { findFlaw, toJson } from './plain-data.ts';
import { findUserFrame, runWithinSeconds, TIMED_OUT } from './user-code.ts';

const MOST_GAMES = 20;
/** The trial is short, since every command begins with it: no game starts after so many moves in all. */
const MOVES_IN_ALL = 2000;
/** Only so many of a game's first moves get the costly checks. */
const MOVES_EXAMINED = 200;
const SECONDS = 20;

const UNSEEDED =
  'the same seed and moves gave another game. All chance must come from `random`, and all that changes must be in the state';

/**
 * Makes a prototype that tells of each read of a field that its object lacks. The object itself cannot be a proxy,
 * since states often hold the rules or a row, and a proxy cannot be copied. A copy drops the prototype.
 */
const watchMissingFields = (onRead: (key: string) => void): object =>
  new Proxy(Object.prototype, {
    get(prototype, key): unknown {
      if (typeof key === 'string' && !(key in prototype) && key !== 'toJSON') onRead(key);
      return Reflect.get(prototype, key);
    },
  });

/** Plays a module at random under its default rules, and throws the first fault that it finds. */
class Trial {
  /** The moves and results of all the games. They tell this module from one with the same text and other imports. */
  readonly transcript: string[] = [];
  /**
   * The unknown rule keys that the module read. It may read one on purpose, so they are only used to explain a fault.
   */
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
      const setup = this.setUp(seed % 2 === 1 ? min : max, seed);
      runTraced({ seed, factions: setup.context.factions }, moves, () => {
        try {
          const result = runWithinSeconds(SECONDS, () => this.play(seed, setup, moves));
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
      runWithinSeconds(SECONDS, () => checkGuess(this.module, this.setUp(seats, 1).context));
  }

  private addMissedRule(error: unknown): unknown {
    const [missed] = this.missedRules;
    if (!(error instanceof CodeFault) || missed === undefined) return error;
    const slip = unknown('rule', missed, Object.keys(this.game.rules.defaults));
    return new CodeFault(`${error.reason}\nBefore that, it read the ${slip}`, error.place);
  }

  /**
   * A misspelt column would be undefined, and give wrong games and no fault. So would `cost` for `Cost (gold)`, which is
   * `cost_gold`. A column of another sheet may be read on purpose.
   */
  private refuseMisspeltColumn(key: string): void {
    const columns = Object.values(this.module.sheets).flatMap((sheet) => sheet.columns);
    const meant = nearMiss(key, columns) ?? columns.find((column) => column.startsWith(`${key}_`));
    if (columns.includes(key) || meant === undefined) return;
    const place = findUserFrame(new Error().stack ?? '') ?? { file: this.module.file };
    throw new CodeFault(`it read the unknown column ${quote(key)}; did you mean ${quote(meant)}?`, place);
  }

  private setUp(seats: number, number: number): Setup {
    const fallback = watchMissingFields((key) => this.missedRules.add(key));
    const rowPrototype = watchMissingFields((key) => this.refuseMisspeltColumn(key));
    const rules = Object.setPrototypeOf({ ...this.game.rules.defaults }, fallback) as RuleValues;
    const names = Array.from({ length: seats }, (_, seat) => seatName(seat));
    const setup = setUp(rules, names, buildContent(this.module.sheets, rules, rowPrototype));
    const dealer = new FactionDealer(this.game.factions!.listNames(setup), seats);
    return assignFactions(setup, dealer.deal(0, number));
  }

  /**
   * Plays one game. A twin plays the same moves, each on a fresh copy of its state, which reveals anything that the
   * module keeps outside the state.
   */
  private play(seed: number, setup: Setup, moves: string[]): void {
    const { game, module } = this;
    const state = game.start(setup, createGameStream(seed), () => undefined);
    const first = this.copyPlainData(state.data);
    let twin = game.start(setup, createGameStream(seed));
    const random = new Random(seed);
    let hasChanged = false;

    while (state.seat !== undefined) {
      const legal = [...game.legalMoves(state)];
      const isExamined = moves.length < MOVES_EXAMINED;
      if (isExamined) {
        twin = { ...twin, data: this.copyPlainData(twin.data) };
        this.checkTwin(state, twin, legal);
        this.checkMoveTexts(legal);
        this.checkQueries(state, legal, seed);
        if (module.module.guess) this.checkGuessKeepsView(state, legal, seed);
      }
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

  private checkTwin(state: State, twin: State, legal: readonly string[]): void {
    const data = this.copyPlainData(state.data);
    const hasSameTurn = twin.seat === state.seat && isDeepStrictEqual([...this.game.legalMoves(twin)], legal);
    if (!hasSameTurn || !this.isAlike(twin.data, data)) throw this.module.fault(UNSEEDED);
  }

  private checkMoveTexts(legal: readonly string[]): void {
    const unwritable = legal.find((move) => !/^\S(.*\S)?$/.test(move));
    if (unwritable !== undefined)
      throw this.module.fault(
        `the move ${quote(unwritable)} must be one line, not empty, with no space at its ends`,
      );
  }

  /** Bots differ in how often they call these members. If a call changed the state, a replay would be another game. */
  private checkQueries(state: State, legal: readonly string[], seed: number): void {
    const { game } = this;
    const seat = state.seat! - 1;
    const before = this.copyPlainData(state.data);
    const queries = {
      view: () => this.copyPlainData(game.view(state, seat), 'view'),
      moves: () => game.legalMoves(state),
      components: () => game.components!.listUsed(state, new Random(seed, state.length).pick(legal)),
      evaluate: () => game.evaluate?.(state, seat),
    };
    for (const [member, ask] of Object.entries(queries)) {
      ask();
      if (!this.isAlike(state.data, before))
        throw this.module.fault(`\`${member}\` changed the state, which only \`apply\` may`);
    }
  }

  private checkGuessKeepsView({ data, setup, seat }: State, legal: readonly string[], seed: number): void {
    const { module } = this;
    const { context } = setup;
    const view = this.copyPlainData(module.view(data, seat!, context), 'view');
    const guess = module.guess(data, seat!, createChance(setup, new Random(seed)));
    const shown = [
      module.view(guess, seat!, context),
      module.turn(guess, context),
      [...module.moves(guess, context)],
    ];
    if (!this.isAlike(shown, [view, seat, legal]))
      throw module.fault(
        `\`guess\` changed what seat ${seat!} can see or play; it may change only what \`view\` hides`,
      );
  }

  /**
   * Compares two states. If they differ, their copies decide, since copying gives an object with no prototype the usual
   * one.
   */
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

/** Checks a module by playing it, and gives a digest of how it played and of its rows. */
export function tryOut(game: ModuleGame, module: CheckedModule): string {
  const trial = new Trial(game, module);
  trial.run();
  // The rows are included, since random games may never use a card that has changed.
  const content = Object.entries(buildContent(module.sheets, game.rules.defaults));
  return digestBytes(toJson([...trial.transcript, ...content]));
}
