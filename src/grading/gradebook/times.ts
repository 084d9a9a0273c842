import { DateTime, FixedOffsetZone, type Zone } from 'luxon';
import { distinct } from '../../core/lists.ts';
import { plain } from './words.ts';

export interface CalendarDate {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

/** The words of one language for a date. */
interface DateWords {
  /** Each name, long or short, with its number from 1. */
  readonly months: ReadonlyMap<string, number>;
  /** The first word of each name. */
  readonly weekdays: ReadonlySet<string>;
}

/** Regions and scripts whose months differ from their language's. */
const VARIANTS = 'ar-DZ ar-MA ar-SY az-Cyrl bs-Cyrl de-AT en-GB es-PE fr-CA pt-PT sr-Latn uz-Cyrl'.split(' ');
const ENGLISH = ['en', 'en-GB'];
const ENGLISH_FILLERS = ['at', 'of', 'on', 'st', 'nd', 'rd', 'th'];
/** A year outside these is of another calendar, as the Thai 2569 and the Persian 1404 are. */
const [FIRST_YEAR, LAST_YEAR] = [1970, 2199];

/** Words and numbers, without capitals and accents. */
const split = (text: string): string[] => plain(text).match(/[\p{L}\p{M}]+|\d+/gu) ?? [];
const isDigits = (token: string): boolean => /^\d/.test(token);

function loadLanguage(locale: string): DateWords {
  const months = new Map<string, number>();
  const weekdays = new Set<string>();
  const formatWith = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
    new Intl.DateTimeFormat(locale, { ...options, calendar: 'gregory', timeZone: 'UTC' });
  for (const length of ['long', 'short'] as const) {
    // In many languages a month has one form alone, and another after a day.
    const [alone, dated] = [formatWith({ month: length }), formatWith({ month: length, day: 'numeric' })];
    const weekday = formatWith({ weekday: length });
    for (let month = 1; month <= 12; month++) {
      const date = Date.UTC(2020, month - 1);
      const afterDay = dated.formatToParts(date).find(({ type }) => type === 'month')!.value;
      for (const name of [alone.format(date), afterDay].map(split))
        if (!name.every(isDigits)) months.set(name.join(' '), month);
      // The first days of a year's months fall on all seven weekdays.
      weekdays.add(split(weekday.format(date))[0]!);
    }
  }
  return { months, weekdays };
}

/** `Intl` has no list of its languages, so it is asked about every code of two or three letters. */
function listLocales(): string[] {
  const letters = 'abcdefghijklmnopqrstuvwxyz'.split('');
  const extend = (codes: string[]): string[] =>
    codes.flatMap((code) => letters.map((letter) => code + letter));
  const short = extend(letters);
  return Intl.DateTimeFormat.supportedLocalesOf([...short, ...extend(short), ...VARIANTS]);
}

let english: DateWords[] | undefined;
let everyLanguage: DateWords[] | undefined;

/** A date whose words are all English is English, though `Jan` is also June in Sesotho. */
function listLanguages(words: readonly string[]): DateWords[] {
  const known = (english ??= ENGLISH.map(loadLanguage));
  const isEnglish = (word: string): boolean =>
    ENGLISH_FILLERS.includes(word) ||
    known.some(({ months, weekdays }) => months.has(word) || weekdays.has(word));
  return words.every(isEnglish) ? known : (everyLanguage ??= listLocales().map(loadLanguage));
}

/** The dates with these two numbers as the year and the day, in either order. */
function placeYear(month: number, one: string, other: string): CalendarDate[] {
  const orders = [
    [one, other],
    [other, one],
  ] as const;
  return orders.flatMap(([year, day]) => makeDate(year, String(month), day));
}

/** A year has four digits, or two of this century. */
function makeDate(year: string, month: string, day: string): CalendarDate[] {
  const full = Number(year) + (year.length === 2 ? 2000 : 0);
  const isDate = full >= FIRST_YEAR && full <= LAST_YEAR && month.length <= 2 && day.length <= 2;
  return isDate ? [{ year: full, month: Number(month), day: Number(day) }] : [];
}

/** Each run of tokens that may be the month: it leaves two numbers, and stands between them or just before them. */
function listMonthSpans(tokens: readonly string[]): { name: string; rest: string[]; isBetween: boolean }[] {
  return [...tokens.keys()].flatMap((start) =>
    [...tokens.keys()].slice(start).flatMap((last) => {
      const [before, after] = [tokens.slice(0, start), tokens.slice(last + 1)];
      const rest = [...before, ...after];
      const isBetween = before.some(isDigits) && after.some(isDigits);
      const isJustBefore = !before.some(isDigits) && isDigits(after[0] ?? '');
      if (rest.filter(isDigits).length !== 2 || !(isBetween || isJustBefore)) return [];
      return { name: tokens.slice(start, last + 1).join(' '), rest, isBetween };
    }),
  );
}

/** Languages disagree: `listopad` is October in Croatian and November in Czech. A weekday tells which is meant. */
function readNamedDates(tokens: readonly string[]): CalendarDate[] {
  const languages = listLanguages(tokens.filter((token) => !isDigits(token)));
  // In `mar, 5 de enero de 2020`, some language has a month `mar` and another a month `de`.
  const [span] = listMonthSpans(tokens)
    .filter(({ name }) => languages.some(({ months }) => months.has(name)))
    .sort((a, b) => Number(b.isBetween) - Number(a.isBetween) || b.name.length - a.name.length);
  if (!span) return [];
  const fitting = languages.filter(({ months }) => months.has(span.name));
  const withWeekday = fitting.filter(({ weekdays }) => span.rest.some((token) => weekdays.has(token)));
  const months = (withWeekday.length > 0 ? withWeekday : fitting).map((one) => one.months.get(span.name)!);
  const [one, other] = span.rest.filter(isDigits);
  return distinct(months).flatMap((month) => placeYear(month, one!, other!));
}

/** A date with dots never has the month first. */
function readNumericDates(text: string, [first, second, third]: readonly string[]): CalendarDate[] {
  const monthFirst = /\d\.\s?\d/.test(text) ? [] : makeDate(third!, first!, second!);
  return [...makeDate(first!, second!, third!), ...makeDate(third!, second!, first!), ...monthFirst];
}

const MOST_TOKENS = 16;

/** Every date that a text without its time of day can mean, in any language that `Intl` knows. Some may not exist. */
function readDates(text: string): CalendarDate[] {
  const tokens = split(text);
  const numbers = tokens.filter(isDigits);
  if (tokens.length > MOST_TOKENS || /\d:\d/.test(text)) return [];
  const isNumeric = /\d+\s?[-/.年년]\s?\d+\s?[-/.月월]\s?\d/.test(text) || numbers.length === tokens.length;
  const dates = !isNumeric
    ? readNamedDates(tokens)
    : numbers.length === 3
      ? readNumericDates(text, numbers)
      : [];
  return [...new Map(dates.map((date) => [JSON.stringify(date), date])).values()];
}

/** The first and last moment of the day, minute or second that a text names. */
export interface Period {
  readonly first: DateTime;
  readonly last: DateTime;
}

const CLOCK =
  /(?<![\d.:])(?<hour>\d\d?)[:.h](?<minute>\d\d)(?::(?<second>\d\d)(?:[.,]\d+)?)?\s?(?:(?<half>[ap])\.?\s?m\.?|uhr)?\s?(?<offset>z|utc|gmt|(?:utc|gmt)?[+-]\d\d?(?::?\d\d)?)?$/i;
/** Chinese, Japanese, Korean, Turkish and Hungarian may put the half of the day before the hour. */
const HALF_BEFORE = /[午晨晚]|오[전후]|(?<!\p{L})([ap]m|ö[ös]|d[eu]\.) ?\d\d?[:.]\d\d/iu;

function parseOffset(offset: string): Zone {
  const [, hours = '+0', minutes = '00'] =
    /([+-]\d\d?):?(\d\d)?$/.exec(offset.replace(/(?<=\d)(?=\d\d$)/, ':')) ?? [];
  return FixedOffsetZone.parseSpecifier(`UTC${hours}:${minutes}`);
}

/**
 * All that a written time can mean: nothing if it is no time, and several things for `1/6/2020`, for `26-01-09` or in the hour that
 * comes twice when the clocks go back.
 */
export function readPeriods(written: string, zone: Zone | string): Period[] {
  const text = written.trim().replace(/\s+/g, ' ');
  const clock = CLOCK.exec(text);
  const dates = HALF_BEFORE.test(text) ? [] : readDates(text.slice(0, clock?.index));
  if (!clock)
    return dates
      .map((date) => DateTime.fromObject(date, { zone }))
      .filter(({ isValid }) => isValid)
      .map((first) => ({ first, last: first.endOf('day') }));

  const { hour: hours, minute, second, half, offset } = clock.groups!;
  const isHalved = half !== undefined && Number(hours) <= 12;
  const hour = isHalved ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const time = { hour, minute: Number(minute), second: Number(second ?? 0) };
  return (
    dates
      .map((date) => DateTime.fromObject({ ...date, ...time }, { zone: offset ? parseOffset(offset) : zone }))
      // Luxon silently shifts a time that lies in the hour skipped when the clocks go forward.
      .filter((moment) => moment.isValid && moment.hour === hour % 24 && moment.minute === time.minute)
      .flatMap((moment): DateTime[] => moment.getPossibleOffsets())
      .map((moment) => moment.setZone(zone))
      .map((first) => ({ first, last: first.plus((second ? 1000 : 60_000) - 1) }))
  );
}

export const DEADLINE_FORM =
  'one certain time; write it as 2020-01-05 23:55, and add an offset such as +02:00 in the hour when the clocks change';

/** The last moment that is on time. */
export function deadlineIn(text: string, zone: Zone | string): DateTime | undefined {
  const periods = readPeriods(text, zone);
  return periods.length === 1 ? periods[0]!.last : undefined;
}

export const EXTENSION_FORM =
  'a later deadline such as 2020-01-07 23:55, or a length such as 2 days or 36 hours';

export function extended(deadline: DateTime, extension: string): DateTime | undefined {
  const [, count, unit] = /^\+?(\d{1,4}) ?(week|day|hour|minute)s?$/.exec(extension.toLowerCase()) ?? [];
  const later = unit ? deadline.plus({ [unit]: Number(count) }) : deadlineIn(extension, deadline.zone);
  return later && later >= deadline ? later : undefined;
}
