// The parts of a grade other than the cases: checks, manual marks and the late penalty.
import { IANAZone } from 'luxon';
import * as z from 'zod';
import { buildShape, dataOnly, rangeSchema, type PathSchema } from '../../core/option-schemas.ts';
import {
  numberWithin,
  oneOf,
  PATH,
  TEXT,
  type LibraryOptions,
  type OptionTable,
} from '../../core/options.ts';
import { quote, unknown } from '../../core/wording.ts';
import { deadlineIn, DEADLINE_FORM, extended, EXTENSION_FORM } from '../gradebook/times.ts';
import { POINTS } from './limits.ts';

/** The fields of an object are rows too, so that each gives its schema, its type and its doc comment. */
const buildObjectSchema = <Table extends OptionTable>(
  table: Table,
  path?: PathSchema,
): z.ZodType<LibraryOptions<Table>> =>
  z.strictObject(buildShape(table, path)) as z.ZodType<LibraryOptions<Table>>;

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

const NAME = { type: TEXT, help: 'What the feedback calls it', required: true } as const;

const CHECK_FIELDS = {
  name: NAME,
  command: {
    type: TEXT,
    help: "A shell command, run in a fresh copy, with {sources} for the student's sources; exit 0 earns the points",
    required: true,
  },
  points: { type: numberWithin(POINTS), help: 'What passing it earns', required: true },
} as const satisfies OptionTable;

/** A command with points, such as a style checker. Exit 0 earns them. */
export type Check = LibraryOptions<typeof CHECK_FIELDS>;

export const checksSchema: z.ZodType<readonly Check[]> = namedListSchema(
  buildObjectSchema(CHECK_FIELDS),
  'checks',
);

const MARK_FIELDS = {
  name: NAME,
  points: { type: numberWithin(POINTS), help: 'The most that it can earn', required: true },
  min: {
    type: numberWithin({ kind: 'fraction', min: -POINTS.max, max: 0 }),
    help: 'Below 0 for a mark that can deduct',
    default: 0,
  },
  column: { type: TEXT, help: 'The heading of its column (default: its name)' },
  comments: { type: TEXT, help: "The heading of its comments (default: as 'README comment')" },
} as const satisfies OptionTable;

export type ManualMark = LibraryOptions<typeof MARK_FIELDS>;

const MANUAL_FIELDS = {
  file: {
    type: PATH,
    help: 'A CSV file with a row for each student, and a column for each mark',
    required: true,
  },
  marks: {
    type: dataOnly<readonly ManualMark[]>(namedListSchema(buildObjectSchema(MARK_FIELDS), 'marks').min(1)),
    help: 'The marks, each with its name and its points',
    required: true,
  },
} as const satisfies OptionTable;

export type ManualMarks = LibraryOptions<typeof MANUAL_FIELDS>;

export const buildManualSchema = (path: PathSchema): z.ZodType<ManualMarks> =>
  buildObjectSchema(MANUAL_FIELDS, path);

const PERCENTAGE = /^(100|\d{1,2}(\.\d+)?) ?%$/;

const AMOUNT = dataOnly(
  z.union([
    rangeSchema(POINTS),
    z.string().regex(PERCENTAGE, 'expected a number of points, or a percentage up to 100%'),
  ]),
);

const LATE_FIELDS = {
  deadline: {
    type: TEXT,
    help: 'As 2020-01-05 23:55; all of that minute is on time, or all of the day if there is no time',
    required: true,
  },
  zone: {
    type: TEXT,
    help: 'The time zone of every time that names no offset, as Europe/Bucharest',
    required: true,
  },
  penalty: {
    type: AMOUNT,
    help: 'Points, or a percentage such as 10%, for each day or hour that was begun',
    required: true,
  },
  per: { type: oneOf(['day', 'hour']), help: 'What the penalty is counted by', default: 'day' },
  of: { type: oneOf(['maximum', 'earned']), help: 'What a percentage is taken of', default: 'maximum' },
  cap: { type: AMOUNT, help: 'The largest penalty, in the unit of penalty' },
  grace: {
    type: numberWithin({ kind: 'whole', min: 0, max: 1_000_000 }),
    help: 'Minutes after the deadline that cost nothing',
  },
  from: {
    type: oneOf(['roster', 'commit']),
    help: "Where the times are: on the roster (the default), or in each clone's last commit",
  },
  times: { type: PATH, help: 'A CSV file of students and times of submission, which wins over from' },
  extensions: {
    type: dataOnly<string | Readonly<Record<string, string>>>((path) =>
      z.union([path, z.record(z.string(), z.string())]),
    ),
    help: 'By student, a later deadline or a length such as 2 days; or a CSV file of them',
  },
} as const satisfies OptionTable;

export type LatePenalty = LibraryOptions<typeof LATE_FIELDS>;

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
  buildObjectSchema(LATE_FIELDS, path).superRefine((late, context) => {
    const fault = findConflict(late);
    if (fault) context.addIssue({ code: 'custom', path: fault[0], message: fault[1] });
  });
