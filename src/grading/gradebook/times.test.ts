import { describe, expect, it } from 'vitest';
import { readPeriods } from './times.ts';

const read = (text: string) =>
  readPeriods(text, 'Europe/Bucharest').map(({ first }) => first.toUTC().toISO()!.slice(0, 16));

describe('a written time', () => {
  it.each([
    '2020-01-05 23:50',
    '2020-01-05T21:50:00.000Z',
    '2020-01-05 16:50:00 -0500',
    '2020-01-06 03:20 +05:30',
    '2020-01-05 22:50 UTC+1',
    '5.1.2020 23:50',
    '2020-01-05 23:50 PM',
    'Sunday, 5 January 2020, 11:50\u202fPM',
    'Jan 5, 2020 at 11:50pm',
    'Sonntag, 5. Januar 2020, 23:50',
    'duminică, 5 ianuarie 2020, 23:50',
    'domingo, 5 de enero de 2020, 11:50 p. m.',
    'dimanche 5 janvier 2020 à 23h50',
    'воскресенье, 5 января 2020, 23:50',
    'sunnuntaina 5. tammikuuta 2020, 23.50',
    'domingo, 5 jan 2020, 23:50',
    'mar, 5 de enero de 2020, 23:50',
    'dim. 5 janv. 2020, 23:50',
    '2020. január 5., vasárnap, 23:50',
    'Chủ Nhật, 5 tháng 1 2020, 11:50 PM',
    'Sunday, January 5th, 2020, 11:50 PM',
    '2020年 01月 5日(日曜日) 23:50',
  ])('is read from %j', (text) => {
    expect(read(text)).toEqual(['2020-01-05T21:50']);
  });

  it.each([
    ['Monday, 6 January 2020, 12:10 AM', ['2020-01-05T22:10']],
    ['1/13/20 9:15', ['2020-01-13T07:15']],
    ['26-01-09 10:00', ['2026-01-09T08:00', '2009-01-26T08:00']],
    ['9-Jan-26 10:00', ['2026-01-09T08:00']],
    ['10/11/12 10:00', ['2010-11-12T08:00', '2012-11-10T08:00', '2012-10-11T07:00']],
    ['6 lis 2020 10:00', ['2020-10-06T07:00', '2020-11-06T08:00']],
    ['piątek, 6 lis 2020 10:00', ['2020-11-06T08:00']],
    ['utorak, 6 lis 2020 10:00', ['2020-10-06T07:00']],
    ['1/6/2020 9:15', ['2020-06-01T06:15', '2020-01-06T07:15']],
    ['2020-10-25 03:30', ['2020-10-25T00:30', '2020-10-25T01:30']],
  ])('has every reading of %j', (text, readings) => {
    expect(read(text).sort()).toEqual(readings.sort());
  });

  it.each('pt-BR de-AT fr es it ro pl cs hr fi el ru uk tr ar he hi th vi id sw fil haw'.split(' '))(
    'is read with every long and short month in %s',
    (locale) => {
      const options = { calendar: 'gregory', numberingSystem: 'latn', timeZone: 'UTC' } as const;
      for (const length of ['long', 'short'] as const)
        for (let month = 0; month < 12; month++) {
          const date = new Date(Date.UTC(2020, month, 17, 10));
          const weekday = date.toLocaleString(locale, { ...options, weekday: 'long' });
          const text = `${weekday}, 17 ${date.toLocaleString(locale, { ...options, month: length })} 2020, 10:00Z`;
          expect(read(text), text).toEqual([date.toISOString().slice(0, 16)]);
        }
    },
  );

  it.each([
    'soon',
    '43835.99',
    '5 January, 23:50',
    '2020-02-30',
    '2020-03-29 03:30',
    '2020-01-05 23:50 EST',
    '2020/1/5 下午 11:50',
    '5 Ocak 2020 ÖS 11:50',
    '5 January 11:50 nm',
    '1398/10/15 23:50',
    '2563/01/05 23:50',
    '5/1/020 23:50',
  ])('is not guessed from %j', (text) => {
    expect(read(text)).toEqual([]);
  });
});
