import { InputError } from '../../../core/input-error.ts';
import { capitalised, counted, grouped } from '../../../core/wording.ts';
import { joinObservers, type Observer } from '../engine/events.ts';
import type { Hero } from '../engine/hero.ts';
import { playScript } from '../engine/round-runner.ts';
import type { Rulebook } from '../engine/rulebook.ts';
import { describeHarm, explainer, formatHeroName, greatMagician } from '../output/observers.ts';
import { formatResultLine } from '../output/writer.ts';
import { detectStage, type Cell, type LeagueInput } from '../vocabulary.ts';
import type {
  DeathOrRevival,
  EffectCause,
  HeroCondition,
  HeroRecord,
  Recording,
  Scene,
  SceneLine,
} from './recording.ts';

/** The largest game that a browser shows without a long wait. */
const REPLAY_LIMITS = {
  rows: 500,
  columns: 500,
  heroes: 2000,
  rounds: 10_000,
  'moves (heroes x rounds)': 1_000_000,
  'angels in a round': 2000,
  'lines of events': 500_000,
} as const;

function refuseBeyond(what: keyof typeof REPLAY_LIMITS, count: number): void {
  if (count <= REPLAY_LIMITS[what]) return;
  throw new InputError(
    `this game is too large for a replay page, which holds at most ${grouped(REPLAY_LIMITS[what])} ${what}; use --explain with --format text or json`,
  );
}

function refuseHugeInput({ terrain, heroes, moves, angels = [] }: LeagueInput): void {
  refuseBeyond('rows', terrain.length);
  refuseBeyond('columns', terrain[0]!.length);
  refuseBeyond('heroes', heroes.length);
  refuseBeyond('rounds', moves.length);
  refuseBeyond('moves (heroes x rounds)', heroes.length * moves.length);
  for (const round of angels) refuseBeyond('angels in a round', round.length);
}

interface MutableHeroRecord extends HeroRecord {
  readonly cells: [number, [number, number]][];
  readonly conditions: [number, HeroCondition][];
  readonly fates: DeathOrRevival[];
}

function describeEffect({ effect, effectRoundsLeft }: Hero): HeroCondition['effect'] {
  if (!effect || effectRoundsLeft === 0) return undefined;
  const text = `${capitalised(effect.ability)}: ${describeHarm(effect)}, ${counted(effectRoundsLeft, 'round')} left`;
  return { stuns: effect.stuns, text };
}

function toCondition(hero: Hero): HeroCondition {
  const { level, xp, hp, maxHp } = hero;
  return { level, xp, hp: Math.max(hp, 0), maxHp, effect: describeEffect(hero) };
}

/** The maximum HP is left out, as it changes only with the level. */
const isSameCondition = (a: HeroCondition, b: HeroCondition): boolean =>
  a.hp === b.hp && a.xp === b.xp && a.level === b.level && a.effect?.text === b.effect?.text;

/** Keeps how each hero ends each round, and who or what killed it. */
class HeroLog {
  readonly records: readonly MutableHeroRecord[];
  private round = 0;
  private angel = '';

  readonly observer: Observer = {
    roundStarted: ({ round }) => void (this.round = round),
    angelSpawned: ({ kind }) => void (this.angel = kind),
    killedInFight: ({ hero, killer }) => this.noteDeath(hero, formatHeroName(killer)),
    killedByEffect: ({ hero }) =>
      this.noteDeath(hero, capitalised(hero.effect!.ability), this.findEffectCause(hero)),
    killedByAngel: ({ hero }) => this.noteDeath(hero, this.angel),
    revived: ({ hero }) => this.noteFate(hero, { dies: false, text: `brought to life by ${this.angel}` }),
    roundEnded: ({ heroes }) => heroes.forEach((hero) => this.noteChanges(hero)),
  };

  constructor(
    starters: readonly Hero[],
    private readonly findEffectCause: (hero: Hero) => EffectCause,
  ) {
    this.records = starters.map((hero) => ({
      name: formatHeroName(hero),
      class: hero.kind.name,
      cells: [[0, [hero.row, hero.col]]],
      conditions: [[0, toCondition(hero)]],
      fates: [],
    }));
  }

  private noteDeath(hero: Hero, killer: string, cause?: EffectCause): void {
    this.noteFate(hero, { dies: true, text: `killed by ${killer}`, cause });
  }

  private noteFate(hero: Hero, fate: Omit<DeathOrRevival, 'round'>): void {
    this.records[hero.id]!.fates.push({ round: this.round, ...fate });
  }

  private noteChanges(hero: Hero): void {
    const { cells, conditions } = this.records[hero.id]!;
    const [row, col] = cells.at(-1)![1];
    if (hero.row !== row || hero.col !== col) cells.push([this.round, [hero.row, hero.col]]);
    const condition = toCondition(hero);
    if (!isSameCondition(condition, conditions.at(-1)![1])) conditions.push([this.round, condition]);
  }
}

interface MutableScene extends Scene {
  readonly heroes: number[];
  readonly deaths: number[];
  readonly lines: SceneLine[];
  cause?: EffectCause;
}

/** Sorts the lines of the Great Magician and of `--explain` into the scenes of each round. */
class SceneLog {
  readonly rounds: MutableScene[][] = [[]];
  private lineCount = 0;
  private fighters: readonly Hero[] = [];
  /** The fight that left each hero's effect, by the hero's id. A new effect replaces the old one. */
  private readonly causes = new Map<number, EffectCause>();

  readonly observer: Observer = joinObservers(
    {
      roundStarted: () => void this.rounds.push([]),
      effectRan: ({ hero }) => this.openTurn(hero),
      strategyApplied: ({ hero }) => this.openTurn(hero),
      fightStarted: ({ first, second }) => this.openFight(first, second),
      wounded: ({ hero, effect }) => effect && this.noteCause(hero),
      angelSpawned: (angel) => this.open(angel.verb, angel, []),
      angelVisited: ({ hero }) => void this.current!.heroes.push(hero.id),
      killedByEffect: ({ hero }) => {
        this.noteDeath(hero);
        this.current!.cause = this.findEffectCause(hero);
      },
      killedInFight: ({ hero }) => this.noteDeath(hero),
      killedByAngel: ({ hero }) => this.noteDeath(hero),
    },
    greatMagician((text) => this.add({ text, logged: true })),
    {
      ...explainer((text) => this.add({ text: text.trim() })),
      hit: (hit) => {
        const told: string[] = [];
        explainer((text) => told.push(text.trim())).hit!(hit);
        this.add({ text: told[0]!, steps: told.slice(1) });
      },
    },
  );

  findEffectCause(hero: Hero): EffectCause {
    return this.causes.get(hero.id)!;
  }

  private get current(): MutableScene | undefined {
    return this.rounds.at(-1)!.at(-1);
  }

  private open(kind: Scene['kind'], { row, col }: Cell, heroes: number[]): void {
    this.rounds.at(-1)!.push({ kind, row, col, heroes, deaths: [], lines: [] });
  }

  /** Turns come before fights and angels, so if the current scene is this hero's, it is already its turn. */
  private openTurn(hero: Hero): void {
    if (this.current?.heroes[0] !== hero.id) this.open('turn', hero, [hero.id]);
  }

  private openFight(first: Hero, second: Hero): void {
    this.fighters = [first, second];
    this.open('fight', first, [first.id, second.id]);
  }

  private noteCause(victim: Hero): void {
    this.causes.set(victim.id, {
      round: this.rounds.length - 1,
      scene: this.rounds.at(-1)!.length - 1,
      victim: victim.id,
      attacker: formatHeroName(this.fighters.find(({ id }) => id !== victim.id)!),
    });
  }

  private noteDeath(hero: Hero): void {
    this.current!.deaths.push(hero.id);
  }

  private add(line: SceneLine): void {
    this.lineCount += 1 + (line.steps?.length ?? 0);
    refuseBeyond('lines of events', this.lineCount);
    this.current!.lines.push(line);
  }
}

/** Plays an input and keeps all that the replay page shows. */
export function record(input: LeagueInput, rulebook: Rulebook): Recording {
  refuseHugeInput(input);
  const starters = playScript({ ...input, moves: [] }, rulebook);
  const sceneLog = new SceneLog();
  const heroLog = new HeroLog(starters, (hero) => sceneLog.findEffectCause(hero));
  const finishers = playScript(input, rulebook, joinObservers(heroLog.observer, sceneLog.observer));
  return {
    stage: detectStage(input),
    terrain: input.terrain,
    heroes: heroLog.records,
    scenes: sceneLog.rounds,
    results: finishers.map(formatResultLine),
  };
}
