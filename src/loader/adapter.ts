import { dump } from 'js-yaml';
import * as z from 'zod';
import type { Random } from '../core/random.ts';
import { ruleTable, type RuleValues } from '../core/rule-table.ts';
import { countFraction, mean, MEASURES, type Measure } from '../core/sampler.ts';
import { grouped, nearMiss, quote } from '../core/wording.ts';
import type { Sheet } from '../reports/table.ts';
import { createOwnBot, listStandardBots, type Bot } from '../turns/bots.ts';
import {
  IllegalMove,
  type Components,
  type Content,
  type Narrator,
  type Outcome,
  type Policy,
  type SeatResult,
  type TurnGame,
} from '../turns/contract.ts';
import { describeTurnGame, type TurnDescriptor } from '../turns/descriptor.ts';
import { CodeFault, EndlessGame, MOST_MOVES } from '../turns/match.ts';
import type { CheckedModule } from './checked-module.ts';
import { buildContent } from './content.ts';
import { createCopier } from './copier.ts';
import type { ChanceContext, GameContext, Outline } from './game-module.ts';
import { checkGuess } from './guess-check.ts';
import { toJson } from './plain-data.ts';

export interface Setup {
  readonly context: GameContext;
  readonly names: readonly string[];
}

export interface State {
  readonly setup: Setup;
  /** The module's own state. */
  readonly data: object;
  readonly chance: ChanceContext;
  readonly narrate: Narrator | undefined;
  /** Whose turn it is, from 1. */
  seat: number | undefined;
  length: number;
  /** Copies `data` as it is now. The first guess after each move makes it. */
  copier: (() => object) | undefined;
  /** The component that a seat, from 1, goes without while its strength is measured. */
  withheld: { readonly seat: number; readonly name: string } | undefined;
}

export type ModuleGame = TurnGame<RuleValues, z.ZodObject, Setup, State, string>;

export const setUp = (rules: RuleValues, names: readonly string[], content: Content = {}): Setup => ({
  context: Object.freeze({ rules: Object.freeze(rules), content, seats: names.length, factions: [] }),
  names,
});

export const assignFactions = (setup: Setup, factions: readonly string[]): Setup => ({
  ...setup,
  context: Object.freeze({ ...setup.context, factions: Object.freeze([...factions]) }),
});

export const createChance = (
  { context: { rules, content, seats, factions } }: Setup,
  random: Random,
): ChanceContext => ({
  rules,
  content,
  seats,
  factions,
  random: () => random.fraction(),
});

function start(module: CheckedModule, setup: Setup, random: Random, narrate: Narrator | undefined): State {
  const chance = createChance(setup, random);
  const data = module.start(chance);
  return {
    setup,
    data,
    chance,
    narrate,
    seat: module.turn(data, setup.context),
    length: 0,
    copier: undefined,
    withheld: undefined,
  };
}

function apply(module: CheckedModule, state: State, move: string): void {
  const { data, setup, seat = 0 } = state;
  state.copier = undefined;
  module.apply(data, move, state.chance);
  state.narrate?.(module.story(data, { seat, name: setup.names[seat - 1]!, move }, setup.context));
  state.seat = module.turn(data, setup.context);
  if (++state.length >= MOST_MOVES && state.seat !== undefined)
    throw new EndlessGame(`the game never ends: it still goes on after ${grouped(MOST_MOVES)} moves`, {
      file: module.file,
    });
}

function guess(module: CheckedModule, state: State, viewer: number, random: Random): State {
  const { setup, length, withheld } = state;
  // Other rules, seats or factions than those of the trial may hide more.
  checkGuess(module, setup.context);
  const chance = createChance(setup, random);
  const data = module.guess(state.data, viewer + 1, chance, (state.copier ??= createCopier(state.data)));
  return {
    setup,
    data,
    chance,
    narrate: undefined,
    seat: module.turn(data, setup.context),
    length,
    copier: undefined,
    withheld,
  };
}

function readOutcome(module: CheckedModule, { data, setup, seat }: State): Outcome | undefined {
  if (seat !== undefined) return undefined;
  const winners = module.winners(data, setup.context);
  const results = setup.names.map((_, at): SeatResult => (winners.includes(at + 1) ? 'win' : 'loss'));
  // Seats that all win, or all lose, have drawn. A lone seat has nobody to draw with.
  if (results.length > 1 && results.every((result) => result === results[0])) results.fill('draw');
  return {
    end: results.includes('win') ? 'win' : results[0]!,
    results,
    scores: module.scores(data, setup.context),
  };
}

/** The module's moves that do not use a component. */
const listMovesWithout = (module: CheckedModule, { data, setup }: State, name: string): string[] =>
  module.moves(data, setup.context).filter((move) => !module.uses(name, data, move, setup.context));

function legalMoves(module: CheckedModule, state: State): readonly string[] {
  const { data, setup, seat, withheld } = state;
  if (withheld && withheld.seat === seat) {
    const left = listMovesWithout(module, state, withheld.name);
    if (left.length > 0) return left;
  }
  return module.moves(data, setup.context);
}

const adaptComponents = (
  module: CheckedModule,
  names: readonly string[],
): Components<Setup, State, string> => ({
  kind: 'component',
  without: 'A seat that goes without a component cannot make the moves that use it, unless it has no other.',
  listNames: () => names,
  // A forced move cannot be withheld, so it would only make the component look worthless.
  listUsed: (state, move) =>
    names.filter(
      (name) =>
        module.uses(name, state.data, move, state.setup.context) &&
        listMovesWithout(module, state, name).length > 0,
    ),
  withhold(state, seat, name) {
    state.withheld = { seat: seat + 1, name };
  },
});

function parse(module: CheckedModule, state: State, text: string): string {
  const moves = legalMoves(module, state);
  if (moves.includes(text)) return text;
  if (state.withheld && module.moves(state.data, state.setup.context).includes(text))
    throw new IllegalMove(
      `the seat goes without ${quote(state.withheld.name)} while its strength is measured, so a bot must choose from \`moves\``,
    );
  const near = nearMiss(text, moves);
  throw new IllegalMove(near === undefined ? 'it is not a legal move now' : `did you mean "${near}"?`);
}

const details = ({ data }: State): object => JSON.parse(toJson(data)) as object;

function sheet(module: CheckedModule, state: State): Sheet {
  const { results, scores } = readOutcome(module, state) ?? {};
  const { factions } = state.setup.context;
  return {
    header: ['seat', 'name', 'result', 'score', ...(factions.length > 0 ? ['faction'] : [])],
    rows: state.setup.names.map((name, at) => [
      at + 1,
      name,
      results?.[at] ?? 'unfinished',
      scores?.[at] ?? null,
      ...factions.slice(at, at + 1),
    ]),
  };
}

const adaptMeasure = (module: CheckedModule, name: string): Measure<State> => ({
  ...mean(MEASURES, name, 'mean', ({ data, setup }: State) => {
    const value = module.measure(name, data, setup.context);
    return value === undefined ? [0, 0] : [...countFraction(Number(value)), typeof value === 'boolean'];
  }),
  mayBeShare: true,
});

/**
 * Makes a bot of one of the module's `bots`. Its faults blame the module and not a seat, since `search` has `greedy`
 * move for every seat.
 */
function adaptBot(module: CheckedModule, name: string): Bot {
  const bot = createOwnBot(name, (turn) => module.choose(name, turn), { file: module.file });
  return {
    ...bot,
    // `search` has `greedy` play both sides of many guesses at once, so it is written to remember nothing.
    mayRemember: name !== 'greedy',
    policy(...setting) {
      const policy = bot.policy(...setting);
      return (state, random) => {
        try {
          return policy(state, random);
        } catch (error) {
          throw error instanceof CodeFault ? new CodeFault(error.reason, error.place) : error;
        }
      };
    },
  };
}

/** Puts a game module on the contract that the built-in turn games keep. Setting a game up calls none of its code. */
export function adapt(outline: Outline, module: CheckedModule): TurnDescriptor<ModuleGame> {
  const bots = outline.bots.map((name) => adaptBot(module, name));
  const greedy = bots.find(({ name }) => name === 'greedy');

  const game: ModuleGame = {
    name: outline.name,
    title: outline.title,
    isOwn: true,
    rules: ruleTable(outline.rules),
    options: z.strictObject({}),
    seats: () => outline.seats,
    sideFiles: [],
    content: ({ context }) => context.content,
    ends: ['win', ...(outline.seats.max > 1 ? ['draw'] : []), ...(outline.seats.min === 1 ? ['loss'] : [])],
    hasScores: outline.hasScores,
    objective: outline.objective,
    setUp: ({ rules, seats }) => setUp({ ...rules }, seats, buildContent(module.sheets, rules)),
    factions: { listNames: () => outline.factions, assign: assignFactions },
    start: (setup, random, narrate) => start(module, setup, random, narrate),
    turn: ({ seat }) => (seat === undefined ? undefined : seat - 1),
    legalMoves: (state) => legalMoves(module, state),
    apply: (state, move) => apply(module, state, move),
    outcome: (state) => readOutcome(module, state),
    guess: (state, seat, random) => guess(module, state, seat, random),
    cards: () => [],
    parse: (state, text) => parse(module, state, text),
    print: (_state, move) => move,
    ...(greedy && {
      greedy: (setup) =>
        greedy.policy(game, setup, { ...setup.context, names: setup.names }) as Policy<State, string>,
    }),
    ...(module.module.evaluate && {
      evaluate: ({ data, setup }, seat) => module.evaluate(data, seat + 1, setup.context),
    }),
    view: ({ data, setup }, seat) => module.view(data, seat + 1, setup.context),
    details,
    sheet: (state) => sheet(module, state),
    summary: (state) =>
      module.summary(state.data, state.setup.context) ?? dump(details(state), { flowLevel: 1 }),
    measures: () => outline.measures.map((name) => adaptMeasure(module, name)),
    components: adaptComponents(module, outline.components),
  };
  return describeTurnGame(game, [
    ...bots,
    ...listStandardBots(game).filter(({ name }) => name !== greedy?.name),
  ]);
}
