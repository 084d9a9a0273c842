import { availableParallelism } from 'node:os';
import * as z from 'zod';
import type { Fields } from '../../core/fields.ts';
import { InputError } from '../../core/input-error.ts';
import type { Setting } from '../../core/rule-table.ts';
import { checkShard } from '../../core/shards.ts';
import { courseFields, flagOf } from './fields.ts';
import { DEFAULT_BUILD_TIMEOUT, DEFAULT_TIMEOUT } from './limits.ts';

const SCHEMA = z.object(courseFields());

type Given = z.output<typeof SCHEMA>;
type Option = keyof Given;
type Filled =
  | 'inputs'
  | 'expected'
  | 'out'
  | 'timeout'
  | 'buildTimeout'
  | 'jobs'
  | 'compare'
  | 'feedback'
  | 'diagnose'
  | 'sandbox'
  | 'checks';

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
}

/** How a teacher wants a class graded, checked and with its defaults filled in. */
export type Course = Readonly<
  Omit<Given, Filled | 'include' | 'column'> & { [Name in Filled]: NonNullable<Given[Name]> } & {
    include: string[];
    column?: string | undefined;
  }
> &
  CourseContext;

/** The teacher's files other than the suite and the included ones: no student's to see, and no run's to overwrite. */
export function listSheets({ weights, roster, manual, late, alsoRead }: Course): string[] {
  const paths = [weights, roster, manual?.file, late?.times, late?.extensions, ...alsoRead];
  return paths.filter((path) => typeof path === 'string');
}

/** Each option that has no effect without one of some others. */
const NEEDS: readonly (readonly [Option, readonly Option[], string?])[] = [
  ['build', ['run'], 'without that, each folder holds outputs already made'],
  ['include', ['run', 'language'], 'without that, each folder holds outputs already made'],
  ['sandbox', ['run', 'language']],
  ['memory', ['run', 'language']],
  ['checks', ['run', 'language']],
  ['main', ['language']],
  ['args', ['language']],
  ['column', ['roster']],
  ['courseSystem', ['class']],
];

const RIVALS: readonly (readonly [Option, Option])[] = [
  ['class', 'submissions'],
  ['language', 'run'],
  ['language', 'build'],
  ['checker', 'compare'],
  ['checker', 'tolerance'],
];

const nameOf = (option: Option): string =>
  option === 'submissions' ? 'a list of submissions' : option === 'checks' ? option : `--${flagOf(option)}`;

function refuseIdle(given: Given, { placeOf }: Fields): void {
  const has = (option: Option): boolean => given[option] !== undefined && given[option] !== false;
  const refuse = (option: Option, reason: string): never => {
    throw new InputError(`${nameOf(option)} ${reason}`, placeOf([option], 'key'));
  };
  for (const [one, other] of RIVALS)
    if (has(one) && has(other)) refuse(one, `cannot go with ${nameOf(other)}; give one of them`);
  for (const [option, others, why] of NEEDS)
    if (has(option) && !others.some(has))
      refuse(option, `needs ${others.map(nameOf).join(' or ')}${why ? `; ${why}` : ''}`);
  if (given.tolerance !== undefined && (given.compare === 'exact' || given.compare === 'legacy'))
    refuse('tolerance', `cannot go with --compare ${given.compare}, which reads no numbers`);
  if (!has('class') && !has('submissions')) refuse('class', "is missing; or name the submissions' folders");
}

export function courseOf(fields: Fields, context: CourseContext): Course {
  const given = fields.read(SCHEMA);
  const required = (option: 'inputs' | 'expected' | 'out'): string => {
    if (given[option] !== undefined) return given[option];
    throw new InputError(`--${option} is missing`);
  };
  refuseIdle(given, fields);
  return {
    ...given,
    ...context,
    inputs: required('inputs'),
    expected: required('expected'),
    out: required('out'),
    include: [given.include ?? []].flat(),
    column: given.column?.toString(),
    checks: given.checks ?? [],
    timeout: given.timeout ?? DEFAULT_TIMEOUT,
    buildTimeout: given.buildTimeout ?? DEFAULT_BUILD_TIMEOUT,
    jobs: given.jobs ?? availableParallelism(),
    compare: given.compare ?? 'tokens',
    feedback: given.feedback ?? 'full',
    sandbox: given.sandbox ?? (given.run ?? given.language) !== undefined,
    diagnose: given.diagnose ?? true,
    shard: given.shard && checkShard(given.shard),
  };
}
