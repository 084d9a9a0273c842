import type { Game } from '../../../core/game.ts';
import { unlessRefused } from '../../../core/input-error.ts';
import type { RuleValues } from '../../../core/rule-table.ts';
import { Problem } from '../../cases/problem.ts';
import { firstDifference } from '../../suite/compare.ts';
import type { Finding } from '../finding.ts';
import type { WorkerData } from '../worker-data.ts';
import type { FailedCase } from './failures.ts';
import { Prober } from './prober.ts';
import type { Asking, Reply } from './runs.ts';

type Failed = Omit<FailedCase, 'script'>;

/** A session begins with a program's failures, and goes on with its reply to each input that it is given. */
export type Task = { readonly session: number } & (
  { readonly failed: readonly Failed[] } | { readonly reply: Reply }
);

export interface Probed {
  readonly findings: Finding[];
  /** All the confirmed changes of the rules, and the cases whose wrong outputs they reproduce. */
  readonly set: RuleValues;
  readonly reproduced: readonly string[];
  /** Whether the program got beyond a first probe. */
  readonly hasPlayed: boolean;
}

/** The next input, or the end. That is undefined for a suite that is not the game's. */
export type Answer = IteratorResult<string, Probed | undefined>;

/** Under other rules than those given, a right program would be told of mistakes. An open rule may go either way. */
function scriptsOf(problem: Problem, cases: WorkerData['cases']): Map<string, unknown> | undefined {
  const scripts = new Map<string, unknown>();
  let isAnyReproduced = false;
  for (const { name, input, expected } of cases) {
    const script = unlessRefused(() => problem.read(input));
    const output = script === undefined ? undefined : unlessRefused(() => problem.right.play(script));
    if (output === undefined) return undefined;
    const isReproduced = !firstDifference(expected, output, 'tokens');
    if (!isReproduced && problem.right.ambiguitiesIn(script).length === 0) return undefined;
    isAnyReproduced ||= isReproduced;
    scripts.set(name, script);
  }
  return isAnyReproduced ? scripts : undefined;
}

/** A worker's end of the probing of a class. Several programs may be in session at once. */
export function probingSessions(
  game: Game,
  { cases, settings, compare }: WorkerData,
): (task: Task) => Answer {
  const problem = new Problem(game, settings);
  const scripts = scriptsOf(problem, cases);
  if (!scripts) return () => ({ done: true, value: undefined });
  const all = [...scripts.values()];
  const prober = new Prober(problem, problem.assignment.optionsOf(all), compare, all);
  const sessions = new Map<number, Asking<Probed>>();

  function* probe(failures: readonly Failed[]): Asking<Probed> {
    const failed = failures.map((one) => ({ ...one, script: scripts!.get(one.name) }));
    const { findings, played } = yield* prober.probe(failed);
    const set = Object.fromEntries(findings.flatMap((finding) => Object.entries(finding.set ?? {})));
    const mistaken = problem.mistaken(set);
    const reproduced = failed.filter(
      ({ script, output }) =>
        output !== undefined && unlessRefused(() => !firstDifference(mistaken.play(script), output, compare)),
    );
    return { findings, set, reproduced: reproduced.map(({ name }) => name), hasPlayed: played > 1 };
  }

  return (task) => {
    if ('failed' in task) sessions.set(task.session, probe(task.failed));
    const session = sessions.get(task.session)!;
    const answer = 'reply' in task ? session.next(task.reply) : session.next();
    if (answer.done) sessions.delete(task.session);
    return answer;
  };
}
