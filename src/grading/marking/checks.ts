import { printable } from '../../reports/printable.ts';
import type { Marked } from '../gradebook/gradebook.ts';
import { isNotStarted, MachineFault, requireTools } from '../programs/machine.ts';
import type { StepResult } from '../programs/step.ts';

export type CheckResult = Marked['checks'][number];

/** A check would pass on an empty folder too, so its points go only to a program that builds. */
export const NOT_CHECKED: CheckResult = {
  verdict: 'failed',
  log: 'It was not run, since no program was built.',
};

/** A check's command is the teacher's, and so are the script, the jar and the rules that it names. */
const LACKS_ITS_FILE =
  /^(Error: Unable to access jarfile|Could not find config XML file|sh: 0: cannot open|\S*python[\d.]*: can't open file).*/im;
const BROKEN_RULES =
  /(?<=^\S+CheckstyleException: )(unable to parse configuration|cannot initialize module).*/m;
/** Checkstyle exits with this number, of which a status keeps only the lowest byte. */
const ERROR_COUNT = /^Checkstyle ends with (\d+) errors\.$/m;
const STATUSES = 256;

export const isTimedOut = ({ log }: CheckResult): boolean => /^The check was stopped after .*$/m.test(log);

/** It throws where the fault is the check's, and not the submission's. */
export function checkResultOf(command: string, { ending, description, log }: StepResult): CheckResult {
  const report = typeof ending === 'number' ? log : `${log.trimEnd()}\nThe check ${description}.`.trimStart();
  const result = (verdict: CheckResult['verdict']): CheckResult => ({
    verdict,
    log: printable(report).trimEnd(),
  });
  if (Number(ERROR_COUNT.exec(log)?.[1]) % STATUSES === ending) return result('failed');

  // A missing tool in a pipeline may leave the status at 0.
  requireTools(command, log);
  const [broken] = BROKEN_RULES.exec(log) ?? [];
  if (broken !== undefined) throw new MachineFault(`Checkstyle cannot use the check's rules: ${broken}`);
  const [lack] = LACKS_ITS_FILE.exec(log) ?? [];
  if (lack !== undefined || isNotStarted(ending))
    throw new MachineFault(`the check cannot start (${lack ?? log.trim()}); give its files with --include`);
  return result(ending === 0 ? 'passed' : 'failed');
}
