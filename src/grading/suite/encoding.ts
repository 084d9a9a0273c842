import { isUtf8 } from 'node:buffer';

/** A byte-order mark, or else some characters of ASCII, each with a zero byte. */
const LITTLE_ENDIAN = /^\xff\xfe|^(?:[\t-~]\0){2,}$/;
const BIG_ENDIAN = /^\xfe\xff|^(?:\0[\t-~]){2,}$/;
const TELLING_BYTES = 16;

/** The text of a file in UTF-16, as PowerShell's `>` writes it, as UTF-8. Undefined for any other file. */
export function fromUtf16(bytes: Buffer): Buffer | undefined {
  if (bytes.length % 2 !== 0) return undefined;
  const start = bytes.toString('latin1', 0, TELLING_BYTES);
  if (LITTLE_ENDIAN.test(start)) return Buffer.from(bytes.toString('utf16le'));
  return BIG_ENDIAN.test(start) ? Buffer.from(Buffer.from(bytes).swap16().toString('utf16le')) : undefined;
}

/** Decoding would make all invalid bytes alike, and so pass one for another. */
export function textsOf(expected: Buffer, output: Buffer): [string, string] {
  if (isUtf8(expected) && isUtf8(output)) return [expected.toString(), output.toString()];
  const spelled = (bytes: Buffer): string =>
    bytes.toString('latin1').replace(/[\\\x80-\xff]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`);
  return [spelled(expected), spelled(output)];
}
