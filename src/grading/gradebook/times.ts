import { DateTime, FixedOffsetZone, Info, type Zone } from 'luxon';
import { distinct } from '../../core/lists.ts';
import { folded, wordsOf } from './words.ts';

/** The first and last moment of the day, minute or second that a text names. */
export interface Period {
  readonly first: DateTime;
  readonly last: DateTime;
}

/** Moodle writes dates in the language of its site. */
const LANGUAGES =
  'en bg ca cs da de el es et eu fi fr gl he hr hu id it lt lv nb nl pl pt ro ru sk sl sr sr-Latn sv tr uk';

const CLOCK =
  /(?<![\d.:])(?<hour>\d\d?)[:.h](?<minute>\d\d)(?::(?<second>\d\d)(?:[.,]\d+)?)?\s?(?:(?<half>[ap])\.?\s?m\.?|uhr)?\s?(?<offset>z|utc|gmt|(?:utc|gmt)?[+-]\d\d?(?::?\d\d)?)?$/i;
/** Chinese, Japanese and Korean put the half of the day before the hour. */
const HALF_BEFORE = /[午晨晚]|오[전후]/;

let monthsByName: Map<string, number[]> | undefined;

/** Several where languages disagree: `listopad` is October in Croatian and November in Czech. */
function monthsNamed(word: string): number[] {
  if (!monthsByName) {
    monthsByName = new Map([['sept', [9]]]);
    const lists = LANGUAGES.split(' ').flatMap((locale) => [
      Info.months('long', { locale }),
      Info.monthsFormat('long', { locale }),
    ]);
    for (const names of [...lists, Info.months('short', { locale: 'en' })])
      for (const [at, name] of names.map(folded).entries())
        monthsByName.set(name, distinct([...(monthsByName.get(name) ?? []), at + 1]));
  }
  return monthsByName.get(word) ?? [];
}

function datesIn(text: string): { year: number; month: number; day: number }[] {
  const digits = text.match(/\d+/g) ?? [];
  const [first = 0, second = 0, third = 0] = digits.map(Number);
  const isYearFirst = digits[0]?.length === 4;
  if (digits.length === 2) {
    const [year, day] = isYearFirst ? [first, second] : [second, first];
    return year < 1000
      ? []
      : distinct(wordsOf(text).flatMap(monthsNamed)).map((month) => ({ year, month, day }));
  }
  if (digits.length !== 3) return [];
  if (isYearFirst) return [{ year: first, month: second, day: third }];
  const year = third < 100 ? 2000 + third : third;
  const dayFirst = { year, month: second, day: first };
  return /\d\.\s?\d/.test(text) || first === second
    ? [dayFirst]
    : [dayFirst, { year, month: first, day: second }];
}

function zoneOf(offset: string): Zone {
  const [, hours = '+0', minutes = '00'] =
    /([+-]\d\d?):?(\d\d)?$/.exec(offset.replace(/(?<=\d)(?=\d\d$)/, ':')) ?? [];
  return FixedOffsetZone.parseSpecifier(`UTC${hours}:${minutes}`);
}

/**
 * All that a written time can mean: nothing if it is no time, and two things for `1/6/2020` or in the hour that
 * comes twice when the clocks go back.
 */
export function periodsOf(written: string, zone: Zone | string): Period[] {
  const text = written.trim().replace(/\s+/g, ' ');
  const clock = CLOCK.exec(text);
  const dates = HALF_BEFORE.test(text) ? [] : datesIn(text.slice(0, clock?.index));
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
      .map((date) => DateTime.fromObject({ ...date, ...time }, { zone: offset ? zoneOf(offset) : zone }))
      // Luxon moves a time on that the clocks skip when they go forward.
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
  const periods = periodsOf(text, zone);
  return periods.length === 1 ? periods[0]!.last : undefined;
}

export const EXTENSION_FORM =
  'a later deadline such as 2020-01-07 23:55, or a length such as 2 days or 36 hours';

export function extended(deadline: DateTime, extension: string): DateTime | undefined {
  const [, count, unit] = /^\+?(\d{1,4}) ?(week|day|hour|minute)s?$/.exec(extension.toLowerCase()) ?? [];
  const later = unit ? deadline.plus({ [unit]: Number(count) }) : deadlineIn(extension, deadline.zone);
  return later && later >= deadline ? later : undefined;
}
