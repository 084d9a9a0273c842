import { given } from '../../core/lists.ts';
import type { Course } from '../course/course.ts';
import { shellWordsOf } from '../programs/tools.ts';
import type { Attempt } from './attempt.ts';

/** The finished attempt that counts, and sentences that say why. */
export interface Choice {
  readonly chosen: Attempt;
  readonly notes: readonly string[];
}

const works = ({ marks }: Attempt): boolean =>
  marks.some(({ verdict }) => verdict !== 'crashed' && verdict !== 'no-output');

/** Among copies that earn the same, the one that gets furthest has the most useful feedback. */
const progressOf = (attempt: Attempt): number => Number(!attempt.obstacle) + Number(works(attempt));

/** The copy with the most points. The one that has lost least so far goes on, so the first to finish is the best. */
export async function bestCopy(attempts: readonly Attempt[]): Promise<Choice> {
  for (;;) {
    const chosen = attempts.toSorted(
      (a, b) => a.lostPoints - b.lostPoints || a.lost.length - b.lost.length || progressOf(b) - progressOf(a),
    )[0]!;
    if (chosen.isDone) return { chosen, notes: attempts.length > 1 ? notesOn(chosen, attempts) : [] };
    await chosen.advance();
  }
}

const notesOn = (chosen: Attempt, attempts: readonly Attempt[]): string[] => [
  `The one in ${chosen.plan.path} was graded, since no other earns more points.`,
  ...attempts
    .filter((other) => other !== chosen && other.obstacle)
    .map(({ plan, obstacle }) => {
      const [error = obstacle!.reason] = /.*(error|undefined).*/.exec(obstacle!.log) ?? [];
      return `The one in ${plan.path} does not build: ${error}`;
    }),
];

/** Where the commands work nowhere, the failure that tells most is in the folder that they were meant for. */
function likeliest(attempts: readonly Attempt[], { build, run }: Course): Attempt {
  if (run === undefined) return attempts[0]!;
  const words = new Set(
    given(build, run)
      .flatMap(shellWordsOf)
      .map((word) => word.replace(/^\.\//, '')),
  );
  const fit = ({ obstacle, plan }: Attempt): number =>
    2 * Number(!obstacle) +
    Number(plan.own.entries.some(({ path }) => words.has(path) || /^makefile$/i.test(path)));
  return attempts.toSorted((a, b) => fit(a) - fit(b)).at(-1)!;
}

/** The outermost folder in which the teacher's commands give an output. */
export async function firstFolder(attempts: readonly Attempt[], course: Course): Promise<Choice> {
  for (const attempt of attempts) {
    while (!attempt.isDone) await attempt.advance();
    if (works(attempt)) break;
  }
  const chosen = attempts.find(works) ?? likeliest(attempts, course);
  const { path } = chosen.plan;
  return { chosen, notes: path === '' ? [] : [`All of the work lies in ${path}, so it was graded there.`] };
}
