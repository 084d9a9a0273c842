import type { Interaction } from '../../../../core/diagnosis.ts';
import { listed } from '../../../../core/wording.ts';
import { countAngels } from '../../assignment/scripts.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import type { ProbeCatalogue } from '../catalogue/catalogue.ts';
import {
  buildBystander,
  buildPack,
  countColumns,
  countRows,
  FREE_LAYOUT,
  measureSide,
  packAlone,
  SHORT_SIDE,
  type MapLayout,
  type Pack,
} from '../catalogue/packs.ts';
import { readEndStates, splitEvenly } from '../trace/output.ts';
import { hasTimedOut, type Exchange, type GameRun, type Runs } from './runs.ts';

/** A shape of input that some programs cannot play, such as a map that is not square. */
export interface Shape {
  /** Words to follow "when". */
  readonly words: string;
  readonly rule: string;
  /** How games are laid out to keep clear of the shape. */
  readonly layout: Partial<MapLayout>;
  isIn(script: LeagueInput): boolean;
}

export interface ShapeFailure extends Exchange {
  readonly shape: Shape;
}

export const OFF_DIAGONAL: Shape = {
  words: "a cell's row and column differ",
  rule: 'A cell is always its row and then its column: in the map, for heroes, for angels and in the output.',
  layout: { isDiagonal: true, isSquare: true },
  isIn: (script) => measureSide(script) > 1,
};
const NOT_SQUARE: Shape = {
  words: 'the map is not square',
  rule: 'The first line gives the number of rows and then that of columns, and they may differ.',
  layout: { isSquare: true },
  isIn: (script) => countRows(script) !== countColumns(script),
};
export const UNEQUAL_COUNTS: Shape = {
  words: 'the numbers of heroes and rounds differ',
  rule: 'The moves have a line for each round, with a letter for each hero. There may be any number of either.',
  layout: { isSquare: true },
  isIn: ({ heroes, moves }) => heroes.length !== moves.length,
};
const NO_ANGEL: Shape = {
  words: 'a round has no angel',
  rule: "A round's line of angels starts with their number, which may be 0.",
  layout: { hasAngels: true },
  isIn: ({ angels = [] }) => angels.some(({ length }) => length === 0),
};

const describeLoneHero = (game: LeagueInput): Shape => ({
  words: countAngels(game) > 0 ? 'an angel comes and there is only one hero' : 'there is only one hero',
  rule: 'A game may have any number of heroes from one up.',
  layout: { hasCompany: true },
  isIn: ({ heroes }) => heroes.length === 1,
});

/** `axes` says whether the rows or the columns have the limit. */
const describeFarLine = (axes: readonly string[], { at: line, passing }: FoundLimit): Shape => ({
  words: `a ${listed(axes)} ${line === SHORT_SIDE ? 'has two digits' : `is ${line} or more`}`,
  rule: 'The map may have any size, and a hero or an angel may be on any of its cells.',
  layout: { longestSide: passing + 1 },
  isIn: (script) => measureSide(script) > line,
});

const describeCrowd = ({ at, passing }: FoundLimit): Shape => ({
  words: `there are ${at} heroes or more`,
  rule: 'A game may have any number of heroes, and those that never meet do not affect each other.',
  layout: { mostHeroes: passing },
  isIn: ({ heroes }) => heroes.length >= at,
});

const withIdleStart = ({ moves, angels, ...game }: LeagueInput): LeagueInput => ({
  ...game,
  moves: ['_'.repeat(game.heroes.length), ...moves],
  ...(angels && { angels: [[], ...angels] }),
});

/** The lowest trial of a series that was seen to fail, and the highest that was seen to pass. */
interface FoundLimit {
  readonly at: number;
  readonly passing: number;
  readonly failure: Exchange;
}

/**
 * Finds the shapes of input that a program cannot play, and narrows the layout of its runs to keep clear of them. A trial
 * lays one game out anew, and its output is compared with the program's own for that game. So a mistake in the rules is
 * never taken for one in reading the input.
 */
export class ShapeSearch {
  readonly failures: ShapeFailure[] = [];

  constructor(
    private readonly runs: Runs,
    private readonly catalogue: ProbeCatalogue,
  ) {}

  /** Tells whether the program can play at all. */
  *findAll(): Interaction<boolean> {
    const { sample, idle, loneGames } = this.catalogue;
    const played = [yield* this.playWithAngelsIfNeeded(sample.script)];
    played.push(yield* this.playWithAngelsIfNeeded(idle.script));
    const usual = played.find((run) => run?.output !== undefined);
    if (!usual) return false;
    yield* new ShapeTrials(this.runs, usual, (shape, failure) => this.add(shape, failure)).tryAll();
    for (const game of loneGames) if (!this.runs.layout.hasCompany) yield* this.tryLoneHero(game);
    return true;
  }

  private add(shape: Shape, { script, reply }: Exchange): void {
    this.failures.push({ shape, script, reply });
    this.runs.layout = { ...this.runs.layout, ...shape.layout };
  }

  private *playWithAngelsIfNeeded(game: LeagueInput): Interaction<GameRun | undefined> {
    const { runs } = this;
    const plain = yield* runs.playAlone(game);
    if (!plain || plain.output !== undefined) return plain;
    const visited = yield* runs.playAlone(game, { ...runs.layout, ...NO_ANGEL.layout });
    if (visited?.output !== undefined) this.add(NO_ANGEL, plain);
    return visited;
  }

  private *tryLoneHero(game: LeagueInput): Interaction<void> {
    const { runs } = this;
    const shape = describeLoneHero(game);
    const alone = yield* runs.playAlone(game);
    const accompanied = yield* runs.playAlone(game, { ...runs.layout, ...shape.layout });
    if (!alone || accompanied?.output === undefined) return;
    const [own, usual] = [alone.output ?? '', accompanied.output].map((text) => readEndStates(text, game));
    if (own?.join() !== usual!.join()) this.add(shape, alone);
  }
}

/** The trials of the map's shape and size, and of the number of heroes. */
class ShapeTrials {
  private readonly game: LeagueInput;
  private readonly size: number;
  /** The program's output for the game on a plain map, as it is after unpacking. */
  private readonly usual: string;

  constructor(
    private readonly runs: Runs,
    { game, output }: GameRun,
    private readonly report: (shape: Shape, failure: Exchange) => void,
  ) {
    this.game = game;
    this.size = measureSide(game);
    this.usual = packAlone(game, FREE_LAYOUT).unpack(splitEvenly(output!).join('\n'))![0]!;
  }

  *tryAll(): Interaction<void> {
    const { size, runs } = this;
    const far = FREE_LAYOUT.longestSide - size - 1;
    // A program that plays every shape at once needs no trial of each.
    const allAtOnce = [
      this.layOut(far - size, far, { heroes: FREE_LAYOUT.mostHeroes }),
      this.layOut(far, far - size),
    ];
    if (!(yield* this.findFailure(allAtOnce))) return;

    const isSquare = true;
    if (yield* this.tryEqualCounts()) return;
    const offDiagonal = yield* this.findFailure([this.layOut(0, size, { isSquare })]);
    if (offDiagonal) this.report(OFF_DIAGONAL, offDiagonal);
    const oblong = offDiagonal
      ? undefined
      : yield* this.findFailure([this.layOut(0, size), this.layOut(size, 0)]);
    if (oblong) this.report(NOT_SQUARE, oblong);
    yield* this.tryFarLines();

    const { longestSide, isDiagonal, mostHeroes } = runs.layout;
    const room = isDiagonal ? longestSide - size - 1 : (longestSide - size - 1) ** 2;
    const fewest = this.game.heroes.length;
    const crowd = yield* this.findLimit(fewest, Math.min(mostHeroes, fewest + room), (heroes) =>
      this.layOut(0, 0, { isSquare, heroes }),
    );
    if (!crowd) return;
    // If one bystander is enough, that is no limit of size. The probes that go wrong for it will show what it is.
    if (crowd.at > fewest + 1 || 'fault' in crowd.failure.reply)
      this.report(describeCrowd(crowd), crowd.failure);
  }

  /** True if the program fails with one more hero, but not if the game then gets one more round too. */
  private *tryEqualCounts(): Interaction<boolean> {
    const { game, runs } = this;
    const heroes = game.heroes.length + 1;
    if (UNEQUAL_COUNTS.isIn(game)) return false;
    const failure = yield* this.findFailure([this.layOut(0, 0, { isSquare: true, heroes })]);
    if (!failure) return false;
    const longer = this.layOut(0, 0, { isSquare: true, heroes }, withIdleStart(game));
    const output = (yield* runs.playPack(longer))?.at(-1);
    if (
      output === undefined ||
      readEndStates(output, game)!.join() !== readEndStates(this.usual, game)!.join()
    )
      return false;
    this.report(UNEQUAL_COUNTS, failure);
    return true;
  }

  private *tryFarLines(): Interaction<void> {
    const { size } = this;
    const { isDiagonal, longestSide } = this.runs.layout;
    const found: (FoundLimit & { axis: string })[] = [];
    for (const axis of ['row', 'column']) {
      const threshold = yield* this.findLimit(size - 1, longestSide - 2, (last) => {
        const along = (one: string): number => (isDiagonal || one === axis ? last + 1 - size : 0);
        return this.layOut(along('row'), along('column'), { isSquare: true });
      });
      if (threshold) found.push({ ...threshold, axis });
    }
    const [first] = found.sort((a, b) => a.at - b.at);
    if (!first) return;
    // The game takes its last step along a row, so one limit shows a column later than it shows in the rows.
    const axes = found.filter(({ at }) => at <= first.at + 1).map(({ axis }) => axis);
    this.report(describeFarLine(axes, first), first.failure);
  }

  /** Puts the game's corner on a cell, after as many bystanders as bring the heroes to a number. */
  private layOut(
    row: number,
    col: number,
    { isSquare = false, heroes = 0 } = {},
    game: LeagueInput = this.game,
  ): Pack {
    const { layout } = this.runs;
    const count = Math.max(0, heroes - game.heroes.length);
    const width = Math.ceil(Math.sqrt(count));
    // The bystanders fill a square that shares no row or column with the game.
    const corner = row === 0 ? this.size : 0;
    const bystanders = Array.from({ length: count }, (_, at) => ({
      script: buildBystander(game),
      row: corner + (layout.isDiagonal ? at : Math.floor(at / width)),
      col: corner + (layout.isDiagonal ? at : at % width),
    }));
    return buildPack([...bystanders, { script: game, row, col }], { ...layout, isSquare });
  }

  private *findFailure(trials: readonly Pack[]): Interaction<Exchange | undefined> {
    for (const pack of trials) {
      const output = (yield* this.runs.playPack(pack))?.at(-1);
      if (output !== this.usual) return yield* this.runs.ask(pack.script);
    }
    return undefined;
  }

  /**
   * Bisects for the lowest number above `passing`, and up to `highest`, whose trial fails. After a timeout it stops
   * at the first trial that passes, since time has no sharp limit and each further timeout is costly.
   */
  private *findLimit(
    passing: number,
    highest: number,
    buildTrial: (at: number) => Pack,
  ): Interaction<FoundLimit | undefined> {
    let found: Omit<FoundLimit, 'passing'> | undefined;
    for (let at = highest; at > passing && this.runs.haveSpare; at = (passing + (found?.at ?? 0)) >> 1) {
      const failure = yield* this.findFailure([buildTrial(at)]);
      if (failure) found = { at, failure };
      else passing = at;
      if (!failure && found && hasTimedOut(found.failure)) break;
    }
    return found && { ...found, passing };
  }
}
