import { InputError, type Place } from './input-error.ts';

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

/** Reads bytes as UTF-8, without any byte-order mark. */
export function decode(name: string, bytes: Uint8Array): TextFile {
  const file = { name, text: new TextDecoder().decode(bytes) };
  const foreign = ['\0', '\ufffd'].map((mark) => file.text.indexOf(mark)).filter((offset) => offset !== -1);
  if (foreign.length > 0) {
    const reason = 'this is not UTF-8 text (UTF-16, another encoding or a binary file); save it as UTF-8';
    throw new InputError(reason, placeAt(file, Math.min(...foreign)));
  }
  return file;
}
