// How `sim tournament` takes a class, with the options of `sim grade`, and gets its bots ready to play.
import { resolve } from 'node:path';
import type { Experiment } from '../balance/experiment/experiment.ts';
import type { AbsentBot } from '../balance/tournament/standings.ts';
import { Fields } from '../core/fields.ts';
import type { Game } from '../core/game.ts';
import { InputError, type Warn } from '../core/input-error.ts';
import { given } from '../core/lists.ts';
import { pickValues, toDashed, type OptionTable, type OptionValues } from '../core/options.ts';
import { quote } from '../core/wording.ts';
import type { StudentBot } from '../grading/bots.ts';
import type { Submission } from '../grading/class/submission.ts';
import { checkPartialCourse, type PartialCourse } from '../grading/course/course.ts';
import type { LanguageName } from '../grading/course/limits.ts';
import { COURSE_OPTIONS } from '../grading/course/options.ts';
import { mentions } from '../grading/programs/shell.ts';
import { DEFAULT_BOT_TIMEOUT } from '../loader/loader.ts';
import { createProgramBot, ProgramChannel } from '../loader/own-bots.ts';
import { isTurnGame } from '../turns/descriptor.ts';
import type { Terminal } from './command.ts';

const heading = 'For a class of bots:';

/** In MiB. All of a class's bots run at once, so each is limited even if the teacher names no limit. */
const DEFAULT_MEMORY = 512;
const MOST_CAUSES_SHOWN = 3;
const SCRIPTED: readonly LanguageName[] = ['python', 'node'];

export const CLASS_OPTIONS = {
  submissions: COURSE_OPTIONS.submissions,
  class: { ...COURSE_OPTIONS.class, heading },
  courseSystem: { ...COURSE_OPTIONS.courseSystem, heading },
  language: { ...COURSE_OPTIONS.language, help: 'Find, build and run each bot in this language', heading },
  main: { ...COURSE_OPTIONS.main, help: 'The class or file to start in', heading },
  args: { ...COURSE_OPTIONS.args, help: "The bots' arguments under --language (default: none)", heading },
  build: { ...COURSE_OPTIONS.build, help: 'A shell command to run once in each copy', heading },
  run: { ...COURSE_OPTIONS.run, help: 'The shell command that starts a bot', heading },
  include: { ...COURSE_OPTIONS.include, heading },
  buildTimeout: { ...COURSE_OPTIONS.buildTimeout, help: 'Seconds a build', heading },
  memory: { ...COURSE_OPTIONS.memory, default: DEFAULT_MEMORY, heading },
  sandbox: { ...COURSE_OPTIONS.sandbox, heading },
} as const satisfies OptionTable;

type ClassOptions = OptionValues<typeof CLASS_OPTIONS> & {
  readonly out?: string | undefined;
  readonly workers?: number | undefined;
};

/** How the class is built and run, if the options name one. No bot sees `ownFiles`, unless `--include` names them. */
export function readClassCourse(
  options: ClassOptions,
  ownFiles: readonly string[],
): PartialCourse | undefined {
  const { class: whole, submissions, language, build, buildTimeout, run, args, out, workers } = options;
  const values = pickValues(CLASS_OPTIONS, options);
  if ((whole ?? submissions) === undefined) {
    const idle = Object.keys(values).find((name) => values[name] !== undefined);
    if (idle === undefined) return undefined;
    throw new InputError(
      `--${idle === 'sandbox' && !options.sandbox ? 'no-' : ''}${toDashed(idle)} needs --class`,
    );
  }
  if ((language ?? run) === undefined) {
    // A stray word, as in `--bots first random`, is read as a submission's folder.
    const what = submissions ? `${quote(submissions[0]!)} was taken for a submission, which` : 'a class';
    throw new InputError(`${what} needs --language, or --run with the command that starts a bot`);
  }
  if (given(run, args).some((command) => ['input', 'output'].some((file) => mentions(command, file))))
    throw new InputError(
      'a bot has no {input} or {output}: it reads its turns from stdin, and answers on stdout',
    );
  if (buildTimeout !== undefined && build === undefined && (!language || SCRIPTED.includes(language)))
    throw new InputError('--build-timeout needs --build, or a --language that is compiled');

  const included = [options.include ?? []].flat().map((path) => resolve(path));
  const course = checkPartialCourse(new Fields({ ...values, out, jobs: workers }), {
    settings: [],
    ruleArguments: [],
    alsoRead: ownFiles.filter((path) => !included.includes(resolve(path))),
    checkerFolder: '.',
  });
  return { ...course, args: args ?? '', memory: course.memory ?? DEFAULT_MEMORY };
}

/** The submissions of the class, under names that none of the game's other bots has. */
export async function findClass(course: PartialCourse, game: Game, onWarning?: Warn): Promise<Submission[]> {
  const { findStudents } = await import('../grading/bots.ts');
  return findStudents(course, isTurnGame(game) ? game.bots.map(({ name }) => name) : [], onWarning);
}

export const listAbsent = (bots: readonly StudentBot[]): AbsentBot[] =>
  bots.flatMap(({ name, program }) => ('reason' in program ? { bot: name, ...program } : []));

/** Refuses a class that leaves too few bots, and says why the first of the others cannot play. */
function requireOpponents(absent: readonly AbsentBot[], planned: Experiment): void {
  const { length: entrants } = planned.variants[0]!.options.entrants as string[];
  if (entrants - absent.length >= 2) return;
  const causes = absent
    .slice(0, MOST_CAUSES_SHOWN)
    .map(({ bot, reason, log }) => `\n${bot}: ${reason}\n${log}`.trimEnd());
  throw new InputError(
    `a tournament needs two bots or more, and ${absent.length} of the ${entrants} cannot play:${causes.join('')}`,
  );
}

/** The same bots, but each that makes no move has the reason in place of its program. */
async function checkStarts(
  bots: readonly StudentBot[],
  planned: Experiment,
  seconds: number,
  onProgress: (done: number, total: number) => void,
): Promise<StudentBot[]> {
  const { checkStart } = await import('../balance/tournament/start-check.ts');
  const channel = new ProgramChannel(seconds);
  const checked: StudentBot[] = [];
  try {
    for (const bot of bots) {
      onProgress(checked.length, bots.length);
      const { name, program } = bot;
      const absence =
        'reason' in program ? program : await checkStart(planned, createProgramBot(name, program, channel));
      checked.push({ ...bot, program: absence ?? program });
    }
    return checked;
  } finally {
    await channel.close();
  }
}

const withoutProgress: Terminal['withProgress'] = async (_unit, work) => work(() => undefined);

interface ClassRequest {
  readonly botTimeout?: number | undefined;
  readonly onWarning?: Warn | undefined;
  readonly withProgress?: Terminal['withProgress'];
}

/** Builds and tries the bots of a class for the `planned` tournament. Their files last until `use` has ended. */
export async function withClassBots<Result>(
  course: PartialCourse,
  submissions: readonly Submission[],
  planned: Experiment,
  request: ClassRequest,
  use: (bots: readonly StudentBot[]) => Promise<Result>,
): Promise<Result> {
  const { botTimeout = DEFAULT_BOT_TIMEOUT, onWarning, withProgress = withoutProgress } = request;
  const { BotBuilder } = await import('../grading/bots.ts');
  const builder = await BotBuilder.start(course, onWarning);
  try {
    const built = await withProgress('builds', (onProgress) =>
      builder.buildAll(submissions, { onProgress, onWarning }),
    );
    const bots = await withProgress('trials', (onProgress) =>
      checkStarts(built, planned, botTimeout, onProgress),
    );
    requireOpponents(listAbsent(bots), planned);
    return await use(bots);
  } finally {
    await builder.close();
  }
}
