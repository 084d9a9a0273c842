import { unlessRefused } from '../../../../../core/input-error.ts';
import { distinct } from '../../../../../core/lists.ts';
import type { Catalogue, Probe } from '../../../../../core/probing.ts';
import { printInput } from '../../../input/printer.ts';
import { HERO_CLASSES, stageOf, type LeagueInput } from '../../../vocabulary.ts';
import { cellKey, isSameCell } from '../../cells.ts';
import { angelCount } from '../../cuts.ts';
import { groupOf, layoutsOf, SHORT_SIDE, sideOf } from '../packs.ts';
import { isSameSpawn } from '../steps/record.ts';
import {
  criticals,
  effects,
  firstFights,
  kills,
  levels,
  MOST_ROUNDS,
  replacedEffects,
  secondFights,
  shifts,
} from './battles.ts';
import type { Drafts } from './drafts.ts';
import { executions, executionsOfStunned } from './executions.ts';
import { lastingEffects, moves, openGames, randomGames, revivals, strategies, visits } from './lives.ts';

type LeagueProbe = Probe<LeagueInput>;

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

/** The game less its last part, which is a run of like angels, or else a round. */
function shortened(script: LeagueInput): LeagueInput {
  const { angels, moves } = script;
  const last = angels?.at(-1) ?? [];
  if (last.length === 0) return firstRounds(script, moves.length - 1);
  const kept = last.findLastIndex((spawn) => !isSameSpawn(spawn, last.at(-1))) + 1;
  return { ...script, angels: angels!.with(-1, last.slice(0, kept)) };
}

/** Heroes that have not moved or met are judged one by one, in games that many probes share. */
function parentsOf(script: LeagueInput, drafts: Drafts): LeagueInput[] {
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

/** Moves to the edges, a stun of the input's last hero, and two games that no program need play. None can share a map. */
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

function busyGame(drafts: Drafts): LeagueProbe {
  const start = drafts.start(['LLL', 'LLL', 'LLL'], ['knight', 0, 2], ['rogue', 2, 0]);
  const script = ['DR', 'DR'].reduce(
    (game, moves) => drafts.visit(drafts.next(game, moves), 0, 'DarkAngel'),
    start,
  );
  return { script, parents: [], group: undefined, openRule: undefined };
}

/** Heroes in the row and the column of an angel, and then heroes of whose class another is shifted. */
function twinsOf(drafts: Drafts): LeagueInput[] {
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

/** `openRulesOf` gives the open rules that a game leans on. */
export function catalogueOf(
  drafts: Drafts,
  cases: readonly LeagueInput[],
  openRulesOf: (script: LeagueInput) => string[],
): Catalogue<LeagueInput> {
  const known = new Map<string, LeagueProbe | undefined>();
  const depths = new Map<LeagueProbe, number>();
  const openCounts = new Map<string, number>();

  /** It also adds the shorter games that this one begins with, as far as they are fair. */
  function add(script: LeagueInput, isAlone = false): LeagueProbe | undefined {
    const text = printInput(script);
    if (known.has(text)) return known.get(text);
    known.set(text, undefined);
    const parents = parentsOf(script, drafts).map((parent) => add(parent));
    if (
      !parents.every((parent): parent is LeagueProbe => parent !== undefined && parent.openRule === undefined)
    )
      return undefined;
    const openRules = unlessRefused(() => openRulesOf(script));
    if (!openRules || openRules.length > 1) return undefined;
    const [openRule] = openRules;
    if (openRule !== undefined) {
      openCounts.set(openRule, (openCounts.get(openRule) ?? 0) + 1);
      if (
        !isAlone &&
        (openCounts.get(openRule)! > MOST_OF_AN_OPEN_RULE || ['off_map', 'crowd'].includes(openRule))
      )
        return undefined;
    }
    const probe = { script, parents, group: isAlone ? undefined : groupOf(script), openRule };
    known.set(text, probe);
    depths.set(
      probe,
      parents.reduce((depth, parent) => depth + depths.get(parent)!, 1),
    );
    return probe;
  }

  const idle = add(drafts.next(drafts.start(['LL', 'LL'], ['knight', 0, 0], ['rogue', 1, 1]), '__'), true)!;
  // It ends on the diagonal, so a program that swaps rows and columns plays it right when it is alone.
  const crossing = drafts.start(['VVV', 'VVV', 'VVL'], ['knight', 2, 2], ['knight', 1, 1]);
  const sample = add(drafts.visit(drafts.next(crossing, '_D', '_R'), 0, 'DarkAngel'), true) ?? idle;
  for (const script of unpackedGames(drafts)) add(script, true);
  const twins = drafts.stage === 1 ? [] : twinsOf(drafts).flatMap((script) => add(script) ?? []);
  const small = cases.filter(
    (script) =>
      script.heroes.length <= MOST_HEROES &&
      script.moves.length > 0 &&
      sideOf(script) < SHORT_SIDE - 1 &&
      stageOf(script) === drafts.stage,
  );
  const ofCases = new Map<LeagueInput, LeagueProbe>();
  for (const script of small.slice(0, MOST_CASES)) {
    let probe: LeagueProbe | undefined;
    for (let game = firstRounds(script, MOST_ROUNDS); !probe && game.moves.length > 0; game = shortened(game))
      probe = add(game);
    if (probe) ofCases.set(script, probe);
  }
  for (const family of drafts.stage === 1 ? STAGE_1 : STAGE_2)
    for (const script of family(drafts)) add(script);

  const sizeOf = ({ script }: LeagueProbe): number =>
    angelCount(script) + script.heroes.length + sideOf(script);
  const probes = [...depths.keys()].sort(
    (a, b) =>
      a.script.moves.length - b.script.moves.length ||
      depths.get(a)! - depths.get(b)! ||
      sizeOf(a) - sizeOf(b),
  );
  return { probes, idle, busy: busyGame(drafts), sample, twins, ofCases, ...layoutsOf(sample.script) };
}
