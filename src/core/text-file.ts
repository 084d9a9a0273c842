import { isUtf8 } from 'node:buffer';
import { StringDecoder } from 'node:string_decoder';
import { InputError, unlessRefused, type Place } from './input-error.ts';

/** A file's text, with the name that errors call it by. */
export interface TextFile {
  readonly name: string;
  readonly text: string;
}

/** The file with CRLF and CR as LF, which moves no line or column. */
export const withLineFeeds = ({ name, text }: TextFile): TextFile => ({
  name,
  // Looking for a CR is several times faster than a replacement that finds none.
  text: text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text,
});

/** The line and column of an offset into the text. Columns count code points. */
export function placeAt({ name, text }: TextFile, offset: number): Place {
  let line = 1;
  let lineStart = 0;
  for (let end = text.indexOf('\n'); end !== -1 && end < offset; end = text.indexOf('\n', end + 1)) {
    line++;
    lineStart = end + 1;
  }
  const before = text.slice(lineStart, offset).replace(/[\u{10000}-\u{10ffff}]/gu, ' ');
  return { file: name, line, column: before.length + 1 };
}

/** Only a byte-order mark makes a file UTF-16, as in Excel's "Unicode Text" and the output of PowerShell's `>`. */
function findEncoding(bytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  const [first, second] = [bytes[0], bytes[1]];
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

export const isUtf16 = (bytes: Uint8Array): boolean => findEncoding(bytes) !== 'utf-8';

/** Reads bytes as UTF-8 or UTF-16, without the byte-order mark. Any other file is refused with what it is. */
export function decode(name: string, bytes: Uint8Array): TextFile {
  let text: string;
  try {
    text = new TextDecoder(findEncoding(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw explainNotText(name, bytes);
  }
  if (text.includes('\0')) throw explainNotText(name, bytes);
  return { name, text };
}

/** True if `decode` reads the bytes as UTF-8. This takes no memory, as decoding a large file would. */
export const isUtf8Text = (bytes: Buffer): boolean => isUtf8(bytes) && !bytes.includes(0);

/** Text with a byte-order mark, as UTF-8 without one. For files that need not be text: any other comes back as it is. */
export function toPlainUtf8(bytes: Buffer): Buffer {
  if (bytes.toString('latin1', 0, 3) === '\xef\xbb\xbf' && isUtf8Text(bytes)) return bytes.subarray(3);
  const file = isUtf16(bytes) ? unlessRefused(() => decode('', bytes)) : undefined;
  return file ? Buffer.from(file.text) : bytes;
}

/** How a zip starts, and how the container of older Office files does. */
const CONTAINERS = ['PK\x03\x04', '\xd0\xcf\x11\xe0'];

/** Each is known by its extension or, if it was renamed, by a name that only its container holds. */
const WORKBOOKS = [
  { kind: 'an Excel workbook', extension: /\.xls[xmb]?$/i, mark: 'xl/workbook.' },
  { kind: 'an Excel 97-2003 workbook', extension: /\.xls$/i, mark: 'W\0o\0r\0k\0b\0o\0o\0k\0' },
  { kind: 'an OpenDocument spreadsheet', extension: /\.ods$/i, mark: 'opendocument.spreadsheet' },
  { kind: 'a Numbers spreadsheet', extension: /\.numbers$/i },
];

/** A `.txt` file, or one with no extension, may come from an editor or from a spreadsheet. */
function adviseOnSaving(name: string): string {
  if (/\.[ct]sv$/i.test(name)) return 'save it as "CSV UTF-8"';
  const mayBeSheet = /\.txt$/i.test(name) || !/\.\w+$/.test(name);
  return `save it as UTF-8${mayBeSheet ? ' (from a spreadsheet, as "CSV UTF-8")' : ''}`;
}

const PIECE_BYTES = 1 << 16;

/** The text before the first byte that is not UTF-8. */
function readUntilInvalid(bytes: Buffer): string {
  // A decoder holds back a character that is cut short. It takes a piece at a time, as the file may be large.
  const decoder = new StringDecoder();
  let valid = 0;
  for (let at = 0, differing = -1; at < bytes.length && differing === -1; at += PIECE_BYTES) {
    const mended = Buffer.from(decoder.write(bytes.subarray(at, at + PIECE_BYTES)));
    differing = mended.findIndex((byte, index) => byte !== bytes[valid + index]);
    valid += differing === -1 ? mended.length : differing;
  }
  return new StringDecoder().write(bytes.subarray(0, valid)).replace(/^\ufeff/, '');
}

function explainNotText(name: string, content: Uint8Array): InputError {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
  const advice = adviseOnSaving(name);
  if (CONTAINERS.includes(bytes.toString('latin1', 0, 4))) {
    const workbook =
      WORKBOOKS.find(({ mark }) => mark && bytes.includes(mark)) ??
      WORKBOOKS.find(({ extension }) => extension.test(name));
    const reason = workbook
      ? `is ${workbook.kind}, not text; save the sheet as "CSV UTF-8"`
      : `is a zip or an office document, not text; ${advice}`;
    return new InputError(reason, { file: name });
  }
  if (isUtf16(bytes)) return new InputError(`is UTF-32, or damaged UTF-16; ${advice}`, { file: name });

  const [text = ''] = readUntilInvalid(bytes).split('\0', 1);
  const cause = bytes.includes(0)
    ? 'the file is binary, or UTF-16 without a byte-order mark'
    : 'the file is in an old code page, such as Windows-1252';
  const before = withLineFeeds({ name, text });
  return new InputError(`this is not UTF-8 text: ${cause}; ${advice}`, placeAt(before, before.text.length));
}
