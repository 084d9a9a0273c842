import { isAbsolute } from 'node:path';
import type { Fields } from '../../core/fields.ts';
import { InputError, type Warn } from '../../core/input-error.ts';
import { readFields } from '../../core/option-schemas.ts';
import { fillDefaults, toDashed, type OptionValues, type RowsWith } from '../../core/options.ts';
import type { Setting } from '../../core/rule-table.ts';
import { checkShard } from '../../core/shards.ts';
import type { Check } from './extras.ts';
import { COURSE_OPTIONS, type CourseOption } from './options.ts';

type CourseTable = typeof COURSE_OPTIONS;
type OptionName = keyof CourseTable;
type GivenOptions = OptionValues<CourseTable, 'data'>;
type FilledOptions = OptionValues<
  CourseTable,
  'data',
  RowsWith<CourseTable, { default: unknown } | { required: unknown }>
>;

/** What a course takes from the way in which its options were given. */
export interface CourseContext {
  /** The rules that the expected files were made with. */
  readonly settings: readonly Setting[];
  /** The arguments that give `sim` those settings, for the commands in the feedback. */
  readonly ruleArguments: readonly string[];
  /** The files that the options were read from, so that none is overwritten. */
  readonly alsoRead: readonly string[];
  /** Where the checker runs: beside the course file that names it, or else in the working folder. */
  readonly checkerFolder: string;
  /** The same for the validator. */
  readonly validatorFolder?: string | undefined;
}

/** How a teacher wants a class graded, checked and with its defaults filled in. */
export interface Course
  extends Omit<FilledOptions, 'include' | 'hidden' | 'reference' | 'column' | 'checks'>, CourseContext {
  readonly include: readonly string[];
  readonly hidden: readonly string[];
  readonly reference: readonly string[];
  readonly column?: string | undefined;
  readonly checks: readonly Check[];
}

type FolderName = RowsWith<CourseTable, { required: unknown }>;

/** How a program is built, run and judged. One's own program needs no class, and perhaps no suite. */
export type PartialCourse = Omit<Course, FolderName> &
  Readonly<Partial<Record<FolderName, string | undefined>>>;

// This type makes the compiler check the names in each row's `needs` and `excludes`.
const TABLE: Record<OptionName, CourseOption<OptionName>> = COURSE_OPTIONS;
const ROWS = Object.entries(TABLE) as [OptionName, CourseOption<OptionName>][];

export function checkCourse(fields: Fields, context: CourseContext): Course {
  const course = checkPartialCourse(fields, context);
  if (course.class === undefined && !course.submissions)
    throw new InputError(
      "--class is missing; or name the submissions' folders",
      fields.placeOf(['class'], 'key'),
    );
  const missing = ROWS.find(([name, { required }]) => required && course[name] === undefined);
  if (missing) throw new InputError(`${formatName(missing[0])} is missing`);
  return course as Course;
}

export function checkPartialCourse(fields: Fields, context: CourseContext): PartialCourse {
  const given = readFields(fields, COURSE_OPTIONS);
  refuseConflicts(given, fields);
  const filled = fillDefaults(COURSE_OPTIONS, given) as FilledOptions;
  return {
    ...filled,
    ...context,
    include: [given.include ?? []].flat(),
    hidden: [given.hidden ?? []].flat(),
    reference: [given.reference ?? []].flat(),
    column: given.column?.toString(),
    checks: given.checks ?? [],
    sandbox: filled.sandbox && (given.run ?? given.language) !== undefined,
    shard: given.shard && checkShard(given.shard),
  };
}

/** Refuses options that contradict each other, and any that would have no effect. */
function refuseConflicts(given: GivenOptions, { placeOf }: Fields): void {
  const has = (name: OptionName): boolean => given[name] !== undefined && given[name] !== false;
  const refuse = (name: OptionName, reason: string): never => {
    throw new InputError(`${formatName(name)} ${reason}`, placeOf([name], 'key'));
  };
  const rows = ROWS.filter(([name]) => has(name));
  for (const [name, { excludes }] of rows) {
    const rival = excludes?.find(has);
    if (rival) refuse(name, `cannot go with ${formatName(rival)}; give one of them`);
  }
  for (const [name, { needs }] of rows) {
    if (!needs || needs.some(has)) continue;
    const hint = needs.includes('run') ? '; without that, each folder holds outputs already made' : '';
    refuse(name, `needs ${needs.map(formatName).join(' or ')}${hint}`);
  }
  if (has('tolerance') && (given.compare === 'exact' || given.compare === 'legacy'))
    refuse('tolerance', `cannot go with --compare ${given.compare}, which reads no numbers`);
  if (isAbsolute(given.inputDir ?? '') || given.inputDir?.split('/').includes('..'))
    refuse(
      'inputDir',
      "must lie inside the program's folder; give it as the program names it, such as input",
    );
}

/** Other options without effect are refused. Commands and course files of 0.2.0 may give this one, and must still work. */
export function warnOfIdleBuildTimeout({ buildTimeout, build, language, checks }: Course, warn?: Warn): void {
  if (buildTimeout !== COURSE_OPTIONS.buildTimeout.default && !build && !language && checks.length === 0)
    warn?.('--build-timeout has no effect, since nothing is built or checked; --timeout limits a case');
}

/** What errors call an option: its flag, if it has one. */
function formatName(name: OptionName): string {
  const { positional, type } = TABLE[name];
  if (positional) return `a list of ${name}`;
  return type.form.kind === 'data' ? name : `--${toDashed(name)}`;
}

/** The values of the options that decide a submission's marks. Saved marks are reused only while these stay the same. */
export function pickDecidingValues(course: PartialCourse): Record<string, unknown> {
  return Object.fromEntries(
    ROWS.flatMap(([name, { decidesMarks }]) => {
      if (!decidesMarks) return [];
      return [[name, decidesMarks === true ? course[name] : decidesMarks(course[name] as never)]];
    }),
  );
}

/** The teacher's files other than the suite and the included ones. No student may see them, and no run overwrite them. */
export function listSheets({ weights, roster, manual, late, alsoRead }: PartialCourse): string[] {
  const paths = [weights, roster, manual?.file, late?.times, late?.extensions, ...alsoRead];
  return paths.filter((path) => typeof path === 'string');
}

/** The teacher's commands that run outside the sandbox, each with the folder that it runs in. */
export function listJudges(course: PartialCourse): { command: string; folder: string }[] {
  const { checker, checkerFolder, validator, validatorFolder = '.' } = course;
  return [
    ...(checker === undefined ? [] : [{ command: checker, folder: checkerFolder }]),
    ...(validator === undefined ? [] : [{ command: validator, folder: validatorFolder }]),
  ];
}
