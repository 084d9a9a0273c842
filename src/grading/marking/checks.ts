import { existsSync, mkdirSync } from 'node:fs';
import { isAbsolute, join, normalize } from 'node:path';
import { printable } from '../../reports/printable.ts';
import type { Marked } from '../gradebook/gradebook.ts';
import { PROGRAM_FOLDER } from '../languages/language.ts';
import {
  CRASH_REPORTS,
  findMissingNames,
  findLine,
  graderFault,
  isNotStarted,
  MachineFault,
  requireFiles,
  requireTools,
} from '../programs/machine.ts';
import type { ShellCommand } from '../programs/process-group.ts';
import { runStep, type StepResult } from '../programs/program.ts';
import { restore, withScratch } from '../programs/scratch.ts';
import { fillIn, mentions, splitShellWords } from '../programs/shell.ts';
import { movedTo, Tree, type TreeEntry } from '../programs/tree.ts';
import { buildCopy, type BuildContext } from './build.ts';
import { overlay } from './included.ts';
import type { Plan } from './plans.ts';

export type CheckResult = Marked['checks'][number];

/** A check would pass on an empty folder too, so its points go only to a program that builds. */
export const NOT_CHECKED: CheckResult = {
  verdict: 'failed',
  log: 'It was not run, since no program was built.',
};
const NO_SOURCES: CheckResult = {
  verdict: 'failed',
  log: 'It was not run, since the submission holds no source.',
};

/** A check's command is the teacher's, and so are the script, the jar and the rules that it names. */
const LACKS_ITS_FILE =
  /^(Error: Unable to access jarfile|Could not find config XML file|sh: 0: cannot open|\S*python[\d.]*: can't open file).*/im;
const BROKEN_RULES =
  /(?<=^\S+CheckstyleException: )(unable to parse configuration|cannot initialize module).*/m;
/** Checkstyle exits with its number of errors, modulo 256. So 256 errors look like success. */
const ERROR_COUNT = /^Checkstyle ends with (\d+) errors\.$/m;
const STATUSES = 256;
/** The statuses after SIGILL, SIGABRT, SIGBUS, SIGFPE, SIGKILL and SIGSEGV. */
const FATAL_SIGNALS: readonly unknown[] = [132, 134, 135, 136, 137, 139];

export const isTimedOut = ({ log }: CheckResult): boolean => /^The check was stopped after .*$/m.test(log);

/** The files that the stack traces of Python, Node and Java pass through. Java's are given from their packages on. */
const findTracedFiles = (log: string): string[] => [
  ...Array.from(log.matchAll(/File "(.*)", line \d/g), ([, path]) => path!),
  ...Array.from(
    log.matchAll(/^(?:ImportError: cannot import name '\w+' from|AttributeError: module) '([\w.]+)'/gm),
    ([, module]) => `${module!.replaceAll('.', '/')}.py`,
  ),
  ...Array.from(log.matchAll(/(?:^|[ (])(?:file:\/\/)?([^\s():]+\.[cm]?js):\d/gm), ([, path]) => path!),
  ...Array.from(
    log.matchAll(/^\tat ((?:[\w$]+\.)*)[\w$]+\.[\w$<>]+\((\S+\.java):\d/gm),
    ([, inPackage, file]) => inPackage!.replaceAll('.', '/') + file!,
  ),
];

/** Finds a crash of the check's own tool. A failed assertion, or a crash in the student's code, does not count. */
function findToolCrash(log: string, { sources }: Plan): string | undefined {
  const paths = sources.files.map(({ path }) => `/${PROGRAM_FOLDER}/${path}`);
  const isStudents = (file: string): boolean => paths.some((path) => path.endsWith(`/${normalize(file)}`));
  return /Assertion(Failed)?Error/.test(log) || findTracedFiles(log).some(isStudents)
    ? undefined
    : findLine(log, CRASH_REPORTS);
}

/**
 * Finds a file that the command names and could not open. A check that runs among the student's files may expect the
 * student to supply a relative path, so there only absolute paths count.
 */
function findMissingArgument(command: string, log: string, readsOnly: boolean): string | undefined {
  const paths = splitShellWords(command).filter(
    (word) =>
      isAbsolute(word) ||
      (readsOnly && /^\w[^=]*\.\w+$/.test(word) && !word.startsWith(`${PROGRAM_FOLDER}/`)),
  );
  const lacked = findMissingNames(log).find(
    (name) => paths.includes(name) && !(isAbsolute(name) && existsSync(name)),
  );
  return lacked && `there is no ${lacked}`;
}

/** Throws if the check itself is at fault. `readsOnly` is true for a check that runs none of the student's code. */
function judgeCheck(step: ShellCommand, result: StepResult, plan: Plan, readsOnly: boolean): CheckResult {
  const { ending, description, log, longLog } = result;
  const report = typeof ending === 'number' ? log : `${log.trimEnd()}\nThe check ${description}.`.trimStart();
  const withLog = (verdict: CheckResult['verdict']): CheckResult => ({
    verdict,
    log: printable(report).trimEnd(),
  });
  if (Number(ERROR_COUNT.exec(log)?.[1]) % STATUSES === ending) return withLog('failed');

  // A tool that is missing or crashes in a pipeline may leave the status at 0.
  requireTools(step, log);
  requireFiles(step, log, () => true);
  const [broken] = BROKEN_RULES.exec(log) ?? [];
  if (broken !== undefined) throw new MachineFault(`Checkstyle cannot use the check's rules: ${broken}`);
  const lack = LACKS_ITS_FILE.exec(log)?.[0] ?? findMissingArgument(step.command, log, readsOnly);
  if (lack !== undefined || isNotStarted(ending))
    throw new MachineFault(`the check cannot start (${lack ?? log.trim()}); give its files with --include`);
  const crash = findToolCrash(longLog, plan);
  if (crash !== undefined)
    throw new MachineFault(`the check's tool crashed:\n${crash.includes('Checkstyle') ? crash : log.trim()}`);
  if (readsOnly && (typeof ending !== 'number' || FATAL_SIGNALS.includes(ending)))
    throw new MachineFault(`the check's tool ${description}`);
  return withLog(ending === 0 ? 'passed' : 'failed');
}

/** Renames a source that a tool would load as its settings: `eslint.config.js` is checked as `eslint_config.js`. */
const renameSettings = (source: TreeEntry): TreeEntry =>
  movedTo(source, source.path.replace(/\.(?=config\.[^/]+$)|(?<=^|\/)\.(?=[^/]+$|config\/)/g, '_'));

/**
 * Lays out the teacher's files, and under them the student's sources, and gives the folder to run in. The sources
 * are not in that folder itself, where one could pass for a tool's settings or for a module that the tool imports.
 */
async function layOutSources(sources: Tree, included: Tree, scratch: string): Promise<string> {
  const folder = join(scratch, 'check');
  mkdirSync(join(folder, PROGRAM_FOLDER), { recursive: true });
  await included.copyTo(folder);
  await overlay(sources, included, false).copyTo(join(folder, PROGRAM_FOLDER));
  return folder;
}

/** Builds the whole submission anew, and gives its folder. */
async function layOutBuild(plan: Plan, scratch: string, context: BuildContext): Promise<string> {
  const obstacle = await buildCopy(plan, plan.recipe!(context.toolchain.folder), scratch, context);
  if (obstacle)
    throw new MachineFault(`the program built once, but not again for the check: ${obstacle.reason}`);
  // The build may be the student's own, and may have changed what the check runs or reads.
  const folder = join(scratch, PROGRAM_FOLDER);
  restore(folder);
  await overlay(plan.sources, plan.included, false).copyTo(folder);
  return folder;
}

const runCheck = (command: string, plan: Plan, context: BuildContext): Promise<CheckResult> =>
  withScratch(async (scratch) => {
    const readsOnly = mentions(command, 'sources');
    const tree = new Tree(plan.sources.files.map(renameSettings));
    const sources = tree.files.map(({ path }) => `${PROGRAM_FOLDER}/${path}`);
    if (readsOnly && sources.length === 0) return NO_SOURCES;
    const step = {
      command: fillIn(command, { sources }),
      folder: await (readsOnly
        ? layOutSources(tree, plan.included, scratch)
        : layOutBuild(plan, scratch, context)),
      conditions: context.toolchain.forCheck(command, scratch),
    };
    return judgeCheck(step, await runStep(step, scratch, context.course.buildTimeout), plan, readsOnly);
  });

/** Runs each check in a fresh copy, in which the program has never run. */
export async function runChecks(plan: Plan, context: BuildContext): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const { command } of context.course.checks)
    results.push(
      await runCheck(command, plan, context).catch((error: unknown) => ({
        verdict: 'grader-error',
        log: graderFault(error),
      })),
    );
  return results;
}
