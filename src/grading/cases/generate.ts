import type { Assignment } from '../../core/assignment.ts';
import type { Change } from './changes.ts';
import type { Problem } from './problem.ts';
import { CaseSearch, type Find, type Goal, type SearchRequest } from './search.ts';

/** As many as the course's own suite has. */
const MOST_CASES = 68;

export interface GeneratedCase {
  readonly name: string;
  readonly input: string;
  readonly expected: string;
  /** Its size in words. */
  readonly size: string;
}

export interface GeneratedSuite {
  readonly cases: readonly GeneratedCase[];
  /** How many changes the cases were meant to notice. */
  readonly changes: number;
  readonly missed: readonly Change[];
  /** Those of the missed that only scripts with an open rule were seen to notice. */
  readonly unfairOnly: readonly Change[];
}

/** The goals that these finds meet, and none of the others. */
function ownGoals(own: readonly Find[], finds: readonly Find[]): Goal[] {
  const others = finds.filter((find) => !own.includes(find));
  return own
    .flatMap(({ goals }) => goals)
    .filter((goal) => !others.some(({ goals }) => goals.includes(goal)));
}

/** Makes one of two finds, the smallest that lose no goal by it. */
function withTwoJoined(finds: readonly Find[], search: CaseSearch): Find[] | undefined {
  for (const [at, second] of finds.entries()) {
    for (const first of finds.slice(0, at)) {
      const joined = search.joined(first, second, ownGoals([first, second], finds));
      if (joined) return [...finds.filter((find) => find !== first && find !== second), joined];
    }
  }
  return undefined;
}

/** Drops the finds that others make needless, the largest first, and joins others until they are few enough. */
function thinned(finds: readonly Find[], search: CaseSearch, assignment: Assignment): Find[] {
  const kept = finds.toSorted(
    (a, b) => assignment.estimateWork(a.script) - assignment.estimateWork(b.script),
  );
  for (let at = kept.length - 1; at >= 0; at--)
    if (ownGoals([kept[at]!], kept).length === 0) kept.splice(at, 1);
  if (kept.length <= MOST_CASES) return kept;
  return thinned(withTwoJoined(kept, search) ?? kept.slice(0, -1), search, assignment);
}

/** A case is named for something that it alone tests. */
function topicOf(find: Find, finds: readonly Find[]): string {
  const [goal] = ownGoals([find], finds) as [Goal];
  return typeof goal === 'string' ? goal : goal.key.replace(/[._]/g, '-');
}

export async function generateSuite(problem: Problem, request: SearchRequest): Promise<GeneratedSuite> {
  const { assignment, right } = problem;
  const search = new CaseSearch(problem, request);
  const finds = thinned(await search.run(), search, assignment);
  const cases = finds.map((find, at) => ({
    name: `${String(at + 1).padStart(2, '0')}-${topicOf(find, finds)}`,
    input: assignment.print(find.script),
    expected: right.play(find.script),
    size: assignment.describe(find.script),
  }));
  const met = new Set(finds.flatMap(({ goals }) => goals));
  const missed = search.changes.filter((change) => !met.has(change));
  return {
    cases,
    changes: search.changes.length,
    missed,
    unfairOnly: missed.filter((change) => search.metUnfairly.has(change)),
  };
}
