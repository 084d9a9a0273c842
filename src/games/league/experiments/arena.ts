import type { RuleValues } from '../../../core/rule-table.ts';
import type { Ablation, Count, Sampler } from '../../../core/sampler.ts';
import { counted } from '../../../core/wording.ts';
import type { AngelKind } from '../angels.ts';
import { playRound, type Round } from '../engine/round-runner.ts';
import { Rulebook } from '../engine/rulebook.ts';
import { World } from '../engine/world.ts';
import { printInput } from '../input/printer.ts';
import { keyNameOf } from '../rules/angel-rules.ts';
import type { ByClass } from '../rules/keys.ts';
import type { LeagueRules } from '../rules/table.ts';
import { HERO_CLASSES, letterOf, type AngelSpawn, type LeagueInput } from '../vocabulary.ts';
import { ArenaDraws, STAY, type ArenaLayout } from './arena-draws.ts';
import { ARENA_CAPTIONS, ARENA_MEASURES, ArenaCounter, type ArenaTotals } from './arena-measures.ts';
import { Steering, type Movement } from './movement.ts';

const USUAL_GAMES = 20_000;
/** Larger arenas get fewer games, so as to stay within this many moves and angels. */
const USUAL_STEPS = 32_000_000;
/** A move that takes a look around costs about as much as this many at random. */
const STEERING_COST = 10;

export interface ArenaOptions extends ArenaLayout {
  readonly level: number;
  readonly movements: ByClass<Movement>;
}

const isSteered = ({ movements }: ArenaOptions): boolean =>
  Object.values(movements).some((movement) => movement !== 'random');

const amended = (round: Round, changes: Partial<Round>): Round => ({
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

  /** `amend` sees each round before it is played, and gives the one to play. */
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
    return amended(round, { moveOf: (id, row, col) => steering.moveOf(id, row, col) });
  }
}

/** A move depends on where the hero stands, so the game is played to write it down. */
function transcribe(game: Arena, seed: number, number: number): LeagueInput {
  const { draws, options } = game;
  const moves: number[][] = [];
  const angels: AngelSpawn[][] = [];
  game.play(seed, number, (round) => {
    const made = draws.heroes.map(() => STAY);
    moves.push(made);
    angels.push(round.angels.map((angel) => ({ ...angel })));
    return amended(round, { moveOf: (id, row, col) => (made[id] = round.moveOf(id, row, col)) });
  });
  const terrain = Array.from({ length: options.rows }, (_, row) =>
    Array.from({ length: options.cols }, (_, col) => letterOf(draws.terrainAt({ row, col })!)).join(''),
  );
  return { terrain, heroes: draws.heroes, moves: moves.map((made) => String.fromCharCode(...made)), angels };
}

function angelAblation(game: Arena): Ablation {
  return {
    kind: 'angel',
    without: 'Without an angel, the heroes of one class get nothing from its visits, good or bad.',
    components: game.options.angels > 0 ? game.rulebook.angelKinds.map(keyNameOf) : [],
    play(seed, number) {
      // Each game deals the classes one further on, so the tested class must change at another pace.
      const side = Math.floor((number - 1) / HERO_CLASSES.length) % HERO_CLASSES.length;
      const survivors = (isWithheld: (angel: AngelKind) => boolean): Count => {
        const passesBy: Round['passesBy'] = (angel, hero) => hero.kind.index === side && isWithheld(angel);
        const { alive, heroes } = game.play(seed, number, (round) => amended(round, { passesBy }))[side]!;
        return [alive, heroes];
      };
      const met = new Set<AngelKind>();
      const count = survivors((angel) => {
        met.add(angel);
        return false;
      });
      const without = [...met].map(
        (kind) => [keyNameOf(kind), survivors((angel) => angel === kind)[0]] as const,
      );
      return { count, without: new Map(without) };
    },
  };
}

function describe(options: ArenaOptions): string {
  const { heroes, level, rows, cols, platform, rounds, angels } = options;
  return [
    `the arena, with ${counted(heroes, 'hero', 'heroes')} of level ${level}`,
    isSteered(options) ? '' : ' walking at random',
    ` for ${counted(rounds, 'round')} on a ${platform ? 'given' : 'random'} map of ${rows} by ${cols},`,
    ` and ${counted(angels, 'angel')} a round`,
  ].join('');
}

/** A crowd of all classes, among random angels. */
export function arena(rules: LeagueRules, options: ArenaOptions): Sampler<ArenaTotals> {
  const game = new Arena(new Rulebook(rules), options);
  const steps = (options.heroes * (isSteered(options) ? STEERING_COST : 1) + options.angels) * options.rounds;
  return {
    description: describe(options),
    measures: ARENA_MEASURES,
    captions: ARENA_CAPTIONS,
    rateMeaning: 'heroes alive at the end',
    rivals: HERO_CLASSES,
    usualGames: Math.min(USUAL_GAMES, Math.ceil(USUAL_STEPS / steps / 100) * 100),
    ablation: angelAblation(game),
    play: (seed, number) => game.play(seed, number),
    export: (seed, number) => ({
      extension: 'in',
      text: printInput(transcribe(game, seed, number)),
      rules: rules as RuleValues,
    }),
  };
}
