import type { Options } from '../../core/game-input.ts';
import { unlessRefused } from '../../core/input-error.ts';
import { Random } from '../../core/random.ts';
import { changesOf, isNoticed, type Change } from './changes.ts';
import type { Problem } from './problem.ts';
import { reduce } from './reduce.ts';

/** The work allowed, in moves played, and the prices of a play and of a draft beside their moves. */
const BUDGET = 500_000_000;
const PLAY_PRICE = 200;
const PLAYS_PER_DRAFT = 5;
/** Situations have no list to tick off, so the search for them ends after this many batches in a row with no new one. */
const IDLE_BATCHES = 40;
/** Taking the best of a batch makes for fewer cases than taking the first draft that helps. */
const BATCH = 100;

/** What a suite is meant to hold: a change that it notices, or the name of a situation. */
export type Goal = Change | string;

export interface Find {
  readonly script: unknown;
  readonly goals: readonly Goal[];
}

export interface SearchRequest {
  readonly seed: number;
  readonly options: Options;
  /** The work after which the search gives up on the changes that it still misses. */
  readonly budget?: number;
  readonly onProgress?: ((noticed: number, changes: number) => void) | undefined;
}

export class CaseSearch {
  readonly changes: readonly Change[];
  /** What a draft met that was turned down for touching an open rule. */
  readonly metUnfairly = new Set<Goal>();
  private missed: readonly Change[];
  private readonly situations = new Set<string>();
  private readonly random: Random;
  private readonly generate: (key?: string) => unknown;
  private work = 0;

  constructor(
    private readonly problem: Problem,
    private readonly request: SearchRequest,
  ) {
    this.missed = this.changes = changesOf(problem, request.options);
    this.random = new Random(request.seed);
    this.generate = problem.right.createGenerator(this.random, request.options);
  }

  /** Small fair scripts, each with all the goals that it meets, of which some are met by none before it. */
  async run(): Promise<Find[]> {
    const { budget = BUDGET } = this.request;
    const finds: Find[] = [];
    const keepBest = async (next: () => Find | undefined): Promise<boolean> => {
      const best = this.bestOfBatch(next);
      if (best) finds.push(await this.keep(best));
      this.request.onProgress?.(this.changes.length - this.missed.length, this.changes.length);
      return best !== undefined;
    };
    // Situations come first, as their cases notice most changes as well.
    for (let idle = 0; idle < IDLE_BATCHES && this.work < budget / 2;)
      idle = (await keepBest(() => this.lookForSituations())) ? 0 : idle + 1;
    while (this.missed.length > 0 && this.work < budget)
      await keepBest(() => this.aimAt(this.random.pick(this.missed)));
    return finds;
  }

  /** Two finds as one, if it still meets these goals. */
  joined(first: Find, second: Find, goals: readonly Goal[]): Find | undefined {
    const script = this.problem.assignment.join(first.script, second.script);
    return this.meets(script, goals) ? this.findOf(script) : undefined;
  }

  private bestOfBatch(next: () => Find | undefined): Find | undefined {
    let best: Find | undefined;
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

  private aimAt(target: Change): Find | undefined {
    const { assignment, right } = this.problem;
    const script = this.generate(target.key);
    const output = right.play(script);
    const price = PLAY_PRICE + assignment.estimateWork(script) + output.length;
    this.work += price * PLAYS_PER_DRAFT;
    if (!isNoticed(target, script, output)) return undefined;
    this.work += price * this.missed.length;
    return { script, goals: this.missed.filter((change) => isNoticed(change, script, output)) };
  }

  private lookForSituations(): Find {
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

  private meets(script: unknown, goals: readonly Goal[]): boolean {
    const { right } = this.problem;
    const output = unlessRefused(() => right.play(script));
    if (output === undefined) return false;
    let situations: readonly string[] | undefined;
    const isMet = (goal: Goal): boolean =>
      typeof goal === 'string'
        ? (situations ??= right.listSituations(script)).includes(goal)
        : isNoticed(goal, script, output);
    return goals.every(isMet) && this.isFair(script);
  }

  private findOf(script: unknown): Find {
    const { right } = this.problem;
    const output = right.play(script);
    const noticed = this.changes.filter((change) => isNoticed(change, script, output));
    return { script, goals: [...noticed, ...right.listSituations(script)] };
  }

  private async keep(draft: Find): Promise<Find> {
    const { cuts } = this.problem.assignment;
    const find = this.findOf(await reduce(draft.script, cuts, (smaller) => this.meets(smaller, draft.goals)));
    this.missed = this.missed.filter((change) => !find.goals.includes(change));
    for (const goal of find.goals) if (typeof goal === 'string') this.situations.add(goal);
    return find;
  }
}
