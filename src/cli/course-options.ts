import type { InferredOptionTypes } from 'yargs';
import { Fields } from '../core/fields.ts';
import { given } from '../core/lists.ts';
import type { NumberRange } from '../core/numbers.ts';
import { COURSE_SYSTEM_NAMES } from '../grading/course-systems/names.ts';
import { courseOf, type Course } from '../grading/course/course.ts';
import { courseFields, flagOf } from '../grading/course/fields.ts';
import { readCourseFile } from '../grading/course/file.ts';
import {
  FEEDBACK_LEVELS,
  JOBS,
  LANGUAGE_NAMES,
  MEBIBYTES,
  SECONDS,
  TOLERANCES,
} from '../grading/course/limits.ts';
import { COMPARISONS } from '../grading/suite/compare.ts';
import {
  choiceOption,
  numberOption,
  repeatableOption,
  RULE_OPTIONS,
  settingsFrom,
  switchOption,
  textOption,
  type SwitchOption,
  type ValueOption,
} from './options.ts';
import { SHARD_OPTION } from './shared-options.ts';

const FIELDS = courseFields();
type Name = keyof typeof FIELDS;

const about = (name: Name): string => FIELDS[name].description!;
const text = (name: Name): ValueOption<string> => textOption(flagOf(name), about(name));
const number = (name: Name, range: NumberRange): ValueOption<number> =>
  numberOption(flagOf(name), about(name), range);
const flag = (name: Name): SwitchOption => switchOption(about(name));

export const COURSE_OPTIONS = {
  course: textOption(
    'course',
    'A YAML file with any of these options, and checks, manual marks and late penalties',
  ),
  class: text('class'),
  'course-system': choiceOption('course-system', about('courseSystem'), COURSE_SYSTEM_NAMES),
  game: text('game'),
  inputs: text('inputs'),
  expected: text('expected'),
  out: text('out'),
  language: choiceOption('language', about('language'), LANGUAGE_NAMES),
  main: text('main'),
  args: {
    ...text('args'),
    coerce: (words: string | string[]): string => (words === '' ? '' : text('args').coerce(words)),
  },
  build: text('build'),
  run: text('run'),
  include: repeatableOption(about('include')),
  'input-names': text('inputNames'),
  'expected-names': text('expectedNames'),
  compare: choiceOption('compare', about('compare'), COMPARISONS),
  tolerance: number('tolerance', TOLERANCES),
  checker: text('checker'),
  timeout: number('timeout', SECONDS),
  'build-timeout': number('buildTimeout', SECONDS),
  memory: number('memory', MEBIBYTES),
  sandbox: { ...flag('sandbox'), describe: `${about('sandbox')}; turned off by --no-sandbox` },
  jobs: number('jobs', JOBS),
  weights: text('weights'),
  roster: text('roster'),
  column: text('column'),
  feedback: choiceOption('feedback', about('feedback'), FEEDBACK_LEVELS),
  diagnose: { ...flag('diagnose'), describe: `${about('diagnose')}; turned off by --no-diagnose` },
  'keep-sources': flag('keepSources'),
  fresh: flag('fresh'),
  'dry-run': flag('dryRun'),
  shard: SHARD_OPTION,
  ...RULE_OPTIONS,
} as const;

type Flags = InferredOptionTypes<typeof COURSE_OPTIONS> & { readonly submissions: string[] | undefined };

/** A flag wins over the course file, and naming the class in either way replaces the file's. */
export function courseFrom(flags: Flags): Course {
  const submissions = flags.submissions?.length ? flags.submissions : undefined;
  const file = flags.course === undefined ? undefined : readCourseFile(flags.course);
  const { data = {}, placeOf } = file?.options ?? {};
  const namesClass = submissions !== undefined || flags.class !== undefined;
  const filed = new Fields(
    {
      ...data!,
      ...(namesClass && { class: undefined, submissions: undefined }),
      ...(submissions && { courseSystem: undefined }),
    },
    placeOf,
  );

  const rules = flags.rules ?? file?.ruleFile;
  const changes = [...(file?.settings ?? []), ...settingsFrom({ set: flags.set })];
  return courseOf(filed.overriddenBy(new Fields({ ...flags, submissions })), {
    settings: [...settingsFrom({ rules }), ...changes],
    ruleArguments: [
      ...given(rules).flatMap((path) => ['--rules', path]),
      ...changes.flatMap(({ key, value }) => ['--set', `${key}=${value}`]),
    ],
    alsoRead: [...given(rules), ...given(flags.course)],
    checkerFolder: flags.checker === undefined && file ? file.folder : '.',
  });
}
