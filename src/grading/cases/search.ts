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
/** Situations have no list to tick off, so this many batches are looked through for them. */
const SITUATION_BATCHES = 30;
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
    this.generate = problem.right.generator(this.random, request.options);
  }

  /** Small fair scripts, each with all the goals that it meets, of which some are met by none before it. */
  async run(): Promise<Find[]> {
    const finds: Find[] = [];
    const keepBest = async (next: () => Find | undefined): Promise<void> => {
      const best = this.bestOfBatch(next);
      if (best) finds.push(await this.keep(best));
      this.request.onProgress?.(this.changes.length - this.missed.length, this.changes.length);
    };
    while (this.missed.length > 0 && this.work < (this.request.budget ?? BUDGET))
      await keepBest(() => this.aimAt(this.random.pick(this.missed)));
    for (let batch = 0; batch < SITUATION_BATCHES; batch++) await keepBest(() => this.lookForSituations());
    return finds;
  }

  private bestOfBatch(next: () => Find | undefined): Find | undefined {
    let best: Find | undefined;
    for (let drafted = 0; drafted < BATCH; drafted++) {
      // A draft that runs into a limit of the game is work too.
      this.work += PLAY_PRICE;
      const find = unlessRefused(next);
      if (find && find.goals.length > (best?.goals.length ?? 0) && this.isFair(find.script)) best = find;
    }
    return best;
  }

  private aimAt(target: Change): Find | undefined {
    const { assignment, right } = this.problem;
    const script = this.generate(target.key);
    const output = right.play(script);
    const price = PLAY_PRICE + assignment.workOf(script) + output.length;
    this.work += price * PLAYS_PER_DRAFT;
    if (!isNoticed(target, script, output)) return undefined;
    this.work += price * this.missed.length;
    return { script, goals: this.missed.filter((change) => isNoticed(change, script, output)) };
  }

  private lookForSituations(): Find {
    const script = this.generate();
    return {
      script,
      goals: this.problem.right.situationsIn(script).filter((name) => !this.situations.has(name)),
    };
  }

  private isFair(script: unknown): boolean {
    return this.problem.right.ambiguitiesIn(script).length === 0;
  }

  private meets(script: unknown, goals: readonly Goal[]): boolean {
    const { right } = this.problem;
    const output = unlessRefused(() => right.play(script));
    const isMet = (goal: Goal): boolean =>
      typeof goal === 'string' ? right.situationsIn(script).includes(goal) : isNoticed(goal, script, output!);
    return output !== undefined && goals.every(isMet) && this.isFair(script);
  }

  private async keep(draft: Find): Promise<Find> {
    const { assignment, right } = this.problem;
    const script = await reduce(draft.script, assignment.cuts, (smaller) => this.meets(smaller, draft.goals));
    const output = right.play(script);
    const noticed = this.changes.filter((change) => isNoticed(change, script, output));
    const situations = right.situationsIn(script);
    this.missed = this.missed.filter((change) => !noticed.includes(change));
    for (const situation of situations) this.situations.add(situation);
    return { script, goals: [...noticed, ...situations] };
  }
}
