import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { decode, toPlainUtf8 } from './text-file.ts';

const latin1 = (text: string) => Buffer.from(text, 'latin1');
const wide = (text: string) => Buffer.from(text, 'utf16le');
const zipOf = (name: string, content = '') => zipSync({ [name]: Buffer.from(content) }, { level: 0 });

describe('decode', () => {
  it('reads any text from UTF-8, and from UTF-16 with a byte-order mark', () => {
    const texts = fc.string({ unit: 'binary' }).map((text) => `\ufffd${text.replaceAll('\0', '')}`);
    fc.assert(
      fc.property(texts, (text) => {
        const marked = `\ufeff${text}`;
        for (const bytes of [Buffer.from(text), Buffer.from(marked), wide(marked), wide(marked).swap16()]) {
          expect(decode('a', bytes).text).toBe(text);
          expect(toPlainUtf8(bytes)).toEqual(Buffer.from(text));
        }
      }),
    );
  });

  it.each([
    ['a.XLSX', zipOf('sheet'), 'an Excel workbook'],
    ['a.csv', zipOf('xl/workbook.xml'), 'an Excel workbook'],
    ['a.xls', Buffer.concat([latin1('\xd0\xcf\x11\xe0'), wide('Workbook')]), 'an Excel 97-2003 workbook'],
    ['a', zipOf('mimetype', 'application/vnd.oasis.opendocument.spreadsheet'), 'an OpenDocument spreadsheet'],
    ['a.numbers', zipOf('Index/Document.iwa'), 'a Numbers spreadsheet'],
  ])('says which workbook %s is', (name, bytes, kind) => {
    expect(() => decode(name, bytes)).toThrow(`${name}: is ${kind}, not text; save the sheet as "CSV UTF-8"`);
  });

  it.each([
    [latin1('a\r\nb\rcaf\xe9\n'), /^a:3:4: .*old code page/],
    [Buffer.concat([Buffer.from('\ufeff\ufffd😀'), latin1('\xef\xbfx')]), /^a:1:3: .*old code page/],
    [latin1('ab\xef\xbf'), /^a:1:3: /],
    [wide('ab'), /^a:1:2: .*UTF-16 without a byte-order mark/],
    [latin1('abc\0'), /^a:1:4: .*binary/],
    [wide('\ufeffab').subarray(0, -1), /^a: .*damaged UTF-16/],
    [latin1('\xff\xfe\0\0a\0\0\0'), /^a: is UTF-32/],
    [zipOf('word/document.xml'), /^a: is a zip or an office document/],
  ])('names the cause and the place of what is not text (%#)', (bytes, message) => {
    expect(() => decode('a', bytes)).toThrow(message);
    expect(toPlainUtf8(Buffer.from(bytes))).toEqual(Buffer.from(bytes));
  });

  it.each([
    ['roster.CSV', /; save it as "CSV UTF-8"$/],
    ['weights.txt', /; save it as UTF-8 \(from a spreadsheet, as "CSV UTF-8"\)$/],
    ['course.yaml', /; save it as UTF-8$/],
    ['1.in', /; save it as UTF-8$/],
  ])('gives advice that fits %s', (name, advice) => {
    expect(() => decode(name, latin1('\xe9a'))).toThrow(advice);
  });
});
