import { unlessRefused } from '../../../../core/input-error.ts';
import { distinct, sumBy } from '../../../../core/lists.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import { cellKey, countAngels, isSameCell } from '../../assignment/scripts.ts';
import { printInput } from '../../input/loader.ts';
import type { LeagueInput, Stage } from '../../vocabulary.ts';
import { dropLastPart } from '../trace/record.ts';
import {
  criticals,
  effects,
  executions,
  executionsOfStunned,
  fightsAfterHome,
  firstFights,
  kills,
  levels,
  replacedEffects,
  secondFights,
  shifts,
} from './battles.ts';
import { Drafts } from './drafts.ts';
import { lastingEffects, moves, randomGames, revivals, strategies, visits } from './lives.ts';
import { countRounds, measureSide } from './packs.ts';

/** A tiny fair game, of which only the last part is new. */
export interface Probe {
  readonly script: LeagueInput;
  /** The probes that play the earlier parts. */
  readonly parents: readonly Probe[];
  /** Probes of the same group can share a pack. A probe without a group needs an input to itself. */
  readonly group: number | undefined;
}

export interface ProbeCatalogue {
  /** Parents come before their children, and the simplest first. */
  readonly probes: readonly Probe[];
  /** The probe in which nothing happens. */
  readonly idle: Probe;
  /** The probe that is laid out in other shapes. It has a move, a fight and an angel. */
  readonly sample: Probe;
  /** Games of one hero: first with nothing else, and then with an angel. */
  readonly loneGames: readonly LeagueInput[];
}

const STAGE_1 = [moves, firstFights, effects, secondFights, randomGames];
const STAGE_2 = [
  ...STAGE_1,
  visits,
  levels,
  shifts,
  kills,
  criticals,
  fightsAfterHome,
  replacedEffects,
  lastingEffects,
  revivals,
  strategies,
  executions,
  executionsOfStunned,
];

/**
 * Lists the games that a probe builds on. Heroes that have not moved or met each get a lone game, which many probes
 * share.
 */
function listParents(script: LeagueInput, drafts: Drafts): LeagueInput[] {
  const { heroes, moves, angels } = dropLastPart(script);
  const isApart = distinct(heroes.map(cellKey)).length === heroes.length;
  if (moves.length === 0 && heroes.length === 1 && script.moves[0] === '_') return [];
  if (moves.length > 1 || (moves.length === 1 && !(isApart && /^_+$/.test(moves[0]!))))
    return [dropLastPart(script)];
  return heroes.map((hero) => {
    const own = (angels?.[0] ?? []).filter((spawn) => isSameCell(spawn, hero));
    return drafts.lone(hero.class, ...own.map(({ kind }) => kind));
  });
}

/** Games that cannot share a map: moves to the edges, a stun of the input's last hero, and the order of two fights. */
function unpackedGames(drafts: Drafts): LeagueInput[] {
  const square = ['LL', 'LL'];
  const pairs = drafts.start(
    ['VV', 'VV'],
    ['pyromancer', 1, 1],
    ['wizard', 0, 0],
    ['pyromancer', 0, 0],
    ['wizard', 1, 1],
  );
  return [
    drafts.next(drafts.start(square, ['knight', 1, 0], ['wizard', 0, 1]), 'UD'),
    drafts.next(drafts.start(square, ['rogue', 0, 1], ['pyromancer', 1, 0]), 'LR'),
    drafts.next(drafts.duel('D', ['knight'], ['pyromancer']), 'D_', '_R'),
    drafts.visit(drafts.next(pairs, '____'), 0, 'XPAngel'),
  ];
}

/** Gathers probes, each once and together with its parents. */
class ProbeTree {
  /** By input. A game that is no probe has `undefined`. */
  private readonly known = new Map<string, Probe | undefined>();
  /** How many probes lead up to each, counting itself. */
  private readonly depths = new Map<Probe, number>();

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
    const isReached = parents.every((parent) => parent !== undefined);
    if (!isReached || !unlessRefused(() => this.reference.isFair(script))) return undefined;

    const probe = { script, parents, group: isAlone ? undefined : countRounds(script) };
    this.known.set(text, probe);
    this.depths.set(probe, 1 + sumBy(parents, (parent) => this.depths.get(parent)!));
    return probe;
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
}

/** Builds the probes for the rules in force. */
export function buildCatalogue(reference: LeagueReference, stage: Stage): ProbeCatalogue {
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
  for (const family of stage === 1 ? STAGE_1 : STAGE_2) for (const script of family(drafts)) tree.add(script);

  const lone = drafts.lone('knight');
  const loneGames = distinct([lone, drafts.visit(lone, 0, 'DarkAngel')]);
  return { probes: tree.listSimplestFirst(), idle, sample, loneGames };
}
