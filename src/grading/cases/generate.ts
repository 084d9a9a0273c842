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
}

/** The goals that no other of these finds meets. */
const ownGoals = (find: Find, finds: readonly Find[]): Goal[] =>
  find.goals.filter((goal) => finds.every((other) => other === find || !other.goals.includes(goal)));

/** Drops the finds that others make needless, the largest first; then, past the limit, those that add least. */
function thinned(finds: readonly Find[]): readonly Find[] {
  const worth = (find: Find, among: readonly Find[]): number =>
    ownGoals(find, among).reduce((sum, goal) => sum + (typeof goal === 'string' ? 1 : MOST_CASES), 0);
  for (let kept = finds; ;) {
    const worths = kept.map((find) => worth(find, kept));
    const least = Math.min(...worths);
    if (least > 0 && kept.length <= MOST_CASES) return kept;
    kept = kept.toSpliced(worths.lastIndexOf(least), 1);
  }
}

/** A case is named for something that it alone tests. */
function topicOf(find: Find, finds: readonly Find[]): string {
  const [goal] = ownGoals(find, finds) as [Goal];
  return typeof goal === 'string' ? goal : goal.key.replace(/[._]/g, '-');
}

export async function generateSuite(problem: Problem, request: SearchRequest): Promise<GeneratedSuite> {
  const { assignment, right } = problem;
  const search = new CaseSearch(problem, request);
  const found = await search.run();
  const finds = thinned(found.toSorted((a, b) => assignment.workOf(a.script) - assignment.workOf(b.script)));
  const cases = finds.map((find, at) => ({
    name: `${String(at + 1).padStart(2, '0')}-${topicOf(find, finds)}`,
    input: assignment.print(find.script),
    expected: right.play(find.script),
    size: assignment.describe(find.script),
  }));
  const met = new Set(finds.flatMap(({ goals }) => goals));
  return {
    cases,
    changes: search.changes.length,
    missed: search.changes.filter((change) => !met.has(change)),
  };
}
