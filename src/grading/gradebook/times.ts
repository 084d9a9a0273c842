import { DateTime, FixedOffsetZone, type Zone } from 'luxon';
import { readDates } from './dates.ts';

/** The first and last moment of the day, minute or second that a text names. */
export interface Period {
  readonly first: DateTime;
  readonly last: DateTime;
}

const CLOCK =
  /(?<![\d.:])(?<hour>\d\d?)[:.h](?<minute>\d\d)(?::(?<second>\d\d)(?:[.,]\d+)?)?\s?(?:(?<half>[ap])\.?\s?m\.?|uhr)?\s?(?<offset>z|utc|gmt|(?:utc|gmt)?[+-]\d\d?(?::?\d\d)?)?$/i;
/** Chinese, Japanese, Korean, Turkish and Hungarian may put the half of the day before the hour. */
const HALF_BEFORE = /[午晨晚]|오[전후]|(?<!\p{L})([ap]m|ö[ös]|d[eu]\.) ?\d\d?[:.]\d\d/iu;

function zoneOf(offset: string): Zone {
  const [, hours = '+0', minutes = '00'] =
    /([+-]\d\d?):?(\d\d)?$/.exec(offset.replace(/(?<=\d)(?=\d\d$)/, ':')) ?? [];
  return FixedOffsetZone.parseSpecifier(`UTC${hours}:${minutes}`);
}

/**
 * All that a written time can mean: nothing if it is no time, and several things for `1/6/2020`, for `26-01-09` or in the hour that
 * comes twice when the clocks go back.
 */
export function periodsOf(written: string, zone: Zone | string): Period[] {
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
