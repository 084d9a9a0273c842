import { capitalised } from '../../core/wording.ts';
import { formatJUnit } from '../../reports/junit.ts';
import { missText } from '../results/goals-finding.ts';
import { boundsOf, subjectOf } from '../results/naming.ts';
import type { Results } from '../results/results.ts';

/** One test for each goal. */
export function formatGoals(results: Results): string {
  const tests = results.goals!.map((goal) => ({
    name: `${subjectOf(results, goal)} is ${boundsOf(goal)}`,
    fault: goal.met
      ? undefined
      : ({
          kind: 'failure',
          message: capitalised(missText(results, goal)),
          detail: goal.sure ? 'Chance does not explain it.' : 'The interval is too wide to be sure.',
        } as const),
  }));
  return formatJUnit('sim balance', tests);
}
