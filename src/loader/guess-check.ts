// Refuses a module whose `guess` would let `search` know something that `view` hides.
//
// Each game here is played beside a twin: the same game with some other draws, or other moves of the other seats, that
// has looked the same to one seat after every move. Nothing that the seat knows tells the two apart, so a sound `guess`
// gives each result as often from the one as from the other. What the seat has seen or can deduce is alike in both.
import { unlessRefused } from '../core/input-error.ts';
import { Random } from '../core/random.ts';
import type { CheckedModule } from './checked-module.ts';
import type { ChanceContext, GameContext } from './game-module.ts';
import { isObject, toJson } from './plain-data.ts';

const [FEWEST_GAMES, MOST_GAMES] = [4, 200];
/** No game beyond the fewest starts after so many states have been made. */
const MOST_STATES = 3000;
const LONGEST_GAME = 1000;
/**
 * The share of a twin's draws that is changed; games take these in turn. Few changes keep a twin alike for longer, and
 * many changes test more parts of the state.
 */
const SHARES_CHANGED = [1, 1 / 4, 1 / 16];
const MOST_DRAWS_CHANGED = 64;
/**
 * The guesses made at each of the two games. A sound `guess` keeps a fact in all of them with a chance of at most
 * 4^-24.
 */
const GUESSES = 24;
/**
 * To see whether a fact affects play, each legal move starts a playout. These bound the playouts and their total moves.
 */
const PLAYOUTS = { fewest: 16, mostMoves: 2000 };
/**
 * A fact that did not affect play in this many positions is taken for a mere record, such as a count for `measures`.
 */
const MOST_TRIES = 30;

/** One step of a game: its start, which has no move, or a move. */
interface GameStep {
  readonly move: string | undefined;
  readonly draws: readonly number[];
}

/** Names a fact without its list indexes, so that facts which differ only in those are tested as one kind. */
const nameKind = (fact: StateFact): string => describeFact(fact).replace(/\d+/g, '');

class GuessCheck {
  private readonly random = new Random(0);
  private states = 0;
  /** For each kind of fact, the number of positions in which it did not affect play. */
  private readonly tries = new Map<string, number>();

  constructor(
    private readonly module: CheckedModule,
    private readonly context: GameContext,
  ) {}

  run(): void {
    const { seats } = this.context;
    for (let game = 0; game < MOST_GAMES && (game < FEWEST_GAMES || this.states < MOST_STATES); game++) {
      const seat = seats - (game % seats);
      const share = SHARES_CHANGED[Math.floor(game / seats) % SHARES_CHANGED.length]!;
      // No seed replays these games, so any other fault is left to a game that can be traced.
      const leak = unlessRefused(() => this.findLeak(seat, share));
      if (leak)
        throw this.module.fault(
          `\`guess\` does not redraw ${describeFact(leak)}, which seat ${seat} cannot see, so search would know it. ` +
            'Draw it afresh, in the state that `guess` is given, or show it in `view`',
        );
    }
  }

  /** Plays one game at random, and examines the turns of a seat. */
  private findLeak(seat: number, share: number): StateFact | undefined {
    const { module, context } = this;
    let draws: number[] = [];
    const real = module.start(this.drawFrom(draws));
    let twin = this.makeTwin(undefined, { move: undefined, draws }, real, seat, share);
    for (let moves = 0, mover; moves < LONGEST_GAME && (mover = module.turn(real, context)); moves++) {
      const leak = twin && mover === seat ? this.examine(real, twin, seat) : undefined;
      if (leak) return leak;
      const before = twin ?? module.copy(real);
      const move = this.random.pick(module.moves(real, context));
      module.apply(real, move, this.drawFrom((draws = [])));
      twin = this.makeTwin(before, { move, draws }, real, seat, share);
    }
    return undefined;
  }

  /** Applies the real game's step to the twin, with changes to its move and draws where the seat cannot see them. */
  private makeTwin(
    before: object | undefined,
    taken: GameStep,
    real: object,
    seat: number,
    share: number,
  ): object | undefined {
    const { module, context, random } = this;
    const seen = this.observe(real, seat);
    const legal = before ? module.moves(before, context) : [];
    let step = taken;
    let twin: object | undefined;
    const attempt = (changed: GameStep): void => {
      if (changed.move !== undefined && !legal.includes(changed.move)) return;
      const state = this.take(changed, before);
      if (this.observe(state, seat) === seen) [step, twin] = [changed, state];
    };

    attempt(taken);
    const otherMoves = legal.filter((move) => move !== taken.move);
    const isOthersMove = before && module.turn(before, context) !== seat;
    if (isOthersMove && otherMoves.length > 0 && (!twin || random.fraction() < share))
      attempt({ ...step, move: random.pick(otherMoves) });
    const places = [...taken.draws.keys()].filter(() => random.fraction() < share);
    for (const at of random.shuffle(places).slice(0, MOST_DRAWS_CHANGED))
      attempt({ ...step, draws: step.draws.with(at, random.fraction()) });
    return twin;
  }

  /** Finds a fact that the guesses at each of two games agree on, that tells the games apart, and that bears on play. */
  private examine(real: object, twin: object, seat: number): StateFact | undefined {
    let kept = findDifferences(real, twin).filter(
      (fact) => (this.tries.get(nameKind(fact)) ?? 0) < MOST_TRIES,
    );
    if (kept.length === 0) return undefined;
    const guesses = [this.guess(real, seat)];
    const twinsGuess = this.guess(twin, seat);
    const isAlike = (one: object, other: object, fact: StateFact): boolean =>
      readFact(one, fact) === readFact(other, fact);
    kept = kept.filter((fact) => !isAlike(guesses[0]!, twinsGuess, fact));
    while (kept.length > 0 && guesses.length < GUESSES) {
      const [next, twinsNext] = [this.guess(real, seat), this.guess(twin, seat)];
      kept = kept.filter((fact) => isAlike(next, guesses[0]!, fact) && isAlike(twinsNext, twinsGuess, fact));
      guesses.push(next);
    }
    if (kept.length === 0) return undefined;

    const bearOnPlay = (facts: readonly StateFact[]): boolean =>
      this.changesPlay(facts, guesses, twinsGuess, seat);
    if (bearOnPlay(kept)) return kept.find((fact) => bearOnPlay([fact])) ?? kept[0];
    for (const kind of new Set(kept.map(nameKind))) this.tries.set(kind, (this.tries.get(kind) ?? 0) + 1);
    return undefined;
  }

  /**
   * True if these facts affect play. Each guess is played on at random, beside a copy that has the facts as the twin's
   * guess has them.
   */
  private changesPlay(
    facts: readonly StateFact[],
    guesses: readonly object[],
    twinsGuess: object,
    seat: number,
  ): boolean {
    const { module, context, random } = this;
    const firstMoves = random.shuffle([...module.moves(guesses[0]!, context)]);
    const playouts = Math.max(firstMoves.length, PLAYOUTS.fewest);
    for (let playout = 0, moves = 0; playout < playouts && moves < PLAYOUTS.mostMoves; playout++) {
      const state = module.copy(guesses[playout % guesses.length]!);
      const changed = module.copy(state);
      for (const { path } of facts) copyPart(twinsGuess, changed, path);
      let move = firstMoves[playout % firstMoves.length]!;
      while (moves++ < PLAYOUTS.mostMoves) {
        const draws: number[] = [];
        module.apply(state, move, this.drawFrom(draws));
        const course = unlessRefused(() => {
          module.apply(changed, move, this.drawFrom(draws));
          return this.describeCourse(changed, seat);
        });
        if (course !== this.describeCourse(state, seat)) return true;
        if (module.turn(state, context) === undefined) break;
        move = random.pick(module.moves(state, context));
      }
    }
    return false;
  }

  /** All that a seat knows of a state. */
  private observe(state: object, seat: number): string {
    const { module, context } = this;
    const mover = module.turn(state, context);
    if (mover === undefined) return 'over';
    return toJson([mover, module.view(state, seat, context), mover === seat && module.moves(state, context)]);
  }

  /** All that a search for this seat could read from a state. */
  private describeCourse(state: object, seat: number): string {
    const { module, context } = this;
    const mover = module.turn(state, context);
    if (mover === undefined) return toJson([module.winners(state, context), module.scores(state, context)]);
    return toJson([
      this.observe(state, mover),
      module.module.evaluate && module.evaluate(state, seat, context),
    ]);
  }

  private take({ move, draws }: GameStep, before: object | undefined): object {
    const chance = this.drawFrom([...draws]);
    this.states++;
    if (!before) return this.module.start(chance);
    const state = this.module.copy(before);
    this.module.apply(state, move!, chance);
    return state;
  }

  private guess(state: object, seat: number): object {
    this.states++;
    return this.module.guess(state, seat, this.drawFrom([]));
  }

  /** Makes a source of chance that gives these draws first. It then makes new ones, and appends them to `draws`. */
  private drawFrom(draws: number[]): ChanceContext {
    let drawn = 0;
    return { ...this.context, random: () => (draws[drawn++] ??= this.random.fraction()) };
  }
}

/** For each module, the rules, numbers of seats and factions with which it has passed, as JSON. */
const passed = new WeakMap<CheckedModule, Set<string>>();
/** The contexts that have passed, so that each guess of a search need not build that JSON again. */
const passedContexts = new WeakSet<GameContext>();

/**
 * Throws if `guess` keeps something hidden in this context. It plays only for rules, seats or a faction that it has not
 * met, since the line-ups of factions may be too many to try each.
 */
export function checkGuess(module: CheckedModule, context: GameContext): void {
  if (passedContexts.has(context) || !module.module.view || !module.module.guess) return;
  const { rules, seats, factions } = context;
  const setting = toJson([rules, seats]);
  const keys = [setting, ...factions.map((faction) => setting + faction)];
  const known = passed.get(module) ?? new Set();
  if (!keys.every((key) => known.has(key))) new GuessCheck(module, context).run();
  for (const key of keys) known.add(key);
  passed.set(module, known);
  passedContexts.add(context);
}

// The rest of this file finds, reads and replaces the parts in which two states of a module's game differ.

/** A fact about one part of a state. */
export interface StateFact {
  /** The keys that lead from the state to the part. */
  readonly path: readonly unknown[];
  /** A shuffle changes a list's value, and leaves its members and its length. */
  readonly aspect: 'value' | 'members' | 'length';
}

type Holder = Record<string, unknown>;

const isList = (part: unknown): part is Iterable<unknown> =>
  Array.isArray(part) || part instanceof Set || ArrayBuffer.isView(part);

const listKeys = (holder: object): unknown[] =>
  holder instanceof Map ? [...holder.keys()] : Object.keys(holder);

function readChild(holder: unknown, key: unknown): unknown {
  if (holder instanceof Map) return holder.get(key);
  return isObject(holder) ? (holder as Holder)[key as string] : undefined;
}

const readPart = (state: object, path: readonly unknown[]): unknown => path.reduce(readChild, state);

function readFact(state: object, { path, aspect }: StateFact): string {
  const part = readPart(state, path);
  if (aspect === 'value' || !isList(part)) return toJson([part]);
  const members = [...part];
  return aspect === 'length' ? String(members.length) : members.map(toJson).sort().join();
}

/** The facts that differ between two states. Those of a part come before those of the parts within it. */
function findDifferences(one: object, other: object, path: readonly unknown[] = []): StateFact[] {
  const differs = (fact: StateFact): boolean => readFact(one, fact) !== readFact(other, fact);
  const [part, otherPart] = [readPart(one, path), readPart(other, path)];
  if (!isObject(part) || !isObject(otherPart)) return [];
  return [...new Set([...listKeys(part), ...listKeys(otherPart)])].flatMap((key) => {
    const value: StateFact = { path: [...path, key], aspect: 'value' };
    if (!differs(value)) return [];
    const aspects = isList(readChild(part, key)) ? (['members', 'length'] as const) : [];
    const ofList = aspects.map((aspect) => ({ ...value, aspect })).filter(differs);
    return [value, ...ofList, ...findDifferences(one, other, value.path)];
  });
}

/** Gives `target` a copy of the part that `source` has at the path. */
function copyPart(source: object, target: object, path: readonly unknown[]): void {
  const holder = readPart(target, path.slice(0, -1));
  const part = structuredClone(readPart(source, path));
  if (holder instanceof Map) holder.set(path.at(-1), part);
  else if (isObject(holder)) (holder as Holder)[path.at(-1) as string] = part;
}

function describeFact({ path, aspect }: StateFact): string {
  const name = ['state', ...path].join('.');
  return aspect === 'value' ? name : `the ${aspect} of ${name}`;
}
