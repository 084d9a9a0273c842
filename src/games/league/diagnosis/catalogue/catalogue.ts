import { unlessRefused } from '../../../../core/input-error.ts';
import { distinct, sumBy } from '../../../../core/lists.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import { cellKey, countAngels, isSameCell } from '../../assignment/scripts.ts';
import { printInput } from '../../input/loader.ts';
import { detectStage, HERO_CLASSES, type LeagueInput, type Stage } from '../../vocabulary.ts';
import { isSameSpawn } from '../trace/record.ts';
import {
  criticals,
  effects,
  executions,
  executionsOfStunned,
  firstFights,
  kills,
  levels,
  MOST_ROUNDS,
  replacedEffects,
  secondFights,
  shifts,
} from './battles.ts';
import { Drafts } from './drafts.ts';
import { lastingEffects, moves, openGames, randomGames, revivals, strategies, visits } from './lives.ts';
import { buildLayouts, countRounds, measureSide, SHORT_SIDE, type Layouts } from './packs.ts';

/** A tiny game, of which only the last part is new. */
export interface Probe {
  readonly script: LeagueInput;
  /** The probes that play the earlier parts. */
  readonly parents: readonly Probe[];
  /** Probes of the same group can share a pack. A probe without a group needs an input to itself. */
  readonly group: number | undefined;
  /** The one open rule that the probe depends on, if it is not fair. */
  readonly openRule: string | undefined;
}

export interface ProbeCatalogue extends Layouts {
  /** Parents come before their children, and the simplest first. */
  readonly probes: readonly Probe[];
  /** The probe in which nothing happens. */
  readonly idle: Probe;
  /** A game with moves and an angel in each round, for a program that cannot play `idle`. It is not among `probes`. */
  readonly busy: Probe;
  /** The probe that is laid out in other shapes. */
  readonly sample: Probe;
  /** These show state that heroes share by mistake. They are run alone when a fault shows only in a pack. */
  readonly sharedStateProbes: readonly Probe[];
  /** For each of the suite's cases that is small enough, the probe that plays as much of it as is fair. */
  readonly ofCases: ReadonlyMap<LeagueInput, Probe>;
}

const MOST_HEROES = 3;
const MOST_CASES = 100;
const MOST_OF_AN_OPEN_RULE = 24;

const STAGE_1 = [moves, firstFights, effects, secondFights, randomGames];
const STAGE_2 = [
  ...STAGE_1,
  visits,
  levels,
  shifts,
  kills,
  criticals,
  replacedEffects,
  lastingEffects,
  revivals,
  strategies,
  executions,
  executionsOfStunned,
  openGames,
];

const firstRounds = ({ moves, angels, ...script }: LeagueInput, count: number): LeagueInput => ({
  ...script,
  moves: moves.slice(0, count),
  ...(angels && { angels: angels.slice(0, count) }),
});

/** Gives the game without its last part, which is a run of like angels, or else a round. */
function shortened(script: LeagueInput): LeagueInput {
  const { angels, moves } = script;
  const last = angels?.at(-1) ?? [];
  if (last.length === 0) return firstRounds(script, moves.length - 1);
  const kept = last.findLastIndex((spawn) => !isSameSpawn(spawn, last.at(-1))) + 1;
  return { ...script, angels: angels!.with(-1, last.slice(0, kept)) };
}

/**
 * Lists the games that a probe builds on. Heroes that have not moved or met each get a lone game, which many probes
 * share.
 */
function listParents(script: LeagueInput, drafts: Drafts): LeagueInput[] {
  const { heroes, moves, angels } = shortened(script);
  const isApart = distinct(heroes.map(cellKey)).length === heroes.length;
  if (moves.length === 0 && heroes.length === 1 && script.moves[0] === '_') return [];
  if (moves.length > 1 || (moves.length === 1 && !(isApart && /^_+$/.test(moves[0]!))))
    return [shortened(script)];
  return heroes.map((hero) => {
    const own = (angels?.[0] ?? []).filter((spawn) => isSameCell(spawn, hero));
    return drafts.lone(hero.class, ...own.map(({ kind }) => kind));
  });
}

/**
 * Games that cannot share a map: moves to the edges, a stun of the input's last hero, a step off the map and a crowded
 * cell.
 */
function unpackedGames(drafts: Drafts): LeagueInput[] {
  const square = ['LL', 'LL'];
  return [
    drafts.next(drafts.start(square, ['knight', 1, 0], ['wizard', 0, 1]), 'UD'),
    drafts.next(drafts.start(square, ['rogue', 0, 1], ['pyromancer', 1, 0]), 'LR'),
    drafts.next(drafts.duel('D', ['knight'], ['pyromancer']), 'D_', '_R'),
    drafts.next(drafts.start(['L'], ['knight', 0, 0]), 'U'),
    drafts.next(drafts.start(['L'], ['knight', 0, 0], ['rogue', 0, 0], ['wizard', 0, 0]), '___'),
  ];
}

function busyGame(drafts: Drafts): Probe {
  const start = drafts.start(['LLL', 'LLL', 'LLL'], ['knight', 0, 2], ['rogue', 2, 0]);
  const script = ['DR', 'DR'].reduce(
    (game, moves) => drafts.visit(drafts.next(game, moves), 0, 'DarkAngel'),
    start,
  );
  return { script, parents: [], group: undefined, openRule: undefined };
}

/**
 * Drafts a game with heroes in an angel's row and column, and games in which another hero of a fighter's class is
 * shifted.
 */
function draftSharedStateGames(drafts: Drafts): LeagueInput[] {
  const beside = drafts.next(
    drafts.start(['LL', 'LL'], ['knight', 0, 0], ['rogue', 1, 1], ['wizard', 1, 0]),
    '___',
  );
  return [
    { ...beside, angels: [[{ kind: 'DarkAngel', row: 0, col: 1 }]] },
    ...HERO_CLASSES.map((name) =>
      drafts.next(drafts.lineUp('LLL', [name], drafts.atLevel('rogue', 8), [name, 'DamageAngel']), 'R__'),
    ),
  ];
}

/** Gathers probes, each once and together with its parents. */
class ProbeTree {
  /** By input. A game that is no probe has `undefined`. */
  private readonly known = new Map<string, Probe | undefined>();
  /** How many probes lead up to each, counting itself. */
  private readonly depths = new Map<Probe, number>();
  private readonly openRuleCounts = new Map<string, number>();

  constructor(
    private readonly reference: LeagueReference,
    private readonly drafts: Drafts,
  ) {}

  /** Adds a game and the shorter games that it begins with. Undefined if the game cannot be a probe. */
  add(script: LeagueInput, isAlone = false): Probe | undefined {
    const text = printInput(script);
    if (this.known.has(text)) return this.known.get(text);
    this.known.set(text, undefined);
    const parents = listParents(script, this.drafts).map((parent) => this.add(parent));
    if (!parents.every((parent): parent is Probe => parent !== undefined && parent.openRule === undefined))
      return undefined;
    const ambiguities = unlessRefused(() => this.reference.findAmbiguities(script));
    if (!ambiguities || ambiguities.length > 1) return undefined;
    const openRule = ambiguities[0]?.rule;
    if (openRule !== undefined && !this.admitOpenRule(openRule, isAlone)) return undefined;

    const probe = { script, parents, group: isAlone ? undefined : countRounds(script), openRule };
    this.known.set(text, probe);
    this.depths.set(probe, 1 + sumBy(parents, (parent) => this.depths.get(parent)!));
    return probe;
  }

  /** Adds the longest beginning of a game that can be a probe. */
  addBeginning(script: LeagueInput): Probe | undefined {
    for (let game = firstRounds(script, MOST_ROUNDS); game.moves.length > 0; game = shortened(game)) {
      const probe = this.add(game);
      if (probe) return probe;
    }
    return undefined;
  }

  listSimplestFirst(): Probe[] {
    const { depths } = this;
    const measureSize = ({ script }: Probe): number =>
      countAngels(script) + script.heroes.length + measureSide(script);
    return [...depths.keys()].sort(
      (a, b) =>
        a.script.moves.length - b.script.moves.length ||
        depths.get(a)! - depths.get(b)! ||
        measureSize(a) - measureSize(b),
    );
  }

  /** A few probes of each open rule are enough. A step off the map, or a crowded cell, could spoil a whole pack. */
  private admitOpenRule(openRule: string, isAlone: boolean): boolean {
    const count = (this.openRuleCounts.get(openRule) ?? 0) + 1;
    this.openRuleCounts.set(openRule, count);
    return isAlone || (count <= MOST_OF_AN_OPEN_RULE && !['off_map', 'crowd'].includes(openRule));
  }
}

const isSmallEnough = (script: LeagueInput): boolean =>
  script.heroes.length <= MOST_HEROES && script.moves.length > 0 && measureSide(script) < SHORT_SIDE - 1;

/** Builds the probes for the rules in force. The suite's own small `cases` become probes too. */
export function buildCatalogue(
  reference: LeagueReference,
  stage: Stage,
  cases: readonly LeagueInput[],
): ProbeCatalogue {
  const drafts = new Drafts(stage, reference.rules, reference.rulebook, reference.isFair);
  const tree = new ProbeTree(reference, drafts);
  const idle = tree.add(
    drafts.next(drafts.start(['LL', 'LL'], ['knight', 0, 0], ['rogue', 1, 1]), '__'),
    true,
  )!;
  // The sample ends on the diagonal, so a program that swaps rows and columns plays it right when it is alone.
  const crossing = drafts.start(['VVV', 'VVV', 'VVL'], ['knight', 2, 2], ['knight', 1, 1]);
  const sample = tree.add(drafts.visit(drafts.next(crossing, '_D', '_R'), 0, 'DarkAngel'), true) ?? idle;
  for (const script of unpackedGames(drafts)) tree.add(script, true);
  const sharedStateProbes =
    stage === 1 ? [] : draftSharedStateGames(drafts).flatMap((script) => tree.add(script) ?? []);

  const ofCases = new Map<LeagueInput, Probe>();
  const small = cases.filter((script) => isSmallEnough(script) && detectStage(script) === stage);
  for (const script of small.slice(0, MOST_CASES)) {
    const probe = tree.addBeginning(script);
    if (probe) ofCases.set(script, probe);
  }
  for (const family of stage === 1 ? STAGE_1 : STAGE_2) for (const script of family(drafts)) tree.add(script);

  const probes = tree.listSimplestFirst();
  return {
    probes,
    idle,
    busy: busyGame(drafts),
    sample,
    sharedStateProbes,
    ofCases,
    ...buildLayouts(sample.script),
  };
}
