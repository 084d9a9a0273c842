import type { RuleValues } from '../../../core/rule-table.ts';
import {
  mean,
  rate,
  share,
  type Ablation,
  type Count,
  type Measure,
  type Sampler,
} from '../../../core/sampler.ts';
import { counted } from '../../../core/wording.ts';
import type { AngelKind } from '../angels.ts';
import type { Events, Observer } from '../engine/events.ts';
import type { Hero } from '../engine/hero.ts';
import { playRound, type Round } from '../engine/round-runner.ts';
import { Rulebook } from '../engine/rulebook.ts';
import { World } from '../engine/world.ts';
import { printInput } from '../input/loader.ts';
import { toKeyName } from '../rules/angel-rules.ts';
import type { LeagueRules } from '../rules/table.ts';
import {
  HERO_CLASSES,
  toLetter,
  type AngelSpawn,
  type ByClass,
  type HeroClass,
  type LeagueInput,
} from '../vocabulary.ts';
import { ArenaDraws, STAY, type ArenaLayout } from './arena-draws.ts';
import { Steering, type Movement } from './movement.ts';

const CAUSES = ['fight', 'effect', 'angel'] as const;

/** What became of the heroes of one class in one game. */
class ClassTotals {
  heroes = 0;
  alive = 0;
  kills = 0;
  levels = 0;
  readonly deaths = { fight: 0, effect: 0, angel: 0 };
}

/** The totals of each class, by `HeroKind.index`. */
export type ArenaTotals = readonly ClassTotals[];

const listClassMeasures = (name: HeroClass): Measure<ClassTotals>[] => [
  rate(name, ({ alive, heroes }) => [alive, heroes]),
  mean('per_hero', name, 'kills', ({ kills, heroes }) => [kills, heroes]),
  mean('per_hero', name, 'level', ({ levels, heroes }) => [levels, heroes]),
  ...CAUSES.map((cause): Measure<ClassTotals> =>
    share('causes_of_death', name, cause, ({ deaths }) => [
      deaths[cause],
      deaths.fight + deaths.effect + deaths.angel,
    ]),
  ),
];

/** If all heroes end alike, the classes are even only because nothing told them apart. */
const DRAWS = share<ArenaTotals>('draws', 'games', 'share', (totals) => [
  Number(totals.every(({ alive }) => alive === 0) || totals.every(({ alive, heroes }) => alive === heroes)),
  1,
]);

const ARENA_MEASURES = [
  ...HERO_CLASSES.flatMap((name, index) =>
    listClassMeasures(name).map((own): Measure<ArenaTotals> => ({
      ...own,
      count: (totals) => own.count(totals[index]!),
    })),
  ),
  DRAWS,
];

const ARENA_CAPTIONS = {
  per_hero: "A hero's mean number of kills in fights, and its mean level at the end.",
  causes_of_death: "The share of a class's deaths that came by each cause. A revived hero can die again.",
  draws: 'The share of games at whose end all heroes are alive, or none is.',
};

const ARENA_PHRASES: Sampler['phrases'] = {
  per_hero: (name, column) => `a ${name}'s mean ${column}`,
  draws: () => 'the share of games that are drawn',
  causes_of_death: (name, cause) => `the share of ${name} deaths by ${cause}`,
};

const createTotals = (): ArenaTotals => HERO_CLASSES.map(() => new ClassTotals());

/** Counts one game's deaths as they happen, and its heroes as they end. */
class ArenaCounter implements Observer {
  private totals = createTotals();

  killedInFight({ hero, killer }: Events['killedInFight']): void {
    this.totals[hero.kind.index]!.deaths.fight++;
    this.totals[killer.kind.index]!.kills++;
  }

  killedByEffect({ hero }: Events['killedByEffect']): void {
    this.totals[hero.kind.index]!.deaths.effect++;
  }

  killedByAngel({ hero }: Events['killedByAngel']): void {
    this.totals[hero.kind.index]!.deaths.angel++;
  }

  /** Returns the game's totals, and resets the counter for the next game. */
  endGame(heroes: readonly Hero[]): ArenaTotals {
    const { totals } = this;
    for (const { kind, alive, level } of heroes) {
      const own = totals[kind.index]!;
      own.heroes++;
      own.alive += Number(alive);
      own.levels += level;
    }
    this.totals = createTotals();
    return totals;
  }
}

const USUAL_GAMES = 20_000;
/** Larger arenas get fewer games, so as to stay within this many moves and angels. */
const USUAL_STEPS = 32_000_000;
/** A steered move takes about as long as this many random moves. */
const STEERING_COST = 10;

export interface ArenaOptions extends ArenaLayout {
  readonly level: number;
  readonly movements: ByClass<Movement>;
}

const isSteered = ({ movements }: ArenaOptions): boolean =>
  Object.values(movements).some((movement) => movement !== 'random');

const overrideRound = (round: Round, changes: Partial<Round>): Round => ({
  number: round.number,
  angels: round.angels,
  moveOf: (id, row, col) => round.moveOf(id, row, col),
  ...changes,
});

/** One world, in which game after game is played. */
class Arena {
  readonly draws: ArenaDraws;
  private readonly counter = new ArenaCounter();
  private readonly world: World;
  private readonly steering: Steering | undefined;

  constructor(
    readonly rulebook: Rulebook,
    readonly options: ArenaOptions,
  ) {
    this.draws = new ArenaDraws(options, rulebook.angelKinds);
    this.world = new World(this.draws, rulebook, this.counter);
    if (isSteered(options))
      this.steering = new Steering(options.movements, options, this.draws, this.world.heroes);
  }

  /** Plays one game. `amend` is given each drawn round, and returns the round to play in its place. */
  play(seed: number, number: number, amend = (round: Round): Round => round): ArenaTotals {
    const { draws, world, options } = this;
    const { experience } = this.rulebook;
    draws.startGame(seed, number);
    world.restart();
    if (options.level > 0)
      for (const hero of world.heroes) experience.award(hero, experience.toReach(options.level), {});
    while (draws.number < options.rounds) playRound(world, amend(this.nextRound()));
    return this.counter.endGame(world.heroes);
  }

  private nextRound(): Round {
    const { steering } = this;
    const round = this.draws.nextRound();
    if (!steering) return round;
    steering.startRound();
    return overrideRound(round, { moveOf: (id, row, col) => steering.moveOf(id, row, col) });
  }
}

/** Turns an arena game into an input. A move depends on where the hero stands, so the game has to be played. */
function transcribe(game: Arena, seed: number, number: number): LeagueInput {
  const { draws, options } = game;
  const moves: number[][] = [];
  const angels: AngelSpawn[][] = [];
  game.play(seed, number, (round) => {
    const made = draws.heroes.map(() => STAY);
    moves.push(made);
    angels.push(round.angels.map((angel) => ({ ...angel })));
    return overrideRound(round, { moveOf: (id, row, col) => (made[id] = round.moveOf(id, row, col)) });
  });
  const terrain = Array.from({ length: options.rows }, (_, row) =>
    Array.from({ length: options.cols }, (_, col) => toLetter(draws.terrainAt({ row, col })!)).join(''),
  );
  return { terrain, heroes: draws.heroes, moves: moves.map((made) => String.fromCharCode(...made)), angels };
}

function buildAngelAblation(game: Arena): Ablation {
  return {
    kind: 'angel',
    without: 'Without an angel, the heroes of one class get nothing from its visits, good or bad.',
    components: game.options.angels > 0 ? game.rulebook.angelKinds.map(toKeyName) : [],
    play(seed, number) {
      // The classes rotate by one each game, so the tested class changes every four games to meet each rotation.
      const side = Math.floor((number - 1) / HERO_CLASSES.length) % HERO_CLASSES.length;
      const survivors = (isWithheld: (angel: AngelKind) => boolean): Count => {
        const passesBy: Round['passesBy'] = (angel, hero) => hero.kind.index === side && isWithheld(angel);
        const { alive, heroes } = game.play(seed, number, (round) => overrideRound(round, { passesBy }))[
          side
        ]!;
        return [alive, heroes];
      };
      const met = new Set<AngelKind>();
      const count = survivors((angel) => {
        met.add(angel);
        return false;
      });
      const without = [...met].map(
        (kind) => [toKeyName(kind), survivors((angel) => angel === kind)[0]] as const,
      );
      return { count, without: new Map(without) };
    },
  };
}

function describeArena(options: ArenaOptions): string {
  const { heroes, level, rows, cols, platform, rounds, angels } = options;
  return [
    `the arena, with ${counted(heroes, 'hero', 'heroes')} of level ${level}`,
    isSteered(options) ? '' : ' walking at random',
    ` for ${counted(rounds, 'round')} on a ${platform ? 'given' : 'random'} map of ${rows} by ${cols},`,
    ` and ${counted(angels, 'angel')} a round`,
  ].join('');
}

/** A crowd of all classes, among random angels. */
export function createArenaSampler(rules: LeagueRules, options: ArenaOptions): Sampler<ArenaTotals> {
  const game = new Arena(new Rulebook(rules), options);
  const steps = (options.heroes * (isSteered(options) ? STEERING_COST : 1) + options.angels) * options.rounds;
  return {
    description: describeArena(options),
    measures: ARENA_MEASURES,
    captions: ARENA_CAPTIONS,
    phrases: ARENA_PHRASES,
    rateMeaning: 'heroes alive at the end',
    rivals: HERO_CLASSES,
    draws: [DRAWS],
    usualGames: Math.min(USUAL_GAMES, Math.ceil(USUAL_STEPS / steps / 100) * 100),
    ablation: buildAngelAblation(game),
    play: (seed, number) => game.play(seed, number),
    export: (seed, number) => ({
      extension: 'in',
      text: printInput(transcribe(game, seed, number)),
      rules: rules as RuleValues,
    }),
  };
}
