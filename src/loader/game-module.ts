import * as z from 'zod';
import { Fields } from '../core/fields.ts';
import { InputError, type Place } from '../core/input-error.ts';
import { isInRange } from '../core/numbers.ts';
import { choice, type Rule, type RuleValues } from '../core/rule-table.ts';
import { describeIssue } from '../core/schema-issue.ts';
import { nearMiss, quote, unknown } from '../core/wording.ts';
import { checkNames, type BotFunction } from '../turns/bots.ts';
import type { Content, Objective } from '../turns/contract.ts';
import { checkFactionNames } from '../turns/factions.ts';
import { MOST_SEATS } from '../turns/match.ts';
import { isObject } from './plain-data.ts';

/** What a module may say of a rule that is a number, or of a column of them. */
export interface NumberTraits {
  readonly min?: number;
  readonly max?: number;
  /** Default: whether the values and their bounds are whole. */
  readonly whole?: boolean;
  readonly description?: string;
}

/** One key of a game's rule table. A bare number is a rule with that value and a wide range. */
export type ModuleRule =
  | number
  | ({ readonly value: number } & NumberTraits)
  | { readonly value: string; readonly choices: readonly string[]; readonly description?: string };

export type ColumnType = 'text' | NumberTraits;

/** A CSV file, by its path from the module, with the types of any columns whose cells do not tell them. */
export interface SheetSource {
  /** A path, or a `URL`. Naming that type would make these declarations need those of Node or the DOM. */
  readonly file: string | { readonly href: string };
  readonly columns?: Readonly<Record<string, ColumnType>>;
}

/** The last argument of a game's functions. */
export interface GameContext<Rules = RuleValues, Sheets = Content> {
  readonly rules: Rules;
  /** The rows of each sheet, with their numbers as the rules have them. */
  readonly content: Sheets;
  /** How many play. */
  readonly seats: number;
  /** What each seat plays as, from the first on. Empty if the game has no factions. */
  readonly factions: readonly string[];
}

/** The last argument of `start`, `apply` and `guess`, which may use chance. */
export interface ChanceContext<Rules = RuleValues, Sheets = Content> extends GameContext<Rules, Sheets> {
  /** Draws from 0 up to 1. All chance must come from here. */
  readonly random: () => number;
}

/** The default type of a module's rules. A game that has a rule with `choices` must give its own type. */
type NumberRules = Readonly<Record<string, number>>;

/** A turn game of your own. Seats count from 1, moves are strings, and a state is plain data. */
export interface GameModule<State = unknown, Rules = NumberRules, View = State, Sheets = Content> {
  /** What scenarios call it. */
  readonly name: string;
  /** What reports call it. */
  readonly title?: string;
  readonly seats: number | { readonly min: number; readonly max: number };
  /** What a seat may play as. An experiment deals them to the seats, and compares them. */
  readonly factions?: readonly string[];
  readonly rules?: Readonly<Record<keyof Rules & string, ModuleRule>>;
  /** Sheets of cards or units, by key. Each row has a `name`, and each number becomes the rule `<name>.<column>`. */
  readonly content?: Readonly<Record<keyof Sheets & string, SheetSource['file'] | SheetSource>>;

  start(context: ChanceContext<Rules, Sheets>): State;
  /** Undefined or null once the game is over. */
  turn(state: State, context: GameContext<Rules, Sheets>): number | undefined | null;
  /** Never empty while the game goes on. */
  moves(state: State, context: GameContext<Rules, Sheets>): readonly string[];
  /** Changes the state. */
  apply(state: State, move: string, context: ChanceContext<Rules, Sheets>): void;
  /** Empty for a draw, or for the loss of a lone seat. A win that all of several seats share is a draw too. */
  winners(state: State, context: GameContext<Rules, Sheets>): readonly number[];

  /** One a seat, at the end. */
  scores?(state: State, context: GameContext<Rules, Sheets>): readonly number[];
  /** With `score`, the `scores` are what experiments rank and tune, tournaments rate and `search` plays for. */
  readonly objective?: Objective;
  /** All that a seat may see. Default: the whole state. */
  view?(state: State, seat: number, context: GameContext<Rules, Sheets>): View;
  /** Changes a copy of the state, by drawing afresh all that the seat cannot see. `search` needs it beside a `view`. */
  guess?(state: State, seat: number, context: ChanceContext<Rules, Sheets>): void;
  /**
   * An unfinished game's worth to a seat: from 0 (lost) to 1 (won), or the score to expect if that is the objective.
   * Without it, `search` plays to the end.
   */
  evaluate?(state: State, seat: number, context: GameContext<Rules, Sheets>): number;
  /** Bots by name. The one called `greedy` is the default of experiments, and guides `search`. */
  readonly bots?: Readonly<Record<string, BotFunction<View, Rules, Sheets>>>;
  /** Figures of a finished game, whose means an experiment reports. True or false makes a share, and undefined is left out. */
  readonly measures?: Readonly<
    Record<string, (state: State, context: GameContext<Rules, Sheets>) => number | boolean | undefined>
  >;
  /** The cards or items that `--strength` measures. Each tells whether a legal move, not yet applied, uses it. */
  readonly components?: Readonly<
    Record<string, (state: State, move: string, context: GameContext<Rules, Sheets>) => boolean>
  >;
  /** Tells a move that has just been applied. */
  story?(
    state: State,
    played: { seat: number; name: string; move: string },
    context: GameContext<Rules, Sheets>,
  ): string;
  /** The closing lines of the text report. Default: the state. */
  summary?(state: State, context: GameContext<Rules, Sheets>): string;
}

/** A module as `sim` calls it, knowing nothing of its state or its rules. */
export type LoadedModule = GameModule<unknown, RuleValues>;

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- A module both takes and gives these, so `unknown` fits none.
export type AnyGameModule = GameModule<any, any, any, any>;

const WIDEST = 1_000_000;

/** The range of a rule, or of a column of rules, for which the module gives none. */
export const findDefaultBounds = (values: readonly number[]): { min: number; max: number } => ({
  min: values.some((value) => value < 0) ? Math.min(-WIDEST, ...values) : 0,
  max: Math.max(WIDEST, ...values),
});

/** All of a game module but its code: enough to report an experiment that was played elsewhere. */
export interface Outline {
  readonly name: string;
  readonly title: string;
  readonly seats: { readonly min: number; readonly max: number };
  readonly factions: readonly string[];
  readonly rules: Readonly<Record<string, Rule>>;
  readonly hasScores: boolean;
  readonly objective: Objective;
  readonly bots: readonly string[];
  readonly measures: readonly string[];
  readonly components: readonly string[];
}

const code = z.custom((value) => typeof value === 'function', 'must be a function');
const seatCount = z.int().min(1).max(MOST_SEATS);

const traitsSchema = z.strictObject({
  min: z.number().optional(),
  max: z.number().optional(),
  whole: z.boolean().optional(),
  description: z.string().optional(),
});

const sheetPath = z.custom<string | URL>(
  (path) => (typeof path === 'string' ? path !== '' : path instanceof URL && path.protocol === 'file:'),
  "must be the path of a CSV file, such as 'cards.csv'",
);
const columnSchema = z.union([traitsSchema, z.literal('text')]);
const sheetSchema = z.strictObject({
  file: sheetPath,
  columns: z.record(z.string(), columnSchema).optional(),
});

const ruleSchema = z.strictObject({
  value: z.union([z.number(), z.string()]),
  ...traitsSchema.shape,
  choices: z.array(z.string().regex(/^[^\sA-Z,]+$/, 'each must be one word in lower case')).optional(),
  description: z.string().default(''),
});

const MEMBERS = {
  name: z
    .string()
    .regex(
      /^[\p{L}\d][\p{L}\p{M}\d _'’:&!?()-]*$/u,
      "must be letters, digits, spaces and any of - _ ' : & ! ? ( )",
    ),
  title: z.string().min(1).optional(),
  seats: z.union([seatCount, z.strictObject({ min: seatCount, max: seatCount })]),
  factions: z.array(z.string()).optional(),
  rules: z.record(z.string(), z.unknown()).default({}),
  content: z.record(z.string(), z.unknown()).optional(),
  start: code,
  turn: code,
  moves: code,
  apply: code,
  winners: code,
  scores: code.optional(),
  objective: z.enum(['win', 'score']).default('win'),
  view: code.optional(),
  guess: code.optional(),
  evaluate: code.optional(),
  bots: z.record(z.string(), code).default({}),
  measures: z.record(z.string(), code).default({}),
  components: z.record(z.string(), code).default({}),
  story: code.optional(),
  summary: code.optional(),
};

function readRule(key: string, written: unknown, place: Place): Rule {
  const refuse = (reason: string): never => {
    throw new InputError(`the rule ${quote(key)} ${reason}`, place);
  };
  if (!/^\p{L}[\p{L}\d_.-]*$/u.test(key)) refuse('must be named with letters, digits, _, - and dots');
  const fields: { value?: unknown } =
    written instanceof Object && !Array.isArray(written) ? written : { value: written };
  if (typeof fields.value === 'boolean')
    refuse(`is ${fields.value}; write a switch as { value: ${Number(fields.value)}, max: 1 }`);
  const { data: given, error } = ruleSchema.safeParse(fields, { reportInput: true });
  // The last issue is that of a misspelt field, if there is one.
  if (error) return refuse(`cannot be read: ${describeIssue(error.issues.at(-1)!, ruleSchema).reason}`);
  const { value, choices, description } = given;
  if (typeof value === 'string') {
    if (!choices?.includes(value))
      return refuse('has text for its value, so it needs `choices` that include it');
    return { ...choice([value], description), choices };
  }
  const usual = findDefaultBounds([value]);
  const { min = usual.min, max = usual.max } = given;
  const kind = (given.whole ?? [value, min, max].every(Number.isInteger)) ? 'whole' : 'fraction';
  const rule = { kind, default: value, min, max, description } as const;
  if (choices) refuse('has `choices`, so its value must be text');
  return isInRange(rule, value) ? rule : refuse(`has the value ${value}, outside its own range`);
}

function readSheetSource(key: string, written: unknown, place: Place): SheetSource {
  const source = isObject(written) && 'file' in written ? written : { file: written };
  const { error } = sheetSchema.safeParse(source, { reportInput: true });
  if (!error) return source as SheetSource;
  const { reason } = describeIssue(error.issues.at(-1)!, sheetSchema);
  throw new InputError(`the sheet ${quote(key)} cannot be read: ${reason}`, place);
}

/** Checks a module's `content`. Anything that is no module has none, and is left for `readOutline` to refuse. */
export function readSheetSources(module: unknown, place: Place): [key: string, source: SheetSource][] {
  if (!isObject(module)) return [];
  const { content = {} } = new Fields(module, () => place).read(z.object({ content: MEMBERS.content }));
  return Object.entries(content).map(([key, written]) => [key, readSheetSource(key, written, place)]);
}

/**
 * Refuses a misspelt optional member, which would be ignored silently. A member that the module reads as `this.name` is
 * the author's own.
 */
function refuseMisspeltMember(module: object, place: Place): void {
  const absent = Object.keys(MEMBERS).filter((member) => !(member in module));
  const source = Object.values(module)
    .filter((value) => typeof value === 'function')
    .join('\n');
  const slip = Object.keys(module).find(
    (member) => !(member in MEMBERS) && !source.includes(`this.${member}`) && nearMiss(member, absent),
  );
  if (slip !== undefined) throw new InputError(unknown('member', slip, absent), place);
}

/** Checks the shape of a module's default export. Members of the author's own may stand beside the known ones. */
export function readOutline(module: unknown, place: Place): Outline {
  if (!isObject(module))
    throw new InputError('its default export must be an object, as in `export default { name: ... }`', place);
  refuseMisspeltMember(module, place);

  const members = new Fields(module, () => place).read(z.object(MEMBERS));
  const {
    name,
    title = name,
    seats,
    factions,
    rules,
    scores,
    objective,
    bots,
    measures,
    components,
  } = members;
  if (objective === 'score' && !scores)
    throw new InputError('the objective is the score, so the module needs `scores`', place);
  checkNames('bot', Object.keys(bots), place);
  if (factions) checkFactionNames(factions, place);
  const range = typeof seats === 'number' ? { min: seats, max: seats } : seats;
  if (range.min > range.max) throw new InputError('seats has a min above its max', place);
  const table = Object.entries(rules).map(([key, rule]): [string, Rule] => [key, readRule(key, rule, place)]);
  return {
    name,
    title,
    seats: range,
    factions: factions ?? [],
    rules: Object.fromEntries(table),
    hasScores: scores !== undefined,
    objective,
    bots: Object.keys(bots),
    measures: Object.keys(measures),
    components: Object.keys(components),
  };
}
