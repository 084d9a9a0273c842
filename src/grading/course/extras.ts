// The parts of a grade other than the cases: checks, manual marks and the late penalty.
import { IANAZone } from 'luxon';
import * as z from 'zod';
import { rangeSchema, textSchema, type PathSchema } from '../../core/option-schemas.ts';
import { quote, unknown } from '../../core/wording.ts';
import { deadlineIn, DEADLINE_FORM, extended, EXTENSION_FORM } from '../gradebook/times.ts';
import { POINTS } from './limits.ts';

/** A command with points, such as a style checker. Exit 0 earns them. */
export interface Check {
  readonly name: string;
  readonly command: string;
  readonly points: number;
}

export interface ManualMark {
  /** What the feedback calls it. */
  readonly name: string;
  /** The most that it can earn. */
  readonly points: number;
  /** Below 0 for a mark that can deduct. Default 0. */
  readonly min?: number | undefined;
  /** The heading of its column. Default: its name. */
  readonly column?: string | undefined;
  /** The heading of its comments. Default: that of its column, and then `comment`. */
  readonly comments?: string | undefined;
}

export interface ManualMarks {
  /** A CSV file with a row for each student, and a column for each mark. */
  readonly file: string;
  readonly marks: readonly ManualMark[];
}

export interface LatePenalty {
  /** As `2020-01-05 23:55`. All of that minute is on time, or all of the day if there is no time. */
  readonly deadline: string;
  /** As `Europe/Bucharest`. It holds for every time that names no offset. */
  readonly zone: string;
  /** Points, or a percentage such as `10%`, for each day or hour that was begun. */
  readonly penalty: number | string;
  /** Default `day`. */
  readonly per?: 'day' | 'hour' | undefined;
  /** What a percentage is taken of. Default `maximum`. */
  readonly of?: 'maximum' | 'earned' | undefined;
  /** The largest penalty, in the unit of `penalty`. */
  readonly cap?: number | string | undefined;
  /** Minutes after the deadline that cost nothing. */
  readonly grace?: number | undefined;
  /** Where the times of submission are. Default: the roster, if it has them. */
  readonly from?: 'roster' | 'commit' | undefined;
  /** A CSV file of students and times of submission, which wins over `from`. */
  readonly times?: string | undefined;
  /** By student, a later deadline or a length such as `2 days`; or a CSV file of them. */
  readonly extensions?: string | Readonly<Record<string, string>> | undefined;
}

const markSchema = z.strictObject({
  name: textSchema.describe('What the feedback calls it'),
  points: rangeSchema(POINTS).describe('The most that it can earn'),
  min: z
    .number()
    .min(-POINTS.max)
    .max(0)
    .optional()
    .describe('Below 0 for a mark that can deduct (default: 0)'),
  column: textSchema.optional().describe('The heading of its column (default: its name)'),
  comments: textSchema.optional().describe("The heading of its comments (default: as 'README comment')"),
});

/** A list in which no name is repeated, since the feedback tells its items apart by their names. */
const namedListSchema = <Item extends z.ZodType<{ name: string }>>(
  item: Item,
  what: string,
): z.ZodArray<Item> =>
  z.array(item).superRefine((items, context) => {
    const at = items.findIndex(({ name }, at) => items.findIndex((other) => other.name === name) < at);
    if (at !== -1)
      context.addIssue({ code: 'custom', path: [at, 'name'], message: `two ${what} have this name` });
  });

const checkSchema = z.strictObject({
  name: textSchema.describe('What the feedback calls it'),
  command: textSchema.describe(
    "A shell command, run in a fresh copy, with {sources} for the student's sources; exit 0 earns the points",
  ),
  points: rangeSchema(POINTS),
});

export const checksSchema: z.ZodType<readonly Check[]> = namedListSchema(checkSchema, 'checks');

export const buildManualSchema = (path: PathSchema): z.ZodType<ManualMarks> =>
  z.strictObject({
    file: path.describe('A CSV file with a row for each student, and a column for each mark'),
    marks: namedListSchema(markSchema, 'marks')
      .min(1)
      .describe('The marks, each with its name and its points'),
  });

const PERCENTAGE = /^(100|\d{1,2}(\.\d+)?) ?%$/;

const amount = z.union([
  rangeSchema(POINTS),
  z.string().regex(PERCENTAGE, 'expected a number of points, or a percentage up to 100%'),
]);

/** The first fault that no single field's schema can see, as its path and its message. */
function findConflict(late: LatePenalty): [string[], string] | undefined {
  const { zone, penalty, cap, extensions = {} } = late;
  if (!IANAZone.isValidZone(zone)) {
    const zones = Intl.supportedValuesOf('timeZone');
    return [['zone'], unknown('time zone', zone, zones, 'name one as Europe/Bucharest')];
  }
  const deadline = deadlineIn(late.deadline, zone);
  if (!deadline) return [['deadline'], `${quote(late.deadline)} is not ${DEADLINE_FORM}`];
  if (cap !== undefined && typeof cap !== typeof penalty)
    return [['cap'], 'give it and the penalty both in points, or both as percentages'];
  if (late.of !== undefined && typeof penalty === 'number')
    return [['of'], 'it has no effect unless the penalty is a percentage'];
  const wrong = Object.entries(typeof extensions === 'string' ? {} : extensions).find(
    ([, extension]) => !extended(deadline, extension),
  );
  return wrong && [['extensions', wrong[0]], `${quote(wrong[1])} is not ${EXTENSION_FORM}`];
}

export const buildLateSchema = (path: PathSchema): z.ZodType<LatePenalty> =>
  z
    .strictObject({
      deadline: textSchema.describe('As 2020-01-05 23:55; all of that minute is on time'),
      zone: textSchema.describe('The time zone of every time that names no offset, as Europe/Bucharest'),
      penalty: amount.describe('Points, or a percentage such as 10%, for each day or hour that was begun'),
      per: z.enum(['day', 'hour']).optional().describe('What the penalty is counted by (default: day)'),
      of: z
        .enum(['maximum', 'earned'])
        .optional()
        .describe('What a percentage is taken of (default: maximum)'),
      cap: amount.optional().describe('The largest penalty, in the unit of penalty'),
      grace: z
        .int()
        .min(0)
        .max(1_000_000)
        .optional()
        .describe('Minutes after the deadline that cost nothing'),
      from: z
        .enum(['roster', 'commit'])
        .optional()
        .describe("Where the times are: on the roster (the default), or in each clone's last commit"),
      times: path.optional().describe('A CSV file of students and times of submission, which wins over from'),
      extensions: z
        .union([path, z.record(z.string(), z.string())])
        .optional()
        .describe('By student, a later deadline or a length such as 2 days; or a CSV file of them'),
    })
    .superRefine((late, context) => {
      const fault = findConflict(late);
      if (fault) context.addIssue({ code: 'custom', path: fault[0], message: fault[1] });
    });
