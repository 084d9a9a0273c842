import type { Assignment } from '../../core/assignment.ts';
import type { Options } from '../../core/game-input.ts';
import { unlessRefused } from '../../core/input-error.ts';
import type { Layout, OutFolder } from '../../core/out-folder.ts';
import { Random } from '../../core/random.ts';
import { shrinkWhile } from '../../core/shrinker.ts';
import { isNoticed, listWrongRules, type Problem, type WrongRule } from './problem.ts';

/** The work allowed, in moves played, and the prices of a play and of a draft beside their moves. */
const BUDGET = 500_000_000;
const PLAY_PRICE = 200;
const PLAYS_PER_DRAFT = 5;
/** Situations have no list to tick off, so the search for them ends after this many batches in a row with no new one. */
const IDLE_BATCHES = 40;
/** Taking the best of a batch makes for fewer cases than taking the first draft that helps. */
const BATCH = 100;

/** What a suite is meant to hold: a change that it notices, or the name of a situation. */
export type CoverageGoal = WrongRule | string;

export interface FoundCase {
  readonly script: unknown;
  readonly goals: readonly CoverageGoal[];
}

export interface SearchRequest {
  readonly seed: number;
  readonly options: Options;
  /** The work after which the search gives up on the changes that it still misses. */
  readonly budget?: number;
  readonly onProgress?: ((noticed: number, changes: number) => void) | undefined;
}

export class CaseSearch {
  readonly changes: readonly WrongRule[];
  /** The goals that were met by drafts which were turned down for depending on an open rule. */
  readonly metUnfairly = new Set<CoverageGoal>();
  private missed: readonly WrongRule[];
  private readonly situations = new Set<string>();
  private readonly random: Random;
  private readonly generate: (key?: string) => unknown;
  private work = 0;

  constructor(
    private readonly problem: Problem,
    private readonly request: SearchRequest,
  ) {
    this.missed = this.changes = listWrongRules(problem, request.options);
    this.random = new Random(request.seed);
    this.generate = problem.right.createGenerator(this.random, request.options);
  }

  /** Finds small fair scripts, each with all the goals that it meets. Each meets some goal that no earlier one does. */
  run(): FoundCase[] {
    const { budget = BUDGET } = this.request;
    const finds: FoundCase[] = [];
    const keepBest = (next: () => FoundCase | undefined): boolean => {
      const best = this.bestOfBatch(next);
      if (best) finds.push(this.keep(best));
      this.request.onProgress?.(this.changes.length - this.missed.length, this.changes.length);
      return best !== undefined;
    };
    // Situations come first, as their cases notice most changes as well.
    for (let idle = 0; idle < IDLE_BATCHES && this.work < budget / 2;)
      idle = keepBest(() => this.lookForSituations()) ? 0 : idle + 1;
    while (this.missed.length > 0 && this.work < budget)
      keepBest(() => this.aimAt(this.random.pick(this.missed)));
    return finds;
  }

  /** Joins two cases into one, if that still meets these goals. */
  joined(first: FoundCase, second: FoundCase, goals: readonly CoverageGoal[]): FoundCase | undefined {
    const script = this.problem.assignment.join(first.script, second.script);
    return this.meets(script, goals) ? this.evaluate(script) : undefined;
  }

  private bestOfBatch(next: () => FoundCase | undefined): FoundCase | undefined {
    let best: FoundCase | undefined;
    for (let drafted = 0; drafted < BATCH; drafted++) {
      // A draft that runs into a limit of the game is work too.
      this.work += PLAY_PRICE;
      const find = unlessRefused(next);
      if (!find || find.goals.length <= (best?.goals.length ?? 0)) continue;
      if (this.isFair(find.script)) best = find;
      else for (const goal of find.goals) this.metUnfairly.add(goal);
    }
    return best;
  }

  private aimAt(target: WrongRule): FoundCase | undefined {
    const { assignment, right } = this.problem;
    const script = this.generate(target.key);
    const output = right.play(script);
    const price = PLAY_PRICE + assignment.estimateWork(script) + output.length;
    this.work += price * PLAYS_PER_DRAFT;
    if (!isNoticed(target, script, output)) return undefined;
    this.work += price * this.missed.length;
    return { script, goals: this.missed.filter((change) => isNoticed(change, script, output)) };
  }

  private lookForSituations(): FoundCase {
    const script = this.generate();
    this.work += (PLAY_PRICE + this.problem.assignment.estimateWork(script)) * PLAYS_PER_DRAFT;
    return {
      script,
      goals: this.problem.right.listSituations(script).filter((name) => !this.situations.has(name)),
    };
  }

  private isFair(script: unknown): boolean {
    return this.problem.right.findAmbiguities(script).length === 0;
  }

  private meets(script: unknown, goals: readonly CoverageGoal[]): boolean {
    const { right } = this.problem;
    const output = unlessRefused(() => right.play(script));
    if (output === undefined) return false;
    let situations: readonly string[] | undefined;
    const isMet = (goal: CoverageGoal): boolean =>
      typeof goal === 'string'
        ? (situations ??= right.listSituations(script)).includes(goal)
        : isNoticed(goal, script, output);
    return goals.every(isMet) && this.isFair(script);
  }

  private evaluate(script: unknown): FoundCase {
    const { right } = this.problem;
    const output = right.play(script);
    const noticed = this.changes.filter((change) => isNoticed(change, script, output));
    return { script, goals: [...noticed, ...right.listSituations(script)] };
  }

  private keep(draft: FoundCase): FoundCase {
    const { cuts } = this.problem.assignment;
    const find = this.evaluate(
      shrinkWhile(draft.script, cuts, (smaller) => this.meets(smaller, draft.goals)),
    );
    this.missed = this.missed.filter((change) => !find.goals.includes(change));
    for (const goal of find.goals) if (typeof goal === 'string') this.situations.add(goal);
    return find;
  }
}

/** The course's own suite has this many cases. */
const MOST_CASES = 68;

export interface GeneratedCase {
  readonly name: string;
  readonly input: string;
  readonly expected: string;
  /** The input's size in words. */
  readonly size: string;
}

export interface GeneratedSuite {
  readonly cases: readonly GeneratedCase[];
  /** The rules that the cases follow, for students. */
  readonly statement: string;
  /** How many changes the cases were meant to notice. */
  readonly changes: number;
  readonly missed: readonly WrongRule[];
  /** The missed changes that were seen to be noticed, but only by scripts with an open rule. */
  readonly unfairOnly: readonly WrongRule[];
}

/** Lists the goals that the `own` cases meet and no other case does. */
function ownGoals(own: readonly FoundCase[], finds: readonly FoundCase[]): CoverageGoal[] {
  const others = finds.filter((find) => !own.includes(find));
  return own
    .flatMap(({ goals }) => goals)
    .filter((goal) => !others.some(({ goals }) => goals.includes(goal)));
}

/** Joins the two smallest cases that lose no goal by it. */
function withTwoJoined(finds: readonly FoundCase[], search: CaseSearch): FoundCase[] | undefined {
  for (const [at, second] of finds.entries()) {
    for (const first of finds.slice(0, at)) {
      const joined = search.joined(first, second, ownGoals([first, second], finds));
      if (joined) return [...finds.filter((find) => find !== first && find !== second), joined];
    }
  }
  return undefined;
}

/** Drops the cases that others make needless, the largest first, and joins others until they are few enough. */
function thinned(finds: readonly FoundCase[], search: CaseSearch, assignment: Assignment): FoundCase[] {
  const kept = finds.toSorted(
    (a, b) => assignment.estimateWork(a.script) - assignment.estimateWork(b.script),
  );
  for (let at = kept.length - 1; at >= 0; at--)
    if (ownGoals([kept[at]!], kept).length === 0) kept.splice(at, 1);
  if (kept.length <= MOST_CASES) return kept;
  return thinned(withTwoJoined(kept, search) ?? kept.slice(0, -1), search, assignment);
}

/** A case is named for something that it alone tests. */
function nameCase(find: FoundCase, finds: readonly FoundCase[]): string {
  const [goal] = ownGoals([find], finds) as [CoverageGoal];
  return typeof goal === 'string' ? goal : goal.key.replace(/[._]/g, '-');
}

export function generateSuite(problem: Problem, request: SearchRequest): GeneratedSuite {
  const { assignment, right } = problem;
  const search = new CaseSearch(problem, request);
  const finds = thinned(search.run(), search, assignment);
  const cases = finds.map((find, at) => ({
    name: `${String(at + 1).padStart(2, '0')}-${nameCase(find, finds)}`,
    input: assignment.print(find.script),
    expected: right.play(find.script),
    size: assignment.describe(find.script),
  }));
  const met = new Set(finds.flatMap(({ goals }) => goals));
  const missed = search.changes.filter((change) => !met.has(change));
  return {
    cases,
    statement: problem.formatStatement(request.options),
    changes: search.changes.length,
    missed,
    unfairOnly: missed.filter((change) => search.metUnfairly.has(change)),
  };
}

/** Any other case in `in/` or `res/` would be graded as part of the suite, though it may follow other rules. */
export const SUITE_LAYOUT: Layout = {
  manifest: '.written-suite.json',
  folders: ['in', 'res'],
  isReserved: (name) => /^(in|res)\/[^.]/.test(name),
};

/** Writes `in/` and `res/` as the course has them, and the statement, in place of any other suite. */
export function writeSuite(
  out: OutFolder,
  { cases, statement }: Pick<GeneratedSuite, 'cases' | 'statement'>,
): void {
  out.write('statement.md', statement);
  for (const { name, input, expected } of cases) {
    out.write(`in/${name}.in`, input);
    out.write(`res/${name}.in.res`, expected);
  }
  out.commit();
}
