import { IANAZone } from 'luxon';
import * as z from 'zod';
import { quote, unknown } from '../../core/wording.ts';
import { deadlineIn, DEADLINE_FORM, extended, EXTENSION_FORM } from '../gradebook/times.ts';
import { POINTS, TEXT, within } from './limits.ts';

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

type PathSchema = z.ZodType<string, string>;

const markField = z.strictObject({
  name: TEXT.describe('What the feedback calls it'),
  points: within(POINTS).describe('The most that it can earn'),
  min: z
    .number()
    .min(-POINTS.max)
    .max(0)
    .optional()
    .describe('Below 0 for a mark that can deduct (default: 0)'),
  column: TEXT.optional().describe('The heading of its column (default: its name)'),
  comments: TEXT.optional().describe("The heading of its comments (default: as 'README comment')"),
});

/** The feedback tells the entries apart by their names. */
export const namedList = <Entry extends z.ZodType<{ name: string }>>(
  entry: Entry,
  what: string,
): z.ZodArray<Entry> =>
  z.array(entry).superRefine((entries, context) => {
    const at = entries.findIndex(({ name }, at) => entries.findIndex((other) => other.name === name) < at);
    if (at !== -1)
      context.addIssue({ code: 'custom', path: [at, 'name'], message: `two ${what} have this name` });
  });

export const manualField = (path: PathSchema): z.ZodType<ManualMarks> =>
  z.strictObject({
    file: path.describe('A CSV file with a row for each student, and a column for each mark'),
    marks: namedList(markField, 'marks').min(1).describe('The marks, each with its name and its points'),
  });

const PERCENTAGE = /^(100|\d{1,2}(\.\d+)?) ?%$/;

const amount = z.union([
  within(POINTS),
  z.string().regex(PERCENTAGE, 'expected a number of points, or a percentage up to 100%'),
]);

/** The first fault that lies between the fields, with its path. */
function faultIn(late: LatePenalty): [string[], string] | undefined {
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

export const lateField = (path: PathSchema): z.ZodType<LatePenalty> =>
  z
    .strictObject({
      deadline: TEXT.describe('As 2020-01-05 23:55; all of that minute is on time'),
      zone: TEXT.describe('The time zone of every time that names no offset, as Europe/Bucharest'),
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
      const fault = faultIn(late);
      if (fault) context.addIssue({ code: 'custom', path: fault[0], message: fault[1] });
    });
